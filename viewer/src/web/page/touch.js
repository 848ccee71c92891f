// Controls for thumbs, made from those that the game declares.
import { call, on } from "./core.js";
import { find, make } from "./dom.js";

/** @import {Binding, Controls} from "./core.js" */

const directions = [
  { keys: ["Up", "W"], name: "up", x: 0, y: -1 },
  { keys: ["Down", "S"], name: "down", x: 0, y: 1 },
  { keys: ["Left", "A"], name: "left", x: -1, y: 0 },
  { keys: ["Right", "D"], name: "right", x: 1, y: 0 },
];
/** Shares of a pad's radius: within the first a thumb rests, and past the second it fires. */
const restReach = 0.2;
const fireReach = 0.55;
/** From here on, one of the game's sticks is tilted all the way. */
const fullReach = 0.7;
/** A thumb takes each direction within 67.5° of its own, so eight ways are equally wide. */
const leastCosine = Math.cos((3 * Math.PI) / 8);

/** @param {Binding} binding */
const directionOf = ({ key, alternate }) =>
  directions.find(({ keys }) => keys.includes(key) || keys.includes(alternate ?? ""));

/**
 * @param {string} key
 * @param {boolean} isDown
 */
function push(key, isDown) {
  call("push", key, isDown);
  call("poll");
}

/**
 * Tells where a finger that came down on the element is, from its middle and in its radii, and then
 * null as it lifts.
 * @param {HTMLElement} element
 * @param {(thumb: {x: number, y: number} | null) => void} listener
 */
function follow(element, listener) {
  /** @type {number | null} */
  let finger = null;
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== finger) return;
    const { left, top, width, height } = element.getBoundingClientRect();
    const x = (2 * (event.clientX - left)) / width - 1;
    listener({ x, y: (2 * (event.clientY - top)) / height - 1 });
  };
  element.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    element.setPointerCapture((finger = event.pointerId));
    move(event);
  });
  element.addEventListener("pointermove", move);
  element.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== finger) return;
    finger = null;
    listener(null);
  });
}

/** @param {Binding[]} bindings each has a direction */
function pad(bindings) {
  const arrows = bindings.flatMap((binding) => {
    const way = directionOf(binding);
    if (!way) return [];
    const mark = make("span", { className: way.name, role: "img", ariaLabel: binding.action });
    return [{ key: binding.key, way, mark }];
  });
  const element = make("div", { className: "pad", role: "group", ariaLabel: "Move" });
  element.append(...arrows.map(({ mark }) => mark));
  const hasX = arrows.some(({ way }) => way.x !== 0);
  const hasY = arrows.some(({ way }) => way.y !== 0);
  element.classList.toggle("upright", !hasX);
  follow(element, (thumb) => {
    const x = hasX ? (thumb?.x ?? 0) : 0;
    const y = hasY ? (thumb?.y ?? 0) : 0;
    const reach = Math.hypot(x, y);
    for (const { key, way, mark } of arrows) {
      const isDown = reach > restReach && (x * way.x + y * way.y) / reach > leastCosine;
      if (isDown !== mark.classList.contains("held")) push(key, mark.classList.toggle("held"));
    }
  });
  return element;
}

/**
 * Tells where its knob is held, in radii from its middle.
 * @param {string} label
 * @param {(x: number, y: number, knob: HTMLElement) => void} listener
 */
function stick(label, listener) {
  const knob = make("span", { className: "knob" }, label);
  const element = make("div", { className: "stick", role: "group", ariaLabel: label }, knob);
  follow(element, (thumb) => {
    const { x, y } = thumb ?? { x: 0, y: 0 };
    const percent = 50 / Math.max(Math.hypot(x, y), 1);
    knob.style.translate = `${x * percent}% ${y * percent}%`;
    listener(x, y, knob);
  });
  return element;
}

/** @param {Binding | undefined} trigger what a mouse's button does, if anything */
const aimStick = (trigger) =>
  stick(trigger ? `Aim, ${trigger.action.toLowerCase()}` : "Aim", (x, y, knob) => {
    const reach = Math.hypot(x, y);
    if (reach > restReach) call("aim", x / reach, y / reach);
    if (trigger) push(trigger.key, knob.classList.toggle("held", reach > fireReach));
  });

/**
 * @param {string} action
 * @param {boolean} isLeft
 */
const gameStick = (action, isLeft) =>
  stick(action, (x, y) => {
    const gain = Math.hypot(x, y) > restReach ? 1 / fullReach : 0;
    call("tilt", isLeft, x * gain, y * gain);
    call("poll");
  });

/** @param {Binding} binding */
function button({ key, action }) {
  const element = make("button", { type: "button", className: "key", tabIndex: -1 }, action);
  follow(element, (thumb) => {
    push(key, element.classList.toggle("held", thumb !== null));
  });
  return element;
}

/** @param {Controls} controls */
function layOut({ bindings, pointer, clicks, leftStick, rightStick }) {
  // Beside a stick, an arrow is a button like any other, such as Jump.
  const moves = leftStick ? [] : bindings.filter(directionOf);
  const left = leftStick ? [gameStick(leftStick, true)] : moves.length > 0 ? [pad(moves)] : [];
  // One thumb is busy, and the other would cover what it points at.
  const aims = pointer && !clicks && left.length > 0 && !rightStick;
  const trigger = aims
    ? bindings.find(({ key, alternate }) => [key, alternate].includes("MouseLeft"))
    : undefined;
  const others = bindings.filter((binding) => !moves.includes(binding) && binding !== trigger);
  const right = others.map((binding) => /** @type {HTMLElement} */ (button(binding)));
  if (rightStick) right.push(gameStick(rightStick, false));
  if (aims) right.push(aimStick(trigger));
  return { left, right };
}

export function offerTouch() {
  on("controls", (controls) => {
    const { left, right } = controls ? layOut(controls) : { left: [], right: [] };
    find("left-thumb", HTMLElement).replaceChildren(...left);
    find("right-thumb", HTMLElement).replaceChildren(...right);
  });

  // Or Chromium takes a swipe for a fling, which the next tap stops instead of clicking.
  for (const id of ["picture", "left-thumb", "right-thumb"]) {
    find(id, HTMLElement).addEventListener("touchmove", (event) => {
      event.preventDefault();
    });
  }

  // They show for whoever last used a finger, as a laptop may have both.
  const { classList } = document.body;
  classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerup", ({ pointerType }) => {
    if (pointerType !== "touch") return;
    // After the click, which must land on what was touched.
    setTimeout(() => {
      classList.add("touch");
    }, 100);
  });
  find("picture", HTMLElement).addEventListener("keydown", () => {
    classList.remove("touch");
  });
}
