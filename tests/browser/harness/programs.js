// The real programs, as child processes that end with their test.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

/** @import {TestContext} from "node:test" */

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const bin = process.env.TICKWIRE_BIN ?? join(root, "build/bin");
export const patience = Number(process.env.TICKWIRE_PATIENCE ?? 60_000);

const scratchRoot = mkdtempSync(join(tmpdir(), "tickwire-browser-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true }));
export const scratch = () => mkdtempSync(join(scratchRoot, "test-"));
const environment = {
  ...process.env,
  XDG_STATE_HOME: scratch(),
  XDG_CONFIG_HOME: scratch(),
  TICKWIRE_PASSWORD: undefined,
};

/**
 * Waits for something that is not false, null or undefined, and returns it.
 * @template T
 * @param {string} what
 * @param {() => Promise<T> | T} look
 */
export async function eventually(what, look) {
  for (const deadline = Date.now() + patience; Date.now() < deadline;) {
    const found = await look();
    if (found !== false && found !== null && found !== undefined) {
      return /** @type {Exclude<NonNullable<T>, false>} */ (found);
    }
    await sleep(25);
  }
  throw new Error(`Timed out waiting until ${what}`);
}

/**
 * Returns what it printed, and throws if it fails.
 * @param {string} program
 * @param {string[]} flags
 * @param {NodeJS.ProcessEnv} [more]
 */
export async function run(program, flags, more) {
  return (await promisify(execFile)(program, flags, { env: { ...environment, ...more } })).stdout;
}

/** @param {string[]} flags */
export const tickwire = (...flags) => run(join(bin, "tickwire"), flags);

/**
 * @param {TestContext} t
 * @param {string} program
 * @param {string[]} flags
 * @param {NodeJS.ProcessEnv} [more]
 */
export function start(t, program, flags, more) {
  const child = spawn(program, flags, { env: { ...environment, ...more } });
  const ended = once(child, "close");
  const process = {
    out: "",
    log: "",
    /** @param {NodeJS.Signals} [signal] */
    async stop(signal = "SIGINT") {
      child.kill(signal);
      await ended;
    },
    /** @type {typeof eventually} */
    until: (what, look) =>
      eventually(what, () => {
        if (child.exitCode !== null) throw new Error(`${program} ended: ${process.log}`);
        return look();
      }),
    /** @returns {Promise<string>} */
    firstLine: () => process.until("it prints a line", () => /^(.*)\n/.exec(process.out)?.[1]),
  };
  child.stdout.on("data", (text) => (process.out += String(text)));
  child.stderr.on("data", (text) => (process.log += String(text)));
  t.after(() => process.stop());
  return process;
}

/**
 * A server on loopback, whose link is the line that it prints.
 * @param {TestContext} t
 * @param {string[]} flags
 * @param {{program?: string, port?: number}} [options]
 */
export async function serve(t, flags, { program = "tickwire", port = 0 } = {}) {
  const server = start(t, join(bin, program), ["serve", ...flags, "--port", String(port)]);
  const line = await server.firstLine();
  const url = new URL(`http://${line}`);
  return Object.assign(server, {
    line,
    port: Number(url.port),
    /** @param {Record<string, string>} [query] */
    link: (query) => Object.assign(new URL(url), { search: new URLSearchParams(query) }).href,
  });
}

/**
 * Verifies the one recording in a folder, and describes it.
 * @param {string} folder
 */
export async function verified(folder) {
  await tickwire("replay", "verify", folder);
  /** @type {unknown} */
  const info = JSON.parse(await tickwire("replay", "info", "--json", folder));
  /** @typedef {{file: string, players: string[], result?: string, last_tick: number}} Info */
  const [only, ...others] = /** @type {{files: Info[]}} */ (info).files;
  if (!only || others.length > 0) throw new Error(`${folder} does not hold one recording`);
  return only;
}

/**
 * Waits until the newest tick of the recording in a folder is as wanted, and returns it.
 * @typedef {{tick: number, seats: {held: string[], x: number, y: number, tilt: number}[],
 *            said: string[]}} LastTick
 * @param {string} folder
 * @param {string} what
 * @param {(last: LastTick) => Promise<boolean | undefined> | boolean | undefined} isWanted
 */
export function recorded(folder, what, isWanted) {
  return eventually(what, async () => {
    /** @type {unknown} */
    const json = JSON.parse(await run(join(bin, "last-inputs"), [folder]).catch(() => "null"));
    const last = /** @type {LastTick | null} */ (json);
    return last && (await isWanted(last)) && last;
  });
}

/**
 * The desktop viewer, in a display of its own. It has the focus.
 * @param {TestContext} t
 * @param {string[]} flags
 */
export async function desktopViewer(t, flags) {
  const screen = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "400x328x24"];
  const DISPLAY = `:${await start(t, "Xvfb", screen).firstLine()}`;
  const window = ["--size", "400x328", "--fps", "30", "--mute"];
  const viewer = start(t, join(bin, "tickwire-viewer"), [...flags, ...window], {
    DISPLAY,
    LP_NUM_THREADS: "0",
  });
  /** @param {string} words */
  const xdotool = (words) => run("xdotool", words.split(" "), { DISPLAY });
  await viewer.until("its window has the focus", () =>
    xdotool("search --onlyvisible --name Tickwire windowfocus").catch(() => null),
  );
  return Object.assign(viewer, { xdotool });
}
