// When the module runs: a frame for each of the display's, and a poll whenever the network needs one.
import { call, on } from "./core.js";
import { traffic } from "./sockets.js";

/** A burst of messages is read in one poll. */
const leastPollMilliseconds = 4;
/** Finer pixels than these cost a phone more than they show. */
const mostPixelRatio = 2;
const longestSide = 4096;

/** @param {HTMLCanvasElement} canvas */
export function runOn(canvas) {
  let request = 0;
  let lastPoll = 0;
  let size = { width: 0, height: 0 };

  function frame() {
    request = requestAnimationFrame(frame);
    const { width, height } = size;
    const scale = Math.min(devicePixelRatio, mostPixelRatio, longestSide / Math.max(width, height));
    call("frame", Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1));
  }

  function poll() {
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
