// The link to the room that one is in.
import { call, on } from "./core.js";
import { find, onClick, say } from "./dom.js";
import { stayFor } from "./online.js";

/** @param {string} url */
const isLoopback = (url) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export function offerInvitations() {
  const card = find("invitation", HTMLElement);
  const field = find("link", HTMLInputElement);

  /** @param {boolean} isShown */
  function show(isShown) {
    card.hidden = !isShown;
    opener.ariaExpanded = String(isShown);
    if (!isShown) return;
    field.value = call("invite");
    find("only-here", HTMLElement).hidden = !isLoopback(field.value);
    say("copy", "Copy");
    stayFor(field.value);
  }

  const opener = onClick("invite", () => {
    show(card.hidden);
  });
  onClick("close-invitation", () => {
    show(false);
  });
  // Before the game hears it, which would leave the room.
  document.addEventListener("keydown", (event) => {
    if (event.code !== "Escape" || card.hidden) return;
    event.stopPropagation();
    show(false);
    find("picture", HTMLElement).focus();
  });
  onClick("copy", () => {
    say("copy", copy(field) ? "Copied" : "Copy it by hand");
  });
  const share = onClick("share", () => navigator.share({ url: field.value }).catch(console.warn));
  share.hidden = !("share" in navigator);

  let people = 0;
  on("room", (room) => {
    opener.hidden = room === null;
    // It shows for as long as one waits alone in a private room.
    if (room?.people !== people) show(room !== null && room.isPrivate && room.people === 1);
    if (room && room.people !== people) say("spoken", `People playing: ${room.people}`);
    people = room?.people ?? 0;
  });
}

/**
 * Returns whether that worked. Unlike the Clipboard API, this does on a plain http page.
 * @param {HTMLInputElement} field
 */
function copy(field) {
  field.select();
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return document.execCommand("copy");
}
