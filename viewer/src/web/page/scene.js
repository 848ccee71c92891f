// The words and buttons around a match or a replay.
import { on } from "./core.js";
import { find, make, onClick, say } from "./dom.js";
import { tap } from "./input.js";
import { ofBrowser } from "./kept.js";

/** @import {Panel} from "./core.js" */

/** @param {Panel["lines"][number]} line */
function rowOf({ name, value }) {
  if (value === "") return make("tr", {}, make("th", { colSpan: 2, className: "heading" }, name));
  return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, make("bdi", {}, value)));
}

function newPanel() {
  const panel = make("section", { tabIndex: 0 });
  const onclick = () => tap(panel.classList.contains("slight") ? "F3" : "Escape");
  panel.append(
    make("button", { type: "button", ariaLabel: "Close", onclick }, "×"),
    make("div", {}),
  );
  return panel;
}

/**
 * A panel's element stays while its lines change, and so keeps its scrolling and the focus.
 * @param {Panel[]} panels
 */
function showPanels(panels) {
  const holder = find("panels", HTMLElement);
  while (holder.children.length > panels.length) holder.lastElementChild?.remove();
  panels.forEach(({ title, lines, isLeft, isSlight }, index) => {
    const element = holder.children[index] ?? holder.appendChild(newPanel());
    element.ariaLabel = title;
    element.className = `panel ${isLeft ? "left" : "right"} ${isSlight ? "slight" : ""}`;
    const rows = lines.filter(({ name }) => name !== "").map(rowOf);
    element.lastElementChild?.replaceChildren(make("h2", {}, title), make("table", {}, ...rows));
  });
}

/** @param {boolean | null} wish null toggles it */
function setFullScreen(wish) {
  const isFull = document.fullscreenElement !== null;
  if (!document.fullscreenEnabled || wish === isFull) return;
  const change = isFull ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  change.catch(console.warn);
}

/** @param {HTMLCanvasElement} canvas */
export function surround(canvas) {
  on("status", ({ text, isWarning, hints, aside }) => {
    say("status", text);
    find("status", HTMLElement).classList.toggle("warning", isWarning);
    say("aside", aside);
    say("hints", hints.join("  ·  "));
  });
  on("notice", (notice) => {
    say("headline", notice?.headline ?? "");
    say("detail", notice?.detail ?? "");
    find("notice", HTMLElement).classList.toggle("shown", notice !== null);
  });
  on("controls", (controls) => {
    const { bindings = [], leftStick, rightStick, line } = controls ?? {};
    find("F4", HTMLElement).hidden = bindings.length === 0 && !leftStick && !rightStick && !line;
  });
  on("panels", showPanels);
  on("print", (line) => {
    say("spoken", line);
    console.log(line);
  });
  on("complain", console.warn);
  on("fullScreen", setFullScreen);
  on("muted", (muted) => {
    find("F2", HTMLElement).ariaPressed = String(muted);
    ofBrowser.set("muted", muted);
  });

  for (const key of ["F1", "F2", "F3", "F4", "F11"]) {
    onClick(key, () => {
      tap(key);
    });
  }
  find("F11", HTMLElement).hidden = !document.fullscreenEnabled;
  // After a mouse or a finger has used a button, the keys are the game's again.
  find("scene", HTMLElement).addEventListener("click", ({ target, detail }) => {
    const isButton = target instanceof Element && target.closest("button") !== null;
    if (isButton && detail > 0) canvas.focus();
  });
}
