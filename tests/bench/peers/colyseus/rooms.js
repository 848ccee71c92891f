// Server CPU for each tick of a Pong room with two players on loopback: the better of two versions
// of Colyseus, then Tickwire. Each is the best of a few rounds, which take turns.
// Usage: rooms.js BIN_DIR NODE_22 [ROOMS] [ROUNDS]. It prints rows for scripts/bench.

import { colyseus, tickwire } from "./servers.js";

const [bin, node22, rooms = 200, rounds = 2] = process.argv.slice(2);

async function ours(options) {
  const { cpu, isWhole } = await tickwire(bin, rooms, options);
  if (!isWhole) throw new Error("Tickwire did not keep up: use fewer rooms, or a quieter machine");
  return cpu;
}

const runs = {
  "Colyseus 0.16": () => colyseus(".", process.execPath, rooms),
  "Colyseus 0.18": () => colyseus("0.18", node22, rooms),
  plain: () => ours({}),
  recorded: () => ours({ isRecorded: true }),
};
const best = {};
for (let round = 0; round < rounds; ++round) {
  for (const [name, run] of Object.entries(runs)) {
    const cpu = await run();
    console.error(`${name}: ${cpu.toFixed(1)} us`);
    best[name] = Math.min(cpu, best[name] ?? cpu);
  }
}

const peer = best["Colyseus 0.16"] < best["Colyseus 0.18"] ? "Colyseus 0.16" : "Colyseus 0.18";
const print = (work, cpu, target) =>
  console.log([`${work}, ${rooms} rooms`, peer, "us", cpu, best[peer], target].join("\t"));
print("a Pong room's tick", best.plain, 2.5);
print("the same, recorded", best.recorded, 2);
