// Real Chromium, and what a person does and sees in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { bin, eventually, patience } from "./programs.js";

/** @import {TestContext} from "node:test" */
/** @import {BrowserContextOptions, Locator, Page} from "playwright-core" */
/** @typedef {{x: number, y: number}} Point */

const browser = await chromium.launch({
  executablePath:
    process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-quic", "--enable-unsafe-swiftshader"],
});
after(() => browser.close());

// Small, as each pixel is drawn in software.
export const desktop = { viewport: { width: 800, height: 640 } };
export const upright = { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true };
export const sideways = { ...upright, viewport: { width: 740, height: 360 } };

/** Those of the first two seats in the stock games. */
export const blue = 0x5cc8ff;
export const orange = 0xffb454;

/**
 * A tab in a browser profile of its own. An error in its script, or a broken policy, fails the test.
 * @param {TestContext} t
 * @param {BrowserContextOptions} [device]
 */
export async function newTab(t, device = desktop) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(patience);
  // The page does not draw a picture again, so `track` must be able to read the last one.
  await context.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return getContext.call(this, kind, { ...options, preserveDrawingBuffer: true });
    };
  }`);
  const page = await context.newPage();
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => {
    if (/Content Security Policy|WebGL: INVALID|GL_INVALID/.test(message.text())) {
      errors.push(message.text());
    }
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  return page;
}

/**
 * @param {TestContext} t
 * @param {string} link
 * @param {BrowserContextOptions} [device]
 */
export async function open(t, link, device) {
  const page = await newTab(t, device);
  await page.goto(link);
  return page;
}

/**
 * Waits until the page shows those words.
 * @param {Page} page
 * @param {string | RegExp} words
 */
export async function sees(page, words) {
  try {
    await page.getByText(words).filter({ visible: true }).first().waitFor();
  } catch (cause) {
    throw new Error(`No ${String(words)} in:\n${await page.innerText("body")}`, { cause });
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * A place in an element, in shares of its size.
 * @param {Locator} element
 * @param {Point} [share]
 */
export async function within(element, share = { x: 0.5, y: 0.5 }) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return { x: x + share.x * width, y: y + share.y * height, width, height };
}

/**
 * Where a place in a world of that size is on the screen.
 * @param {Page} page
 * @param {Point} world
 * @param {Point} place
 */
export async function onScreen(page, world, place) {
  const { x, y, width, height } = await within(page.locator("canvas"));
  const scale = Math.min(width / world.x, height / world.y);
  return { x: x + (place.x - world.x / 2) * scale, y: y + (place.y - world.y / 2) * scale };
}

/**
 * Drops a file on the page.
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} bytes
 */
export function drop(page, name, bytes) {
  return page.evaluate(
    ({ name, base64 }) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, base64: bytes.toString("base64") },
  );
}

/**
 * Keeps a picture of the page in the build folder, for people to look at.
 * @param {Page} page
 * @param {string} name
 */
export async function photograph(page, name) {
  const width = page.viewportSize()?.width ?? 0;
  await page.screenshot({ path: join(bin, "../screenshots", `${name}-${width}.png`) });
}

/**
 * For each of the next pictures, the middle of the pixels of a color within an area, if it has any.
 * Places are shares of the world's picture. The world is 800 by 600 unless given.
 * @param {Page} page
 * @param {number} color
 * @param {{left?: number, top?: number, right?: number, bottom?: number, pictures?: number,
 *          world?: Point, keyAfterFirst?: string}} [options]
 */
export function track(page, color, options = {}) {
  return page.evaluate(
    async ({
      color,
      left = 0,
      top = 0,
      right = 1,
      bottom = 1,
      pictures = 1,
      world,
      keyAfterFirst,
    }) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const [width, height] = [world.x / 2, world.y / 2];
      const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })
      );
      /** @type {(Point | null)[]} */
      const places = [];
      while (places.length < pictures) {
        // After the page's own callback, and before its picture is handed over.
        await new Promise(requestAnimationFrame);
        const scale = Math.max(width / canvas.width, height / canvas.height);
        const [w, h] = [scale * canvas.width, scale * canvas.height];
        pen.drawImage(canvas, (width - w) / 2, (height - h) / 2, w, h);
        const pixels = new DataView(pen.getImageData(0, 0, width, height).data.buffer);
        const sum = { x: 0, y: 0, count: 0 };
        for (let y = Math.round(top * height); y < bottom * height; ++y) {
          for (let x = Math.round(left * width); x < right * width; ++x) {
            if (pixels.getUint32(4 * (y * width + x)) >>> 8 !== color) continue;
            Object.assign(sum, { x: sum.x + x, y: sum.y + y, count: sum.count + 1 });
          }
        }
        const { x, y, count } = sum;
        places.push(count === 0 ? null : { x: x / count / width, y: y / count / height });
        if (keyAfterFirst !== undefined && places.length === 1) {
          canvas.dispatchEvent(
            new KeyboardEvent("keydown", { code: keyAfterFirst, bubbles: true }),
          );
        }
      }
      return places;
    },
    { color, world: { x: 800, y: 600 }, ...options },
  );
}

/**
 * Waits until a color is seen in an area, and returns its middle.
 * @param {Page} page
 * @param {number} color
 * @param {Parameters<typeof track>[2]} [area]
 * @param {(place: Point) => boolean} [isRight]
 */
export function spot(page, color, area, isRight = () => true) {
  return eventually(
    `${color.toString(16)} is in its place in ${JSON.stringify(area)}`,
    async () => {
      const [place] = await track(page, color, area);
      return place && isRight(place) && place;
    },
  );
}

export const leftLane = { right: 0.1 };
export const rightLane = { left: 0.9 };
/** @param {Point} paddle */
export const isAtTop = ({ y }) => y < 0.15;
/** @param {Point} paddle */
export const isAtBottom = ({ y }) => y > 0.85;
