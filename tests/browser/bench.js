// Times the page in Chromium. After scripts/test: node tests/browser/bench.js
import { test } from "node:test";
import { slowLink } from "./harness/links.js";
import { serve } from "./harness/programs.js";
import { button, newTab, open, sees } from "./harness/tabs.js";

/** @param {number[]} values */
const median = (values) => values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;

for (const game of ["pong", "tanks"]) {
  test(`from opening a link to playing ${game}, at 10 Mbit/s and 60 ms`, async (t) => {
    const server = await serve(t, [game, "--bots", "2"]);
    /** @type {{first: number[], cached: number[]}} */
    const times = { first: [], cached: [] };
    for (let run = 0; run < 5; ++run) {
      const link = await slowLink(t, server.port, 60, 10e6);
      const page = await newTab(t);
      // Only a match's picture draws anything.
      await page.addInitScript(`window.drawn = new Promise((resolve) => {
        WebGL2RenderingContext.prototype.drawElements = () => resolve(performance.now());
      })`);
      for (const each of [times.first, times.cached]) {
        await page.goto(`http://127.0.0.1:${link.port}/?name=Ada`);
        each.push(Number(await page.evaluate("drawn")));
        await button(page, "Leave").click();
        await sees(page, "Quick match");
      }
      await page.close();
    }
    for (const [kind, each] of Object.entries(times)) {
      t.diagnostic(`${kind} load: ${median(each).toFixed(0)} ms`);
    }
  });
}

for (const flags of ["pong", "tanks", "swarm", "swarm --set sprites=10000"]) {
  test(`the time to make a picture of ${flags}`, async (t) => {
    const server = await serve(t, [
      ...flags.split(" "),
      "--bots",
      flags.includes("sw") ? "0" : "2",
    ]);
    const page = await open(t, server.link({ name: "Ada" }));
    await sees(page, /room 1/i);
    await page.keyboard.press("F3");
    const figure = page.getByRole("row", { name: "Time to make one" }).getByRole("cell");
    const times = [];
    while (times.length < 9) {
      await page.waitForTimeout(500);
      times.push(parseFloat(await figure.innerText()));
    }
    t.diagnostic(`${median(times)} ms`);
  });
}
