// Players that follow the ball, and send their input 60 times a second.
// Usage: pong-players.js PORT COUNT. It tells its parent when all have joined.

import { Client } from "colyseus.js";

const [port, count] = process.argv.slice(2).map(Number);
const client = new Client(`ws://127.0.0.1:${port}`);
const players = [];
while (players.length < count) players.push(await client.joinOrCreate("pong"));

setInterval(() => {
  players.forEach((room, index) => {
    const offset = room.state.ballY / 16 - (index % 2 === 0 ? room.state.left : room.state.right);
    room.send(0, Math.abs(offset) >= 8 ? Math.sign(offset) : 0);
  });
}, 1000 / 60);
process.on("disconnect", () => process.exit());
process.send(players.length);
