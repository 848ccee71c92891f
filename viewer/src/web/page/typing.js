// The field for a typed line. It is the browser's own, so every keyboard and input method works.
import { call, on } from "./core.js";
import { find } from "./dom.js";

/** @param {HTMLCanvasElement} canvas */
export function offerTyping(canvas) {
  const form = find("typing", HTMLFormElement);
  const field = find("line", HTMLInputElement);
  let mostBytes = 0;

  /** Drops the letters before the cursor that are past the limit. */
  function keepWithinLimit() {
    const cursor = field.selectionStart ?? field.value.length;
    const encoder = new TextEncoder();
    const room = mostBytes - encoder.encode(field.value.slice(cursor)).length;
    const before = field.value.slice(0, cursor);
    const { read } = encoder.encodeInto(before, new Uint8Array(Math.max(room, 0)));
    if (read < cursor) field.setRangeText("", read, cursor, "start");
  }

  on("controls", (controls) => {
    form.hidden = !controls?.line;
    field.placeholder = field.ariaLabel = controls?.line?.action ?? "";
    mostBytes = controls?.line?.mostBytes ?? 0;
    field.value = "";
  });
  on("line", () => field.focus());
  field.addEventListener("focus", () => call("focusLost"));
  field.addEventListener("input", (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) keepWithinLimit();
  });
  field.addEventListener("compositionend", keepWithinLimit);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (event.key !== "Escape") return;
    // Or it would leave the match.
    event.stopPropagation();
    if (!event.isComposing) canvas.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepWithinLimit();
    call("say", field.value);
    field.value = "";
    canvas.focus();
  });
}
