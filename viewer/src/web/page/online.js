// The menu's part for a server: a name, quick match, private rooms and the list of rooms.
import { call, on } from "./core.js";
import { capitalised, find, make, onClick, say } from "./dom.js";
import { ofBrowser, ofTab } from "./kept.js";
import { sleep } from "./loop.js";
import { arriveAt, attempt } from "./places.js";

/** @import {Room} from "./core.js" */
/** @import {Stay} from "./kept.js" */
/** @import {Site} from "./site.js" */

const refreshMilliseconds = 5000;

const nameField = find("name", HTMLInputElement);
const passwordField = find("password", HTMLInputElement);

/**
 * This page's link, without what picks a room. The fingerprint stays.
 * @param {string} [room]
 */
const linkTo = (room = "") => call("linkTo", location.href, room);

/** @param {Stay} stay */
function enter(stay) {
  return attempt(() => {
    call("join", stay.link, nameField.value, passwordField.value, stay.spectates, stay.predicts);
    ofTab.set("name", nameField.value);
    ofTab.set("password", passwordField.value);
    arriveAt(stay.link);
    ofTab.set("stay", { ...stay, link: location.href });
  });
}

/**
 * @param {string} link
 * @param {boolean} [spectates]
 */
function join(link, spectates = false) {
  if (passwordField.required && !passwordField.reportValidity()) return;
  ofBrowser.set("name", nameField.value);
  void enter({ link, spectates, predicts: true });
}

/** @param {Room} room */
function rowOf({ name, summary, hasSeat }) {
  /** @param {string} verb */
  const button = (verb) => {
    const onclick = () => {
      join(linkTo(name), verb === "Watch");
    };
    return make("button", { type: "button", ariaLabel: `${verb} room ${name}`, onclick }, verb);
  };
  const words = make("span", {}, make("b", {}, "Room ", make("bdi", {}, name)), summary);
  return make("li", {}, words, ...(hasSeat ? [button("Join")] : []), button("Watch"));
}

function keepRoomsListed() {
  const list = find("rooms", HTMLElement);
  /** Whether each password has ever worked. Trying a wrong one again would lock its owner out. */
  const verdicts = new Map([["", false]]);
  let shown = "";
  let isAsking = false;

  function ask() {
    if (document.hidden || document.body.dataset.view !== "menu" || isAsking) return;
    if (passwordField.required && verdicts.get(password) === false) return;
    isAsking = true;
    call("listRooms", linkTo(), password);
  }

  let password = passwordField.value;
  passwordField.addEventListener("change", () => {
    password = passwordField.value;
    // A click on a button may be what ended the typing.
    setTimeout(ask, 300);
  });
  on("rooms", ({ hasSeats, count, rooms }) => {
    isAsking = false;
    say("room-count", count);
    find("invite-friend", HTMLElement).hidden = !hasSeats;
    say("quick", hasSeats ? "Quick match" : "Watch");
    verdicts.set(password, true);
    // New elements would cost a screen reader its place.
    if (shown === JSON.stringify(rooms)) return;
    shown = JSON.stringify(rooms);
    const focused = list.contains(document.activeElement) && document.activeElement?.ariaLabel;
    list.replaceChildren(...rooms.map(rowOf));
    [...list.querySelectorAll("button")]
      .find(({ ariaLabel }) => ariaLabel === focused)
      ?.focus({ preventScroll: true });
  });
  on("noRooms", (reason) => {
    isAsking = false;
    verdicts.set(password, verdicts.get(password) ?? false);
    shown = "";
    say("room-count", reason);
    list.replaceChildren();
  });
  on("scene", () => (isAsking = false));
  on("menu", () => setTimeout(ask, 100));
  document.addEventListener("visibilitychange", ask);
  setInterval(ask, refreshMilliseconds);
  setTimeout(ask);
}

/**
 * After a quick match, a reload or a sleep would lead to any room. Now a friend may come to this one.
 * @param {string} invitation
 */
export function stayFor(invitation) {
  const stay = ofTab.get("stay");
  const { room, isPrivate } = call("readLink", invitation);
  if (!stay || isPrivate) return;
  arriveAt(linkTo(room));
  ofTab.set("stay", { ...stay, link: location.href });
}

/** Shows what the page's link leads to. */
function greet() {
  const { room, isPrivate } = call("readLink", location.href);
  find("invited", HTMLElement).hidden = !isPrivate && room === "";
  say("invited-to", isPrivate ? "a private room" : `room ${room}`);
  // Enter in a field presses the first of these.
  find("accept", HTMLButtonElement).type = isPrivate || room !== "" ? "submit" : "button";
}

/**
 * @param {Site} site
 */
export function offerServer({ game = "", hasPassword = false }) {
  document.title = capitalised(game);
  say("game", capitalised(game));
  document.body.classList.add("served");
  find("password-row", HTMLElement).hidden = !hasPassword;
  passwordField.required = hasPassword;
  passwordField.value = ofTab.get("password") ?? "";
  nameField.value = ofTab.get("name") ?? ofBrowser.get("name") ?? "";
  if (hasPassword) say("room-count", "Enter the password to see them");

  // The page's link without the name, which is not to be passed on.
  const ownLink = () => call("ownLink", location.href);
  find("join", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    join(event.submitter?.id === "quick" ? linkTo() : ownLink());
  });
  onClick("watch-invited", () => {
    join(ownLink(), true);
  });
  onClick("invite-friend", () => {
    join(call("privateLink", location.href));
  });
  addEventListener("popstate", () => void attempt(greet));
  on("menu", () => setTimeout(() => void attempt(greet)));
  greet();
  keepRoomsListed();
  // Its room may have closed meanwhile, which would end the old session.
  sleep.addEventListener("over", () => {
    const stay = ofTab.get("stay");
    if (stay) void enter(stay);
  });

  const stay = ofTab.get("stay");
  const { name } = call("readLink", location.href);
  if (name !== "") {
    nameField.value = name;
    history.replaceState(null, "", ownLink());
  }
  ofTab.set("stay", undefined);
  if (stay?.link === location.href) void enter(stay);
  else if (name !== "" && passwordField.checkValidity()) join(location.href);
}
