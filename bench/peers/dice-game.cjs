// boardgame.io and a game whose one move rolls a die. Given a folder, it keeps matches there in
// its file store, and otherwise in memory.
const { FlatFile, Server } = require("boardgame.io/server");

// It listens on every address unless it is made not to.
const http = require("node:http");
const listen = http.Server.prototype.listen;
http.Server.prototype.listen = function (port, then) {
  return listen.call(this, port, "127.0.0.1", then);
};

const dice = {
  name: "dice",
  setup: () => ({ total: 0 }),
  moves: {
    roll: ({ G, random }) => {
      G.total = random.D20();
    },
  },
  // Otherwise it keeps, and copies, a state for every move of the turn.
  disableUndo: true,
};

const dir = process.argv[2];

Server({ games: [dice], origins: [], db: dir && new FlatFile({ dir }) })
  .run(0)
  .then(({ appServer }) => {
    // Every two minutes the store would read all of its files, and throw at a half-written one.
    if (dir) require("node-persist").stopExpiredKeysInterval();
    console.log(JSON.stringify({ port: appServer.address().port }));
  });
