// When the module runs: a frame for each of the display's, and a poll whenever the network needs one.
import { call, on } from "./core.js";
import { readGamepads } from "./gamepads.js";
import { traffic } from "./sockets.js";

/** A burst of messages is read in one poll. */
const leastPollMilliseconds = 4;
/** Finer pixels than these cost a phone more than they show. */
const mostPixelRatio = 2;
const longestSide = 4096;
const longSleepMilliseconds = 20_000;

/** Tells "over" when the tab runs again after a long stop, as when a phone showed another app. */
export const sleep = new EventTarget();

/** @param {HTMLCanvasElement} canvas */
export function runOn(canvas) {
  let request = 0;
  let lastPoll = 0;
  let size = { width: 0, height: 0 };
  // Not by performance.now(), which may stand still while the device sleeps.
  let lastAwake = Date.now();

  function noticeSleep() {
    const gap = Date.now() - lastAwake;
    lastAwake += gap;
    if (gap > longSleepMilliseconds) sleep.dispatchEvent(new Event("over"));
  }

  function frame() {
    request = requestAnimationFrame(frame);
    noticeSleep();
    const { width, height } = size;
    const scale = Math.min(devicePixelRatio, mostPixelRatio, longestSide / Math.max(width, height));
    readGamepads();
    call("frame", Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1));
  }

  function poll() {
    noticeSleep();
    if (performance.now() - lastPoll < leastPollMilliseconds) return;
    call("poll");
    lastPoll = performance.now();
  }

  const measure = () => (size = canvas.getBoundingClientRect());
  new ResizeObserver(measure).observe(canvas);
  on("scene", () => {
    measure();
    request = requestAnimationFrame(frame);
  });
  on("menu", () => {
    cancelAnimationFrame(request);
  });
  traffic.addEventListener("message", poll);
  new Worker("pulse.js").addEventListener("message", poll);
}
