// The browser's Unicode tables, for runtime/Unicode.cpp, which says what each call takes.
import * as heap from "./heap.js";

const categories = ["Cn", "Cc", "Cf", "Cs", "Co", "Zs", "Zl", "Zp", "Mn", "Me"].map(
  (name) => new RegExp(`\\p{${name}}`, "u"),
);
const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/** @satisfies {Record<string, (...numbers: number[]) => unknown>} */
export const unicode = {
  category: (point) => categories.findIndex((each) => each.test(String.fromCodePoint(point))),
  isIgnorable: (point) => /\p{Default_Ignorable_Code_Point}/u.test(String.fromCodePoint(point)),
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
