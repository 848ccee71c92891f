// How many recorded Pong rooms one thread holds, what 500 browsers cost, and an idle board game.
// Usage: ceiling.js BIN_DIR [ROOMS]...    It stops at the first count that does not keep time.

import { tickwire } from "./servers.js";

const [bin, ...counts] = process.argv.slice(2);
/** A thread holds its rooms while fewer than this share of their ticks is late. */
const mostLate = 0.01;

const percent = (share) => `${(100 * share).toFixed(2)}%`;
const print = (...cells) => console.log(cells.map((cell) => String(cell).padStart(16)).join(""));

/** Prints a row, and returns whether the server kept time. */
async function holds(rooms, options = {}) {
  const run = await tickwire(bin, rooms, { isRecorded: true, ...options });
  const { late, on_time: onTime } = run.bots.inputs;
  print(options.game ?? "pong", options.web ? "WebSocket" : "UDP", rooms, run.cpu.toFixed(1),
    percent((run.cpu * rooms * 60) / 1e6), run.kilobytes.toFixed(0), percent(run.lateShare),
    percent(late / (late + onTime)), run.bots.frame_rate.toFixed(0));
  return run.isWhole && run.lateShare < mostLate;
}

if (counts.length === 0) {
  const idle = await tickwire(bin, 500, { game: "quoridor", idle: true });
  console.log(`an idle quoridor room: ${(60 * idle.cpu).toFixed(0)} us a second`);
}
print("game", "players on", "rooms", "us a room-tick", "of a core", "KB a room", "ticks late",
  "inputs late", "bots' frames");
if (counts.length === 0) {
  for (const web of [false, true]) {
    await holds(250, { web });
    await holds(63, { web, game: "tanks", seats: 8 });
  }
}
for (const rooms of counts.length > 0 ? counts : [600, 800, 1000, 1200, 1400, 1600]) {
  if (!(await holds(rooms))) break;
}
