// The keyboard, and a mouse or a finger on the picture.
import { call, on } from "./core.js";
import { ofBrowser } from "./kept.js";

/** @import {Controls} from "./core.js" */

/** These work wherever the focus is. */
const windowKeys = ["F1", "F2", "F3", "F4", "Escape"];

/** @type {Controls | null} */
let controls = null;
on("controls", (news) => (controls = news));

/** @param {string} key one of a game's, such as "MouseLeft" */
const isBound = (key) =>
  controls?.bindings.some((binding) => binding.key === key || binding.alternate === key) ?? false;

/**
 * Presses and releases a key of the keyboard.
 * @param {string} code
 */
export function tap(code) {
  call("keyDown", code, false, false, false);
  call("keyUp", code);
}

/**
 * @param {string} code
 * @param {string} printed
 */
function noteKeycap(code, printed) {
  const letter = printed.toUpperCase();
  if (letter.length === 1) call("setKeycap", code, letter.charCodeAt(0));
}

/**
 * The browser keeps its shortcuts, and Tab, unless the player wants the key. Shift+Tab always leaves.
 * @param {KeyboardEvent} event
 */
function isBrowsers({ code, ctrlKey, metaKey, altKey, shiftKey }) {
  if (code === "Tab") return shiftKey || !call("wants", "Tab");
  return (
    code === "F11" ||
    metaKey ||
    (altKey && code !== "Enter") ||
    (ctrlKey && !call("wants", "Control"))
  );
}

/** @param {HTMLCanvasElement} canvas */
function listenToKeys(canvas) {
  addEventListener("keydown", (event) => {
    const isForScene = event.target === canvas || event.target === document.body;
    if (document.body.dataset.view !== "scene" || isBrowsers(event)) return;
    if (!isForScene && !windowKeys.includes(event.code)) return;
    if (!event.shiftKey) noteKeycap(event.code, event.key);
    if (call("keyDown", event.code, event.altKey, event.ctrlKey, event.shiftKey)) {
      event.preventDefault();
    }
    call("poll");
  });
  addEventListener("keyup", (event) => {
    call("keyUp", event.code);
    call("poll");
  });
  addEventListener("blur", () => {
    call("focusLost");
  });

  // Only some browsers tell the layout, and only to a secure page.
  /** @typedef {{getLayoutMap(): Promise<Map<string, string>>}} Keyboard */
  const { keyboard } = /** @type {Navigator & {keyboard?: Keyboard}} */ (navigator);
  keyboard?.getLayoutMap().then(
    (layout) => {
      for (const [code, printed] of layout) noteKeycap(code, printed);
    },
    () => undefined,
  );
}

/** @param {HTMLCanvasElement} canvas */
function listenToPointers(canvas) {
  /**
   * @param {MouseEvent} event
   * @returns {[number, number]}
   */
  function pixelOf({ clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = canvas.width / width;
    return [Math.floor((clientX - left) * scale), Math.floor((clientY - top) * scale)];
  }
  /** A finger cannot hover, so where a game previews a click, it clicks as it lifts. */
  const clicksOnLifting = () => controls?.clicks && controls.pointer && !isBound("MouseLeft");

  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" || event.target === canvas) {
      call("mouseMoved", ...pixelOf(event));
    }
  });
  // Unlike pointer events, these come for each button.
  canvas.addEventListener("mousedown", (event) => {
    call("mouseDown", ...pixelOf(event), event.button);
  });
  addEventListener("mouseup", (event) => {
    call("mouseUp", event.button);
  });
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") return;
    // Or a mouse's events would follow.
    event.preventDefault();
    if (clicksOnLifting()) call("mouseMoved", ...pixelOf(event));
    else call("mouseDown", ...pixelOf(event), 0);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(end, (event) => {
      if (event.pointerType === "mouse") return;
      if (end === "pointerup" && clicksOnLifting()) call("mouseDown", ...pixelOf(event), 0);
      call("mouseUp", 0);
      call("mouseGone");
    });
  }
  canvas.addEventListener("mouseleave", () => {
    call("mouseGone");
  });
  canvas.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
}

function keepChangedKeys() {
  const kept = () => new Map(ofBrowser.get("keys"));
  for (const [game, changes] of kept()) call("recallKeys", game, changes);
  on("keys", ({ game, changes }) => ofBrowser.set("keys", [...kept().set(game, changes)]));
}

/** @param {HTMLCanvasElement} canvas */
export function listenOn(canvas) {
  listenToKeys(canvas);
  listenToPointers(canvas);
  keepChangedKeys();
}
