import assert from "node:assert/strict";
import { test } from "node:test";
import { slowLink } from "./harness/links.js";
import {
  desktopViewer,
  eventually,
  recorded,
  scratch,
  serve,
  verified,
} from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { blue, button, leftLane, open, orange, rightLane, sees, spot } from "./harness/tabs.js";

/** @import {TestContext} from "node:test" */
/** @typedef {{hold: (key: string) => Promise<unknown>, hears: (result: string) => Promise<unknown>}} Player */

/** @type {Record<string, (t: TestContext, link: string) => Promise<Player>>} */
const opponents = {
  async "another page"(t, link) {
    const page = await open(t, link);
    await sees(page, "Bob (you)");
    return { hold: (key) => page.keyboard.down(key), hears: (result) => sees(page, result) };
  },
  async "the desktop viewer"(t, link) {
    const viewer = await desktopViewer(t, [link]);
    return {
      hold: (key) => viewer.xdotool(`keydown ${key === "Space" ? "space" : key}`),
      hears: (result) => eventually("it prints the result", () => viewer.out.includes(result)),
    };
  },
};

for (const [opponent, join] of Object.entries(opponents)) {
  test(`a page and ${opponent} play Pong to a verified result`, async (t) => {
    const matches = scratch();
    const server = await serve(t, ["pong", "--set", "points=1", "--record", matches]);
    const ada = await open(t, server.link({ name: "Ada" }));
    await sees(ada, "Waiting for others");
    const bob = await join(t, server.link({ name: "Bob" }));
    await sees(ada, "Ada (you), Bob");

    await ada.keyboard.down("ArrowUp");
    await spot(ada, blue, leftLane, tabs.isAtTop);
    await eventually("the other paddle is at the bottom", async () => {
      await bob.hold("s");
      const [paddle] = await tabs.track(ada, orange, rightLane);
      return paddle && tabs.isAtBottom(paddle);
    });
    await sees(ada, /wins 1-0/);
    await bob.hears("wins 1-0");
    await ada.keyboard.press("F1");
    await sees(ada, "Seat 1");
    await tabs.photograph(ada, "pong-help");

    await server.stop();
    const { players, result } = await verified(matches);
    assert.deepEqual(players, ["Ada", "Bob"]);
    assert.match(result ?? "", /wins 1-0/);
  });

  test(`a page and ${opponent} play tanks to a verified recording`, async (t) => {
    const matches = scratch();
    const server = await serve(t, ["tanks", "--seed", "1", "--record", matches]);
    const ada = await open(t, server.link({ name: "Ada" }));
    await sees(ada, "Waiting for others");
    const bob = await join(t, server.link({ name: "Bob" }));
    await sees(ada, "Ada (you), Bob");
    await ada.mouse.move(700, 300);
    await ada.mouse.down();
    await ada.keyboard.down("d");
    await recorded(matches, "both drive and fire", async ({ seats }) => {
      await Promise.all([bob.hold("Space"), bob.hold("d")]);
      return seats.slice(0, 2).every(({ held }) => held.join() === "D,MouseLeft");
    });
    await spot(ada, blue, { left: 0.25 });
    await tabs.photograph(ada, "tanks");

    await server.stop();
    assert.deepEqual((await verified(matches)).players, ["Ada", "Bob"]);
  });
}

test("at a round trip of 150 ms a key moves the paddle in the next picture", async (t) => {
  const server = await serve(t, ["pong"]);
  const link = await slowLink(t, server.port, 150);
  const page = await open(t, `http://127.0.0.1:${link.port}/?name=Ada`);
  await spot(page, blue, leftLane);
  await button(page, "Figures").click();
  await sees(page, "The whole game");
  await tabs.photograph(page, "figures");
  await button(page, "Figures").click();
  const [before, after] = await tabs.track(page, blue, {
    ...leftLane,
    pictures: 2,
    keyAfterFirst: "ArrowUp",
  });
  assert.ok(before && after && after.y < before.y, JSON.stringify([before, after]));
});

test("an outsider's game predicts too", async (t) => {
  const server = await serve(t, ["starter"], { program: "starter" });
  const link = await slowLink(t, server.port, 150);
  const page = await open(t, `http://127.0.0.1:${link.port}/?name=Ada`);
  await sees(page, /room 1/i);
  await page.keyboard.press("F3");
  await sees(page, "The whole game");
  await tabs.photograph(page, "starter");
});

test("sounds play until they are muted, which outlasts a reload", async (t) => {
  const server = await serve(t, ["pong", "--bots", "2"]);
  const page = await tabs.newTab(t);
  let sounds = 0;
  await page.exposeFunction(
    "hear",
    (/** @type {number} */ peak) => (sounds += Number(peak > 0.05)),
  );
  await page.addInitScript(`{
    const start = AudioBufferSourceNode.prototype.start;
    AudioBufferSourceNode.prototype.start = function () {
      hear(this.buffer.getChannelData(0).reduce((a, b) => Math.max(a, b)));
      start.call(this);
    };
  }`);
  await page.goto(server.link());
  await button(page, "Quick match").click();
  await eventually("a sound plays", () => sounds > 0);

  await button(page, "Mute").click();
  await page.reload();
  await page.getByRole("button", { name: "Mute", pressed: true }).waitFor();
  await page.keyboard.press("ArrowUp");
  sounds = 0;
  // A serve, a hit and a point each make a sound.
  await spot(page, 0xffffff, { left: 0.85 });
  await spot(page, 0xffffff, { right: 0.15 });
  assert.equal(sounds, 0);
});
