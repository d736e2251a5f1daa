// boardgame.io with its in-memory store, and a game whose one move rolls a die.
const { Server } = require("boardgame.io/server");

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

Server({ games: [dice], origins: [] })
  .run(0)
  .then(({ appServer }) => console.log(JSON.stringify({ port: appServer.address().port })));
