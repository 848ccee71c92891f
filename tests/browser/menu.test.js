import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { slowLink } from "./harness/links.js";
import { root, scratch, serve } from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { button, newTab, open, photograph, sees } from "./harness/tabs.js";

test("the first load is at most 700 KB, and the next is cached", async (t) => {
  const server = await serve(t, ["pong"]);
  const link = await slowLink(t, server.port, 0);
  const page = await open(t, `http://127.0.0.1:${link.port}/`);
  await sees(page, "No room is open");
  const first = link.bytesDown;
  t.diagnostic(`the first load is ${first} bytes`);
  assert.ok(first > 100_000 && first <= 700_000, `${first} bytes`);
  await page.goto("about:blank");
  await page.goBack();
  // The browser drops from its cache a file whose load is cut short.
  await sees(page, "No room is open");
  await page.reload();
  await sees(page, "No room is open");
  assert.ok(link.bytesDown - first < 30_000, `${link.bytesDown - first} bytes`);
});

test("every module is fetched at once", () => {
  const folder = join(root, "viewer/src/web/page");
  const html = readFileSync(join(folder, "index.html"), "utf8");
  const unnamed = readdirSync(folder).filter((file) => !html.includes(`"${file}"`));
  assert.deepEqual(unnamed.sort(), ["index.html", "pulse.js"]);
});

for (const device of [tabs.desktop, tabs.upright]) {
  test(`only its link reaches a private room, at a width of ${device.viewport.width}`, async (t) => {
    const matches = scratch();
    const server = await serve(t, ["pong", "--record", matches]);
    const ada = await open(t, server.link(), device);
    await ada.getByLabel("Your name").fill("Ada");
    await button(ada, "Invite a friend").click();
    await sees(ada, "Send this link");
    const link = await ada.getByLabel("The link to this room").inputValue();
    const secret = /#[0-9a-f]{32}\/([0-9a-f]{32})$/.exec(link)?.[1] ?? assert.fail(link);
    await button(ada, "Copy").click();
    await sees(ada, "Copied");
    await photograph(ada, "invitation");

    const other = await open(t, server.link(), device);
    await sees(other, "No room is open");
    await button(other, "Quick match").click();
    await sees(other, "Waiting for others");
    await button(other, "Leave").click();

    await other.goto("about:blank");
    other.on("request", (request) => assert.ok(!request.url().split("#")[0]?.includes(secret)));
    await other.goto(link);
    await sees(other, "You are invited to a private room");
    await photograph(other, "invited");
    await other.getByLabel("Your name").fill("Bob");
    await other.keyboard.press("Enter");
    await sees(ada, "Ada (you), Bob");
    await ada.getByText("Send this link").waitFor({ state: "hidden" });
    await photograph(ada, "pong");
    await server.stop();
    for (const text of [server.log, ...readdirSync(matches, { recursive: true })]) {
      assert.ok(!text.includes(secret));
    }
  });

  test(`the list shows names as text, at a width of ${device.viewport.width}`, async (t) => {
    const server = await serve(t, ["pong"]);
    const [room, name] = ["<i>den</i> & שלום", "<b>Åda</b>"];
    const ada = await open(t, server.link({ room, name }), tabs.sideways);
    await sees(ada, `Waiting for others in room ${room}`);
    const page = await open(t, server.link(), device);
    await sees(page, "1 playing, 1 seat free");
    await photograph(page, "menu");

    // By keyboard alone.
    const watch = button(page, `Watch room ${room}`);
    for (let presses = 0; !(await watch.evaluate((each) => each.matches(":focus"))); ++presses) {
      assert.ok(presses < 10);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await sees(page, `Watching pong in room ${room}`);
    await page.keyboard.press("F1");
    await page.getByRole("cell", { name }).waitFor();
    await photograph(page, "watching");
    await page.keyboard.press("Escape");
    await page.keyboard.press("Escape");
    await sees(page, "Quick match");
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|textbox):?$/m);
  });
}

test("refusals come in plain words", async (t) => {
  const server = await serve(t, ["pong", "--password", "sésame"]);
  const page = await open(t, server.link({ name: "Ada" }), tabs.upright);
  const password = page.getByLabel("password");
  await password.fill("wrong");
  await password.press("Enter");
  await page.getByRole("alert").getByText("the password is wrong").waitFor();
  await photograph(page, "refused");
  await password.fill("sésame");
  await password.press("Enter");
  await sees(page, "Waiting for others");
  await page.reload();
  await sees(page, "Waiting for others");
  await button(page, "Leave").click();

  await page.goto("about:blank");
  await page.goto(server.link().replace(/#.*/, `#${"0".repeat(32)}`));
  await button(page, "Quick match").click();
  await page.getByRole("alert").getByText("it is another server").waitFor();

  await page.goto("about:blank");
  await page.goto(server.link().slice(0, -1));
  await page.getByRole("alert").getByText("copy the whole line").waitFor();

  await page.goto("about:blank");
  await page.goto(server.link());
  await sees(page, "No room is open");
  await server.stop();
  await button(page, "Quick match").click();
  await sees(page, "Connecting…");
  await photograph(page, "connecting");
  await page.getByRole("alert").getByText("No answer from").waitFor();
  assert.doesNotMatch(await page.innerText("body"), /UDP|--/);
});

test("a browser that lacks something is told what", async (t) => {
  const server = await serve(t, ["pong"]);
  for (const [lack, words] of Object.entries({
    "delete window.WebAssembly": "lacks WebAssembly",
    "HTMLCanvasElement.prototype.getContext = () => null": "lacks WebGL 2",
    "WebAssembly.instantiate = () => Promise.reject(new WebAssembly.CompileError())": "too old",
  })) {
    const page = await newTab(t, tabs.upright);
    await page.addInitScript(lack);
    await page.goto(server.link());
    await sees(page, words);
    await photograph(page, "lacking");
  }
  const page = await open(t, server.link(), { javaScriptEnabled: false });
  assert.match(await page.innerText("body"), /needs JavaScript/);
});

test("a browser that refuses storage still plays", async (t) => {
  const server = await serve(t, ["pong"]);
  const page = await newTab(t);
  await page.addInitScript(`for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
  }`);
  await page.goto(server.link({ name: "Ada" }));
  await sees(page, "Waiting for others");
  await button(page, "Full screen").click();
  await page.waitForFunction(() => document.fullscreenElement !== null);
});
