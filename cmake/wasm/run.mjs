// Runs a WebAssembly program, in the engine that Chromium has too. Given recordings, or folders of
// them, it runs once for each, with that as its input.
// Usage: node run.mjs PROGRAM.wasm [PATH]...
import { randomFillSync } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";

const [programPath, ...paths] = process.argv.slice(2);
if (!existsSync(programPath)) {
  fail(`there is no ${programPath}: the project is not built, or the game did not build for the browser`);
}
const program = new WebAssembly.Module(readFileSync(programPath));
const badDescriptor = 8;

class Exit {
  constructor(status) {
    this.status = status;
  }
}

/** Gives the exit status. The program gets what a page would give it, and no file or clock. */
function run(input) {
  const bytes = (at, size) => Buffer.from(instance.exports.memory.buffer, at >>> 0, size);
  const word = (at) => bytes(at, 4).readUInt32LE();
  const put = (at, value) => bytes(at, 4).writeUInt32LE(value);
  const transfer = (move) => (_, pieces, count, moved) => {
    let total = 0;
    for (let at = pieces; at < pieces + 8 * count; at += 8) total += move(bytes(word(at), word(at + 4)));
    put(moved, total);
  };
  const calls = {
    environ_sizes_get: (count, size) => void (put(count, 0), put(size, 0)),
    environ_get() {},
    random_get: (at, size) => void randomFillSync(bytes(at, size)),
    fd_read: transfer((piece) => {
      const size = input.copy(piece);
      input = input.subarray(size);
      return size;
    }),
    fd_write: transfer((piece) => (process.stdout.write(Buffer.from(piece)), piece.length)),
    proc_exit(status) {
      throw new Exit(status);
    },
  };
  const wasi = new Proxy(calls, { get: (_, name) => calls[name] ?? (() => badDescriptor) });
  const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi });
  try {
    instance.exports._start();
    return 0;
  } catch (thrown) {
    if (thrown instanceof Exit) return thrown.status;
    console.log(`crashed: ${thrown.stack ?? "an exception was not caught"}`);
    return 1;
  }
}

function fail(why) {
  console.error(why);
  process.exit(2);
}

function recordingsIn(path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path.endsWith(".twr") ? [path] : [];
  // `replay update` keeps what an older engine recorded beside its new recording.
  const names = readdirSync(path).filter((name) => !/\.engine-\d+\.twr$/.test(name));
  return names.sort().flatMap((name) => recordingsIn(`${path}/${name}`));
}

if (paths.length === 0) process.exitCode = run(Buffer.alloc(0));
for (const path of paths) {
  const files = existsSync(path) ? recordingsIn(path) : [];
  if (files.length === 0) fail(`there is no .twr file at ${path}`);
  for (const file of files) {
    process.stdout.write(`${file}: `);
    if (run(readFileSync(file)) !== 0) process.exitCode = 1;
  }
}
