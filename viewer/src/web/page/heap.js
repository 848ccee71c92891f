// The memory of game.wasm. A view of it is good only until the module next runs.

let memory = new WebAssembly.Memory({ initial: 0 });
const decoder = new TextDecoder();

/** @param {WebAssembly.Memory} ofModule */
export function attach(ofModule) {
  memory = ofModule;
}

/**
 * @template View
 * @param {new (buffer: ArrayBuffer, at: number, count: number) => View} kind
 * @param {number} at a pointer, which arrives as a signed number
 * @param {number} count
 */
export const view = (kind, at, count) => new kind(memory.buffer, at >>> 0, count);

/** @type {(at: number, size: number) => Uint8Array<ArrayBuffer>} */
export const bytes = (at, size) => view(Uint8Array, at, size);

/** @type {(at: number, size: number) => string} */
export const text = (at, size) => decoder.decode(bytes(at, size));
