// Typed lines, changed keys, gamepads, sticks and music.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, recorded, scratch, serve, tickwire, verified } from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { blue, button, newTab, open, photograph, sees, spot, within } from "./harness/tabs.js";

test("a line in any script reaches the game once, and no longer than it allows", async (t) => {
  const matches = scratch();
  const server = await serve(t, ["eights", "--record", matches]);
  const page = await open(t, server.link({ name: "Ada" }));
  const field = page.getByRole("textbox", { name: "Chat" });
  await field.waitFor();
  const line = "<b>東京</b> Привет שלום";
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  await field.fill("ж".repeat(99));
  assert.equal(await field.inputValue(), "ж".repeat(40));
  await button(page, "Send").click();

  const { said } = await recorded(matches, "both have arrived", (last) => last.said.length >= 2);
  assert.deepEqual(said, [line, "ж".repeat(40)]);
  await photograph(page, "chat");
  await server.stop();
  await verified(matches);
});

test("a changed key works at once, and after a reload", async (t) => {
  const page = await open(t, (await serve(t, ["pong"])).link());
  await button(page, "Play against a bot").click();
  await button(page, "Change keys").click();
  for (const key of ["Enter", "KeyK"]) await page.keyboard.press(key);
  await sees(page, "[ K ]");
  await photograph(page, "keys");
  await page.keyboard.press("Escape");
  await page.keyboard.down("KeyK");
  await spot(page, blue, tabs.leftLane, tabs.isAtTop);
  await page.keyboard.up("KeyK");

  await page.reload();
  await button(page, "Play against a bot").click();
  await sees(page, "K/W Move up");
});

test("Tab and Ctrl can be chosen as keys, and are the browser's until then", async (t) => {
  const page = await open(t, (await serve(t, ["pong"])).link());
  await button(page, "Play against a bot").click();
  await page.keyboard.press("Tab");
  assert.notEqual(await page.evaluate("document.activeElement.id"), "picture");
  await button(page, "Change keys").click();
  for (const key of ["Enter", "Tab", "ArrowDown", "Enter", "Control", "Escape"]) {
    await page.keyboard.press(key);
  }
  await page.keyboard.down("Tab");
  await spot(page, blue, tabs.leftLane, tabs.isAtTop);
  await page.keyboard.up("Tab");
  await page.keyboard.down("Control");
  await spot(page, blue, tabs.leftLane, tabs.isAtBottom);
});

test("a replay's music is streamed, as its file may hold more than it states", async (t) => {
  const matches = scratch();
  await tickwire("run", "football", "--ticks", "3000", "--record", join(matches, "a.twr"));
  const page = await newTab(t);
  await page.addInitScript(`{
    const note = (how) => () => void (document.body.dataset.music = how);
    AudioContext.prototype.decodeAudioData = note("whole");
    const { play } = Audio.prototype;
    Audio.prototype.play = function () {
      return play.call(this).then(note("streamed"));
    };
  }`);
  await page.goto((await serve(t, ["pong"])).link());
  await sees(page, "Quick match");
  await tabs.drop(page, "a.twr", readFileSync(join(matches, "a.twr")));
  await button(page, "Pause").waitFor();
  await page.keyboard.press("KeyZ");
  const how = () => page.evaluate(() => document.body.dataset.music);
  assert.equal(await eventually("the music plays", how), "streamed");
});

test("a gamepad runs and kicks, to music that comes in where the match is", async (t) => {
  const matches = scratch();
  const server = await serve(t, ["football", "--record", matches]);
  const page = await newTab(t);
  await page.addInitScript(() => {
    const buttons = [false, false, true].map((pressed) => ({ pressed }));
    const pad = { mapping: "standard", buttons, axes: [-0.575, 0, 0, 0] };
    Object.assign(navigator, { getGamepads: () => [null, pad] });
    globalThis.AudioBufferSourceNode = class extends AudioBufferSourceNode {
      /** @override */
      start(when = 0, offset = 0) {
        super.start(when, offset);
        const isLoud = this.buffer?.getChannelData(0).some((sample) => sample > 0.02);
        if (this.loop && isLoud) document.body.dataset.musicFrom = String(offset);
      }
    };
  });
  await page.goto(server.link({ name: "Ada" }));
  await recorded(matches, "it runs left at half speed, and kicks", ({ seats: [own] }) => {
    return own?.tilt === -0.5 && own.held.length === 1;
  });
  await page.keyboard.press("KeyZ");
  const from = await eventually("the music plays", () =>
    page.evaluate(() => document.body.dataset.musicFrom),
  );
  assert.ok(Number(from) > 0);
});

test("a thumb tilts a game's stick", async (t) => {
  const matches = scratch();
  const server = await serve(t, ["football", "--record", matches]);
  const page = await open(t, server.link({ name: "Ada" }), tabs.sideways);
  const { x, y } = await within(page.getByLabel(/^Run/), { x: 0.95, y: 0.5 });
  const session = await page.context().newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  await recorded(matches, "it runs right", ({ seats: [own] }) => own?.tilt === 1);
  await photograph(page, "touch-football");
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await recorded(matches, "it stands", ({ seats: [own] }) => own?.tilt === 0);
});
