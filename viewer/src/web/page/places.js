// The menu or the scene, and the browser's history: Back leaves a scene, and a reload keeps a seat.
import { call, on } from "./core.js";
import { find, messageOf, onClick, say } from "./dom.js";
import { ofTab } from "./kept.js";

const inScene = "scene";

/** The URL of the menu. */
export const home = () => new URL(location.pathname + location.hash, location.href).href;

const toastMilliseconds = 6000;
let toastTimer = 0;

/** @param {string} trouble */
function warn(trouble) {
  const isInScene = document.body.dataset.view === "scene";
  say("trouble", isInScene ? "" : trouble);
  say("toast", isInScene ? trouble : "");
  find("trouble", HTMLElement).scrollIntoView({ block: "nearest" });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(say, toastMilliseconds, "toast", "");
}

/**
 * Shows what the work throws.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    await work();
  } catch (error) {
    warn(messageOf(error));
  }
}

/**
 * Gives the scene that has just opened its entry in the history.
 * @param {string} url
 */
export function arriveAt(url) {
  history[history.state === inScene ? "replaceState" : "pushState"](inScene, "", url);
}

/** @param {HTMLCanvasElement} canvas */
export function switchViews(canvas) {
  const { dataset } = document.body;
  let menuTitle = "";
  let sceneTitle = "";
  /** @type {Element | null} */
  let opener = null;

  on("title", (title) => {
    if (title === "") return;
    sceneTitle = title;
    if (dataset.view === "scene") document.title = title;
  });
  on("scene", () => {
    warn("");
    [opener, menuTitle] = [document.activeElement, document.title];
    document.title = sceneTitle || menuTitle;
    dataset.view = "scene";
    canvas.focus();
  });
  on("menu", (trouble) => {
    if (dataset.view !== "scene") return;
    dataset.view = "menu";
    document.title = menuTitle;
    ofTab.set("stay", undefined);
    if (opener instanceof HTMLElement) opener.focus();
    warn(trouble ?? "");
    // The link stays, to try again: it may be the only way into a private room.
    if (trouble !== null) history.replaceState(null, "");
    // Unless another scene opens in this one's place.
    setTimeout(() => {
      if (dataset.view === "menu" && history.state === inScene) history.back();
    });
  });

  const leave = () => {
    call("leave");
  };
  onClick("leave", leave);
  addEventListener("popstate", () => {
    if (history.state !== inScene) leave();
  });

  // Only a fresh module can go on. If the game's own code stopped it, the server's frames will do.
  on("crash", (cause) => {
    const stay = ofTab.get("stay");
    const trouble = `The game stopped in this browser (${cause}).`;
    if (stay?.predicts && ofTab.set("stay", { ...stay, predicts: false })) {
      location.reload();
      return;
    }
    ofTab.set("stay", undefined);
    say("boot-status", trouble);
    dataset.view = "broken";
  });
}
