// Pong on Colyseus, with less to do than Tickwire's: no texts, no sounds and no encryption.
// It tells its parent its port, and answers each message with the ticks of all rooms so far.

import { Room, Server } from "@colyseus/core";
import * as schemas from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

// One flat structure of small integers is the cheapest to track and to encode.
// Colyseus 0.16 names a type, and 0.18 builds it.
const type = (name) => schemas.t?.[name]() ?? name;
const Pong = schemas.schema({
  ballX: type("int16"), ballY: type("int16"), left: type("int16"), right: type("int16"),
  leftScore: type("uint8"), rightScore: type("uint8"),
});
const sides = ["left", "right"];
let ticks = 0;

class PongRoom extends Room {
  maxClients = 2;
  ball = { x: 400, y: 300, vx: 6, vy: 2 };
  axes = [0, 0];

  onCreate() {
    this.setState(new Pong({ ballX: 400, ballY: 300, left: 300, right: 300, leftScore: 0, rightScore: 0 }));
    this.onMessage(0, (client, axis) => {
      this.axes[client.userData] = Math.sign(axis);
    });
    this.setSimulationInterval(() => this.tick(), 1000 / 60);
    // Patching at the end of the tick saves a second timer.
    this.patchRate = null;
  }

  onJoin(client) {
    client.userData = this.clients.length - 1;
  }

  tick() {
    const { ball, state } = this;
    sides.forEach((side, seat) => {
      state[side] = Math.min(Math.max(state[side] + 8 * this.axes[seat], 45), 555);
    });
    ball.x += ball.vx;
    ball.y += ball.vy;
    if (ball.y < 7 || ball.y > 593) ball.vy = -ball.vy;
    const [side, other] = ball.vx < 0 ? sides : sides.toReversed();
    const depth = (ball.x - 400) * Math.sign(ball.vx);
    if (depth > 341 && Math.abs(ball.y - state[side]) < 52) {
      ball.vx = -Math.sign(ball.vx) * Math.min(Math.abs(ball.vx) + 0.6, 15);
      ball.vy = (ball.y - state[side]) / 8 + Math.random() - 0.5;
    } else if (depth > 384) {
      state[`${other}Score`] = (state[`${other}Score`] + 1) % 11;
      Object.assign(ball, { x: 400, y: 300, vx: 6 * Math.sign(ball.vx) });
    }
    state.ballX = Math.round(ball.x * 16);
    state.ballY = Math.round(ball.y * 16);
    this.broadcastPatch();
    ++ticks;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("pong", PongRoom);
await server.listen(0, "127.0.0.1");
process.on("message", () => process.send(ticks));
process.on("disconnect", () => process.exit());
process.send(transport.server.address().port);
