// Server CPU for each tick of a Pong room with two players on loopback: Colyseus, then Tickwire.
// Usage: rooms.js BIN_DIR [ROOMS] [SECONDS]. It prints rows for scripts/bench.

import { fork, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const [bin, rooms = 100, seconds = 6] = process.argv.slice(2);
/** Long enough to compile Node's hot paths, and for Tickwire's Pong to count down. */
const warmUpSeconds = 5;

const scratch = mkdtempSync(join(tmpdir(), "tickwire-bench-"));
const children = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

function adopt(child) {
  children.push(child);
  return child;
}

async function stop(child) {
  child.kill();
  await once(child, "exit");
}

/** Of all threads, in the kernel too. The file counts hundredths of a second. */
function cpuMicroseconds({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * 1e4;
}

/** `ticksSoFar` counts the ticks of all rooms. */
async function cpuPerTick(server, ticksSoFar) {
  await sleep(warmUpSeconds * 1000);
  const [ticks, cpu] = [await ticksSoFar(), cpuMicroseconds(server)];
  await sleep(seconds * 1000);
  const ticked = (await ticksSoFar()) - ticks;
  return (cpuMicroseconds(server) - cpu) / ticked;
}

/** The next number that it sends. Colyseus sends words of its own. */
async function reply(child) {
  for await (const [message] of on(child, "message", { close: ["exit"] })) {
    if (typeof message === "number") return message;
  }
  throw new Error(`${child.spawnargs[1]} has ended`);
}

async function colyseus() {
  const start = (script, ...args) =>
    adopt(fork(new URL(script, import.meta.url), args, { env: { NODE_ENV: "production" } }));
  const server = start("pong-server.js");
  const players = start("pong-players.js", await reply(server), 2 * rooms);
  await reply(players);
  const cpu = await cpuPerTick(server, async () => {
    server.send("count");
    return reply(server);
  });
  await stop(server);
  await stop(players);
  return cpu;
}

async function tickwire(...flags) {
  const start = (...args) => adopt(spawn(join(bin, "tickwire"), args));
  const server = start("serve", "pong", "--port=0", `--key=${join(scratch, "key")}`, ...flags);
  const log = text(server.stderr);
  const address = String(await once(server.stdout, "data")).trim();
  const players = start("bot", address, `--count=${2 * rooms}`, "--json");
  const report = text(players.stdout);
  // Rooms tick by the clock, unless they overrun.
  const cpu = await cpuPerTick(server, () => (rooms * 60 * performance.now()) / 1000);
  await stop(players);
  await stop(server);
  if (JSON.parse(await report).connected !== 2 * rooms || !/\b0 overruns/.test(await log)) {
    throw new Error("Tickwire did not keep up: use fewer rooms, or a quieter machine");
  }
  return cpu;
}

const peer = await colyseus();
const print = (work, cpu) =>
  console.log([`${work}, ${rooms} rooms`, "Colyseus 0.16", "us", cpu, peer, 4].join("\t"));
print("a Pong room's tick", await tickwire());
print("the same, recorded", await tickwire(`--record=${scratch}`));
