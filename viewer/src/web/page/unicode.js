// The browser's Unicode tables, for runtime/Unicode.cpp, which says what each call takes.
import * as heap from "./heap.js";

const categories = ["Lo", "Cn", "Cc", "Cf", "Cs", "Co", "Zs", "Zl", "Zp", "Mn", "Me"].map(
  (name) => new RegExp(`\\p{${name}}`, "u"),
);
// Browsers do not tell a character's direction, but the blocks that run leftward are set apart.
const directions = [
  /[\p{Mn}\p{Me}]/u,
  /[0-9\u0660-\u0669\u066b\u066c\u06f0-\u06f9\uff10-\uff19]/u,
  /(?!\u060c)[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u,
  /[\p{L}\p{Mc}\p{Nd}\p{Nl}\u200e]/u,
];
const wide = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Bopo}\p{scx=Yi}]/u;
const ignorable = /\p{Default_Ignorable_Code_Point}/u;
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/**
 * The place of the first pattern that a character fits. Text asks again in every frame.
 * @param {RegExp[]} patterns
 * @returns {(point: number) => number}
 */
function placeAmong(patterns) {
  /** @type {Map<number, number>} */
  const known = new Map();
  return (point) => {
    const place =
      known.get(point) ?? patterns.findIndex((each) => each.test(String.fromCodePoint(point)));
    known.set(point, place);
    return place;
  };
}

/** @satisfies {Record<string, (...numbers: number[]) => unknown>} */
export const unicode = {
  category: placeAmong(categories),
  direction: placeAmong(directions),
  isIgnorable: (point) => ignorable.test(String.fromCodePoint(point)),
  isWide: (point) => wide.test(String.fromCodePoint(point)),
  plainAt: (point, at) =>
    Array.from(String.fromCodePoint(point).normalize("NFKC"))[at]?.codePointAt(0) ?? -1,
  compose(at, size, lowersCase, into, room) {
    try {
      const text = decoder.decode(heap.bytes(at, size));
      const composed = encoder.encode((lowersCase ? text.toLowerCase() : text).normalize());
      if (composed.length <= room) heap.bytes(into, room).set(composed);
      return composed.length;
    } catch {
      return -1;
    }
  },
};
