// Gamepads have no events for their sticks and buttons, so they are read before each picture.
import { call, on } from "./core.js";

const mostPads = 4;

/** What the module was last told of each. */
const told = /** @type {string[]} */ ([]);
const forget = () => told.splice(0);
on("controls", forget);
addEventListener("blur", forget);

export function readGamepads() {
  // Some browsers have none on a page that is not secure.
  const all = "getGamepads" in navigator && document.hasFocus() ? navigator.getGamepads() : [];
  const pads = all.filter((pad) => pad?.mapping === "standard");
  for (let number = 0; number < Math.min(Math.max(pads.length, told.length), mostPads); ++number) {
    const { buttons = [], axes = [] } = pads[number] ?? {};
    const [x = 0, y = 0, u = 0, v = 0] = axes;
    const held = buttons.reduce((bits, { pressed }, bit) => bits | (Number(pressed) << bit), 0);
    const state = [held, x, y, u, v].join();
    if (state !== told[number]) call("pad", number, held, x, y, u, v);
    told[number] = state;
  }
}
