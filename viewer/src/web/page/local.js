// The menu's part for playing with no server.
import { call, on } from "./core.js";
import { capitalised, find, make, onClick, say } from "./dom.js";
import { arriveAt, attempt } from "./places.js";

/** @import {Game, GameOption} from "./core.js" */

const dialog = find("setup", HTMLDialogElement);
const people = find("people", HTMLSelectElement);
const records = find("record", HTMLInputElement);

/**
 * @param {string} game
 * @param {{people: number, records: boolean, settings: string[]}} choices
 */
function play(game, { people, records, settings }) {
  return attempt(() => {
    call("play", game, people, records, settings.length, ...settings);
    arriveAt(location.href);
  });
}

/** @param {GameOption} option */
function fieldOf({ name, standard, least, most, choices }) {
  if (choices.length === 0) {
    const range = { min: String(least), max: String(most) };
    return make("input", { name, type: "number", required: true, value: standard, ...range });
  }
  const words = new Map([
    ["false", "No"],
    ["true", "Yes"],
  ]);
  const options = choices.map((value) =>
    make("option", { value, selected: value === standard }, words.get(value) ?? capitalised(value)),
  );
  return make("select", { name }, ...options);
}

/** @param {Game} game */
function setUp({ name, summary, seats, options }) {
  say("setup-name", capitalised(name));
  say("setup-summary", summary);
  for (const choice of people.options) choice.disabled = Number(choice.value) > seats;
  people.value = String(Math.min(seats, 1));
  find("people-row", HTMLElement).hidden = seats === 0;

  const fields = options.map((option) => ({ option, field: fieldOf(option) }));
  const rows = fields.map(({ option, field }) => {
    const words = make("span", {}, capitalised(option.name), make("small", {}, option.help));
    return make("label", { className: "row" }, words, field);
  });
  find("options", HTMLElement).replaceChildren(...rows);
  find("setup-form", HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    dialog.close();
    const settings = fields.map(({ option, field }) => {
      // A number field also takes such as "1e1".
      const value = field instanceof HTMLInputElement ? field.valueAsNumber : field.value;
      return `${option.name}=${value}`;
    });
    void play(name, { people: Number(people.value), records: records.checked, settings });
  };
  dialog.showModal();
}

/** @param {Game} game */
function cardOf(game) {
  const onclick = () => {
    setUp(game);
  };
  const words = [make("b", {}, capitalised(game.name)), make("small", {}, game.summary)];
  return make("li", {}, make("button", { type: "button", onclick }, ...words));
}

/** @param {string | undefined} served the server's game, if there is a server */
export function offerLocalPlay(served) {
  on("games", (games) => {
    find("local", HTMLElement).hidden = games.length === 0;
    find("games", HTMLElement).replaceChildren(...games.map(cardOf));
    const own = games.find(({ name }) => name === served);
    if (!own) return;
    say("summary", own.summary);
    const start = () => play(own.name, { people: 1, records: false, settings: [] });
    onClick("against-bot", start).hidden = own.seats === 0;
  });
  onClick("close-setup", () => {
    dialog.close();
  });

  const link = find("recording", HTMLAnchorElement);
  on("recording", ({ name, bytes }) => {
    URL.revokeObjectURL(link.href);
    Object.assign(link, { href: URL.createObjectURL(new Blob([bytes])), download: name });
    say("recording", `Save ${name} again`);
    link.click();
  });
}
