// The little of WASI that game.wasm needs. It has no file and no environment.
import * as heap from "./heap.js";

const success = 0;
const badDescriptor = 8;

/** @type {Record<string, (...numbers: number[]) => number>} */
const calls = {
  random_get(at, size) {
    crypto.getRandomValues(heap.bytes(at, size));
    return success;
  },
  environ_get: () => success,
  environ_sizes_get(count, size) {
    for (const at of [count, size]) heap.view(Uint32Array, at, 1).fill(0);
    return success;
  },
  // What a game prints goes to the console.
  fd_write(_descriptor, pieces, count, written) {
    let line = "";
    let total = 0;
    for (let piece = 0; piece < count; ++piece) {
      const [at = 0, size = 0] = heap.view(Uint32Array, pieces + 8 * piece, 2);
      line += heap.text(at, size);
      total += size;
    }
    console.log(line);
    heap.view(Uint32Array, written, 1).fill(total);
    return success;
  },
  proc_exit(status) {
    throw new WebAssembly.RuntimeError(`it exited with status ${status}`);
  },
};

export const wasi = new Proxy(calls, {
  get: (known, name) => known[String(name)] ?? (() => badDescriptor),
});
