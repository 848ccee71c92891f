// Starts servers and their players on loopback, and measures the servers' CPU time.

import { fork, spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** Long enough to compile Node's hot paths, and for Tickwire's Pong to count down. */
const warmUpSeconds = 5;
const measuredSeconds = 6;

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

/** Of all threads, in the kernel too. */
function cpuMicroseconds({ pid }) {
  const of = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + of(thread), 0) / 1000;
}

function peakKilobytes({ pid }) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
}

/** `ticksSoFar` counts the ticks of all rooms. */
async function cpuPerTick(server, ticksSoFar) {
  await sleep(warmUpSeconds * 1000);
  const [ticks, cpu] = [await ticksSoFar(), cpuMicroseconds(server)];
  await sleep(measuredSeconds * 1000);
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

/** Microseconds a room-tick, with the packages of `folder` on the Node at `execPath`. */
export async function colyseus(folder, execPath, rooms) {
  const options = { execPath, env: { NODE_ENV: "production" }, stdio: ["ignore", "ignore", "inherit", "ipc"] };
  const start = (script, ...args) =>
    adopt(fork(new URL(`${folder}/${script}`, import.meta.url), args, options));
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

/**
 * Microseconds a room-tick, and how the run went. Bots that decode nothing change their keys at
 * random, five times a second, unless they are `idle`. With `web` they come as browsers do.
 */
export async function tickwire(bin, rooms, options = {}) {
  const { isRecorded = false, game = "pong", seats = 2, idle = false, web = false } = options;
  const count = seats * rooms;
  const folder = mkdtempSync(join(scratch, "run-"));
  const start = (...args) => adopt(spawn(join(bin, "tickwire"), args));
  const server = start(
    "serve", game, "--port=0", `--key=${join(folder, "key")}`, "--threads=1",
    ...(game === "pong" ? ["--set=points=99"] : []),
    ...(isRecorded ? [`--record=${folder}`] : []),
  );
  const log = text(server.stderr);
  const address = String(await once(server.stdout, "data")).trim();
  const idleKilobytes = peakKilobytes(server);
  const players = web
    ? adopt(spawn(join(bin, "web-players"), [address, count]))
    : start("bot", address, `--count=${count}`, "--decode=0", "--json", ...(idle ? ["--idle"] : []));
  const report = text(players.stdout);
  // Bots start at 500 a second, or more slowly if they are many.
  await sleep((count * 1000) / 400);
  // Rooms tick by the clock, unless they overrun. All games are counted at 60 ticks a second.
  const cpu = await cpuPerTick(server, () => (rooms * 60 * performance.now()) / 1000);
  const kilobytes = (peakKilobytes(server) - idleKilobytes) / rooms;
  await stop(players);
  await stop(server);
  rmSync(folder, { recursive: true });

  const bots = JSON.parse(await report);
  const totals = /after (\d+) ticks, (\d+) of them late, and (\d+) overruns/.exec(await log);
  const [ticks, late, overruns] = totals.slice(1).map(Number);
  const isWhole = bots.connected === count && overruns === 0;
  return { cpu, kilobytes, lateShare: late / ticks, isWhole, bots };
}
