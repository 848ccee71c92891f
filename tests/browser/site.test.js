// The page as static files: local play, and replays.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { staticHost } from "./harness/links.js";
import { root, scratch, tickwire, verified } from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { blue, button, open, photograph, sees, spot } from "./harness/tabs.js";

const site = scratch();
await tickwire("site", site);
copyFileSync(join(root, "tests/golden/tanks-inputs.twr"), join(site, "a bug.twr"));

test("a match against a bot is recorded, verifies outside, and plays when dropped", async (t) => {
  const page = await open(t, await staticHost(t, site));
  await sees(page, "Play on this device");
  await photograph(page, "site");
  await page.getByRole("button", { name: /^Pong/ }).click();
  await page.getByLabel("Points").fill("1");
  await page.getByLabel("Record").check();
  await photograph(page, "setup-Pong");
  await page.keyboard.press("Enter");
  await page.keyboard.down("w");
  await sees(page, /wins 1-0/);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.keyboard.press("Escape"),
  ]);
  const folder = scratch();
  await download.saveAs(join(folder, download.suggestedFilename()));
  const { file, result = "none" } = await verified(folder);

  await tabs.drop(page, "pong.twr", readFileSync(file));
  await button(page, "Pause").waitFor();
  await page.keyboard.press("End");
  await page.locator("#status").getByText(result).waitFor();
  const paddle = await spot(page, blue, tabs.leftLane, tabs.isAtTop);
  const { x, y } = await tabs.onScreen(
    page,
    { x: 800, y: 600 },
    { x: 800 * paddle.x, y: 600 * paddle.y },
  );
  await page.mouse.click(x, y);
  await page.getByRole("rowheader", { name: "position" }).first().waitFor();
  await photograph(page, "inspector");
});

for (const device of [tabs.desktop, tabs.upright]) {
  test(`a link opens a replay at its tick and seat, at a width of ${device.viewport.width}`, async (t) => {
    const host = await staticHost(t, site);
    const page = await open(t, `${host}?replay=a+bug.twr&at=600`, device);
    await sees(page, /tick 600$/);
    await button(page, "Step forward").click();
    await sees(page, /tick 601$/);
    await page.getByRole("slider").fill("3000");
    await sees(page, /tick 3000$/);
    await page.waitForURL(/at=3000$/);
    await page.reload();
    await sees(page, /tick 3000$/);
    await photograph(page, "replay");
    await button(page, "Seat").click();
    await page.waitForURL(/at=3000&seat=0$/);
    await page.reload();
    await sees(page, /tick 3000 +Seat 0: Bot 1/);
    await photograph(page, "replay-seat");
    await button(page, "State").click();
    await page.getByRole("rowheader", { name: /score/i }).first().waitFor();
    await photograph(page, "replay-state");
    await button(page, "Leave").click();
    await page.waitForURL(host);
  });
}

test("a replay of format 1 opens from the picker", async (t) => {
  const page = await open(t, await staticHost(t, site));
  const [picker] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Watch a replay").click(),
  ]);
  await picker.setFiles(join(root, "tests/frozen/replay-1/pong-full.twr"));
  await spot(page, blue, tabs.leftLane);
});

test("a replay that cannot be had is named, and no other site is asked", async (t) => {
  const [host, elsewhere] = [await staticHost(t, site), await staticHost(t, site)];
  writeFileSync(join(site, "notes.twr"), "These are not the bytes of a replay.");
  const page = await tabs.newTab(t);
  page.on("request", (request) => assert.ok(!request.url().startsWith(elsewhere)));
  for (const [query, words] of Object.entries({
    [`replay=${elsewhere}a+bug.twr`]: "another site",
    [`replay=${elsewhere.replace("http:", "")}a+bug.twr`]: "another site",
    "replay=missing.twr": "missing.twr: this site says 404",
    "replay=notes.twr": 'Cannot play "notes.twr"',
    "replay=a+bug.twr&at=4001": "choose from 0 to 4000",
    "replay=a+bug.twr&seat=9": "no seat 9",
    "replay=a+bug.twr&at=<b>": 'and is "<b>"',
  })) {
    await page.goto(`${host}?${query}`);
    await page.getByRole("alert").getByText(words).waitFor();
  }
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  await sees(page, "Put its folder on a web server");
});
