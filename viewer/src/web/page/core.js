// Runs game.wasm: the viewer's C++. Exports.cpp says what each call takes.
import * as heap from "./heap.js";
import { unicode } from "./unicode.js";
import { wasi } from "./wasi.js";

/**
 * @typedef {{name: string, help: string, standard: string, least: number, most: number,
 *            choices: string[]}} GameOption
 * @typedef {{name: string, summary: string, seats: number, options: GameOption[]}} Game
 * @typedef {{key: string, alternate: string | null, action: string}} Binding
 * @typedef {{bindings: Binding[], clicks: boolean, pointer: boolean, leftStick: string,
 *            rightStick: string, line: {action: string, mostBytes: number} | null}} Controls
 * @typedef {{title: string, lines: {name: string, value: string}[], isLeft: boolean,
 *            isSlight: boolean}} Panel
 * @typedef {{name: string, summary: string, hasSeat: boolean}} Room
 * @typedef {{vertex: string, fragment: string}} Program
 */

/**
 * What the module tells, by topic.
 * @typedef {object} News
 * @property {string} error the present call failed
 * @property {{plain: Program, textured: Program, glyphs: Program, quadCorners: number[],
 *             mostQuads: number}} shaders
 * @property {Game[]} games
 * @property {string | null} menu the scene has ended, perhaps with trouble
 * @property {null} scene a match or a replay has begun
 * @property {{hasSeats: boolean, count: string, rooms: Room[]}} rooms
 * @property {string} noRooms
 * @property {string} title
 * @property {{text: string, isWarning: boolean, hints: string[], aside: string}} status
 * @property {{headline: string, detail: string} | null} notice
 * @property {Panel[]} panels
 * @property {Controls | null} controls
 * @property {null} line the player wants to type
 * @property {{game: string, changes: string}} keys
 * @property {{first: number, last: number, tick: number, isPlaying: boolean,
 *             seat: string} | null} timeline
 * @property {{people: number, isPrivate: boolean} | null} room
 * @property {boolean} muted
 * @property {boolean | null} fullScreen null toggles it
 * @property {string} print
 * @property {string} complain
 * @property {{name: string, bytes: Uint8Array<ArrayBuffer>}} recording
 * @property {string} crash told by this file: the module has stopped for good
 */

/**
 * What each export takes, and what it answers.
 * @typedef {object} Calls
 * @property {(muted: boolean) => void} start
 * @property {(link: string) => {room: string, name: string, isPrivate: boolean}} readLink
 * @property {(link: string) => string} ownLink
 * @property {(link: string, room: string) => string} linkTo
 * @property {(link: string) => string} privateLink
 * @property {(link: string, password: string) => void} listRooms
 * @property {(link: string, name: string, password: string, spectates: boolean,
 *             predicts: boolean) => void} join
 * @property {() => string} invite
 * @property {(game: string, people: number, records: boolean, count: number,
 *             ...settings: string[]) => void} play
 * @property {(name: string, file: Uint8Array, seat: string, isPaused: boolean,
 *             tick: number) => void} watch
 * @property {(tick: number) => void} seek
 * @property {() => void} leave
 * @property {() => void} poll
 * @property {(width: number, height: number) => void} frame
 * @property {(code: string, alt: boolean, control: boolean, shift: boolean) => boolean} keyDown
 * @property {(code: string) => void} keyUp
 * @property {(key: string) => boolean} wants
 * @property {(code: string, letter: number) => void} setKeycap
 * @property {(x: number, y: number, button: number) => void} mouseDown
 * @property {(button: number) => void} mouseUp
 * @property {(x: number, y: number) => void} mouseMoved
 * @property {() => void} focusLost
 * @property {(key: string, isDown: boolean) => void} push
 * @property {(x: number, y: number) => void} aim
 * @property {() => void} mouseGone
 * @property {(isLeft: boolean, x: number, y: number) => void} tilt
 * @property {(pad: number, buttons: number, x: number, y: number, u: number,
 *             v: number) => void} pad
 * @property {(line: string) => void} say
 * @property {(game: string, changes: string) => void} recallKeys
 */

const encoder = new TextEncoder();
const listeners = new EventTarget();
/** @type {WebAssembly.Exports | null} */
let exported = null;
/** @type {Uint8Array[]} */
let given = [];
/** Values that the module has built. What is left when a call returns is its answer. */
const stack = /** @type {unknown[]} */ ([]);
/** @type {CustomEvent<unknown>[]} */
const untold = [];

/** @param {number} count */
const pop = (count) => stack.splice(stack.length - count);

/** @satisfies {Record<string, (...numbers: number[]) => unknown>} */
const script = {
  now: () => performance.now(),
  pushNull: () => stack.push(null),
  pushFlag: (flag) => stack.push(flag !== 0),
  pushNumber: (number) => stack.push(number),
  pushText: (at, size) => stack.push(heap.text(at, size)),
  pushBytes: (at, size) => stack.push(heap.bytes(at, size).slice()),
  pushList: (count) => stack.push(pop(count)),
  pushRecord(count) {
    const entries = Array.from({ length: count }, () => pop(2));
    stack.push(Object.fromEntries(entries));
  },
  tell() {
    const [topic, detail] = pop(2);
    untold.push(new CustomEvent(String(topic), { detail }));
  },
  argumentSize: () => given[0]?.length ?? 0,
  takeArgument(into) {
    const argument = given.shift();
    if (argument) heap.bytes(into, argument.length).set(argument);
  },
};

/**
 * @param {BufferSource} code
 * @param {WebAssembly.Imports} devices
 */
export async function load(code, devices) {
  const imports = { ...devices, script, unicode, wasi_snapshot_preview1: wasi };
  exported = (await WebAssembly.instantiate(code, imports)).instance.exports;
  if (exported.memory instanceof WebAssembly.Memory) heap.attach(exported.memory);
  run("_initialize", []);
}

/**
 * @template {keyof News} Topic
 * @param {Topic} topic
 * @param {(news: News[Topic]) => void} listener
 */
export function on(topic, listener) {
  listeners.addEventListener(topic, (event) => {
    listener(/** @type {CustomEvent<News[Topic]>} */ (event).detail);
  });
}

/**
 * Throws a line to show if the call fails.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Parameters<Calls[Name]>} values
 */
export const call = (name, ...values) => /** @type {ReturnType<Calls[Name]>} */ (run(name, values));

/**
 * @param {string} name
 * @param {(string | Uint8Array | number | boolean)[]} values
 */
function run(name, values) {
  const entry = /** @type {((...numbers: unknown[]) => void) | undefined} */ (exported?.[name]);
  const parts = values.map((value) => (typeof value === "string" ? encoder.encode(value) : value));
  given = parts.filter((part) => typeof part === "object");
  try {
    entry?.(...parts.filter((part) => typeof part !== "object"));
  } catch (error) {
    // Its stack was not unwound, so nothing in it can be trusted again.
    exported = null;
    console.error(error);
    untold.splice(0, Infinity, new CustomEvent("crash", { detail: String(error) }));
  }
  const [answer] = stack.splice(0);
  const failure = untold.find((event) => event.type === "error");
  // Only now, as a listener may call the module.
  for (let event; (event = untold.shift());) listeners.dispatchEvent(event);
  if (failure) throw new Error(String(failure.detail));
  return answer;
}
