// Glyphs come from the browser's fonts, so none is sent, and every script that it has is drawn.

/** The first is the desktop viewer's, and the second has its proportions. */
const fonts = '"DejaVu Sans", Verdana, system-ui, sans-serif';
const pageWidth = 2048;
/** Between glyphs, so that each has a clear pixel around it. */
const gap = 2;

/** The glyphs of one size, in rows. */
export class GlyphPage {
  /** It rises whenever `canvas` changes. */
  version = 0;
  #font;
  #pen;
  #x = gap;
  #y = gap;
  #rowHeight = 0;
  /** @type {Map<number, number[]>} */
  #made = new Map();

  /** @param {number} size in pixels */
  constructor(size) {
    this.#font = `${size}px ${fonts}`;
    this.#pen = this.#newPen(2 * size);
  }

  get canvas() {
    return this.#pen.canvas;
  }

  /**
   * As the floats of a Glyph in C++: its advance, its bounds from the pen, and its place here.
   * @param {number} letter
   */
  glyph(letter) {
    const glyph = this.#made.get(letter) ?? this.#add(String.fromCodePoint(letter));
    this.#made.set(letter, glyph);
    return glyph;
  }

  /** @param {string} letter */
  #add(letter) {
    const metrics = this.#pen.measureText(letter);
    const left = Math.ceil(metrics.actualBoundingBoxLeft) + 1;
    const ascent = Math.ceil(metrics.actualBoundingBoxAscent) + 1;
    const width = left + Math.ceil(metrics.actualBoundingBoxRight) + 1;
    const height = ascent + Math.ceil(metrics.actualBoundingBoxDescent) + 1;
    if (letter.trim() === "") return [metrics.width, 0, 0, 0, 0, 0, 0, 0, 0];

    const [x, y] = this.#reserve(width, height);
    this.#pen.fillText(letter, x + left, y + ascent);
    ++this.version;
    return [metrics.width, -left, -ascent, width, height, x, y, width, height];
  }

  /**
   * @param {number} width
   * @param {number} height
   * @returns {[number, number]}
   */
  #reserve(width, height) {
    if (this.#x + width + gap > pageWidth) {
      this.#x = gap;
      this.#y += this.#rowHeight + gap;
      this.#rowHeight = 0;
    }
    this.#rowHeight = Math.max(this.#rowHeight, height);
    const bottom = this.#y + this.#rowHeight + gap;
    if (bottom > this.canvas.height) {
      const old = this.canvas;
      this.#pen = this.#newPen(2 ** Math.ceil(Math.log2(bottom)));
      this.#pen.drawImage(old, 0, 0);
    }
    const x = this.#x;
    this.#x += width + gap;
    return [x, this.#y];
  }

  /** @param {number} height */
  #newPen(height) {
    const canvas = Object.assign(document.createElement("canvas"), { width: pageWidth, height });
    // Kept in main memory, it survives the loss of the graphics driver's.
    const pen = canvas.getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("The browser has no memory for the game's letters.");
    return Object.assign(pen, { font: this.#font, fillStyle: "white" });
  }
}
