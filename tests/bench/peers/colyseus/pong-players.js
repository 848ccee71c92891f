// Players that change their input at random, five times a second, and send only the changes.
// Usage: pong-players.js PORT COUNT. It tells its parent when all have joined.

import { Client } from "colyseus.js";

const [port, count] = process.argv.slice(2).map(Number);
const client = new Client(`ws://127.0.0.1:${port}`);
const players = [];
while (players.length < count) players.push({ room: await client.joinOrCreate("pong"), axis: 0 });

setInterval(() => {
  for (const player of players) {
    if (Math.random() >= 5 / 60) continue;
    // One of the other two of -1, 0 and 1.
    player.axis = ((player.axis + (Math.random() < 0.5 ? 2 : 3)) % 3) - 1;
    player.room.send(0, player.axis);
  }
}, 1000 / 60);
process.on("disconnect", () => process.exit());
process.send(players.length);
