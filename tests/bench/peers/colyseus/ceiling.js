// How many recorded Pong rooms one thread holds, and what an idle room of a board game costs.
// Usage: ceiling.js BIN_DIR [ROOMS]...    It stops at the first count that does not keep time.

import { tickwire } from "./servers.js";

const [bin, ...counts] = process.argv.slice(2);
/** A thread holds its rooms while fewer than this share of their ticks is late. */
const mostLate = 0.01;

const idle = await tickwire(bin, 500, { game: "quoridor", idle: true });
console.log(`an idle quoridor room: ${(60 * idle.cpu).toFixed(0)} us a second`);

const percent = (share) => `${(100 * share).toFixed(2)}%`;
const print = (...cells) => console.log(cells.map((cell) => String(cell).padStart(15)).join(""));
print("rooms", "us a room-tick", "of a core", "KB a room", "ticks late", "inputs late", "bots' frames");
for (const rooms of counts.length > 0 ? counts : [400, 600, 800, 1000, 1200, 1400, 1600]) {
  const { cpu, kilobytes, lateShare, isWhole, bots } = await tickwire(bin, rooms, { isRecorded: true });
  const { late, on_time: onTime } = bots.inputs;
  print(rooms, cpu.toFixed(1), percent((cpu * rooms * 60) / 1e6), kilobytes.toFixed(0),
    percent(lateShare), percent(late / (late + onTime)), bots.frame_rate.toFixed(0));
  if (!isWhole || lateShare >= mostLate) break;
}
