// Colyseus, storing nothing, and a room whose one message rolls a die for everyone in it.
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

class Dice extends Room {
  onCreate() {
    this.onMessage("roll", (_client, { id }) => {
      this.broadcast("rolled", { id, total: 1 + Math.floor(Math.random() * 20) });
    });
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("dice", Dice);
await server.listen(0, "127.0.0.1");
console.log(JSON.stringify({ port: transport.server.address().port }));
