// What a seat outlasts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { slowLink } from "./harness/links.js";
import { eventually, recorded, scratch, serve, verified } from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { blue, button, leftLane, open, sees, spot } from "./harness/tabs.js";

/** @import {Page} from "playwright-core" */

/**
 * A second seat beside a ghost would have the other paddle.
 * @param {Page} page
 * @param {"ArrowUp" | "ArrowDown"} key
 */
async function steersLeftPaddle(page, key) {
  await eventually("the left paddle follows the key", async () => {
    await page.keyboard.down(key);
    const [paddle] = await tabs.track(page, blue, leftLane);
    return paddle && (key === "ArrowUp" ? tabs.isAtTop : tabs.isAtBottom)(paddle);
  });
  await page.keyboard.up(key);
}

test("a reload, a cut link and a lost graphics driver keep the seat, and Back gives it up", async (t) => {
  const server = await serve(t, ["pong"]);
  const link = await slowLink(t, server.port, 0);
  const page = await open(t, `http://127.0.0.1:${link.port}/?name=Ada`);
  await sees(page, "Waiting for others in room 1");
  assert.doesNotMatch(page.url(), /Ada/);

  await page.reload();
  await sees(page, "Waiting for others in room 1");
  await steersLeftPaddle(page, "ArrowUp");

  const reopened = page.waitForEvent("websocket");
  link.cut();
  await (await reopened).waitForEvent("framereceived");
  await steersLeftPaddle(page, "ArrowDown");

  await page.evaluate(async () => {
    const canvas = document.querySelector("canvas");
    const driver = canvas?.getContext("webgl2")?.getExtension("WEBGL_lose_context");
    canvas?.addEventListener("webglcontextlost", () => setTimeout(() => driver?.restoreContext()));
    driver?.loseContext();
    await new Promise((resolve) => canvas?.addEventListener("webglcontextrestored", resolve));
  });
  await steersLeftPaddle(page, "ArrowUp");

  await page.goBack();
  await sees(page, "Quick match");
  await eventually("it has left", () => server.log.includes('"Ada" leaves'));
  await page.reload();
  await sees(page, "Quick match");
});

test("a later tab has the player's name and changed keys", async (t) => {
  const server = await serve(t, ["pong"]);
  const first = await open(t, server.link());
  await first.getByLabel("Your name").fill("Ada");
  await button(first, "Quick match").click();
  await sees(first, "Waiting for others");
  await first.keyboard.press("F4");
  await sees(first, "Change the keys");
  for (const key of ["Enter", "k", "F4"]) await first.keyboard.press(key);
  await button(first, "Leave").click();
  await eventually("it has left", () => server.log.includes('"Ada" leaves'));

  const later = await first.context().newPage();
  await first.close();
  await later.goto(server.link());
  const name = later.getByLabel("Your name");
  await eventually("the name is filled in", async () => (await name.inputValue()) === "Ada");
  await button(later, "Quick match").click();
  await sees(later, "Waiting for others");
  await later.keyboard.down("k");
  await spot(later, blue, leftLane, tabs.isAtTop);
});

test("a hidden tab stays in its seat", async (t) => {
  const matches = scratch();
  const server = await serve(t, ["pong", "--record", matches]);
  const page = await open(t, server.link({ name: "Ada" }));
  await spot(page, blue, leftLane);
  // As a browser does to a hidden tab: no frames, and no timers.
  await page.evaluate("requestAnimationFrame = setTimeout = setInterval = () => 0");
  const { tick: hiddenAt } = await recorded(matches, "it is recorded", () => true);
  await recorded(matches, "the server has played on", ({ tick }) => tick > hiddenAt + 300);
  assert.doesNotMatch(server.log, /away|leaves/);
});

test("a private room's seat outlasts a restart, and an upgrade reloads the page", async (t) => {
  const matches = scratch();
  const flags = ["pong", "--record", matches];
  let server = await serve(t, flags);
  const page = await open(t, server.link());
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Invite a friend").click();
  await steersLeftPaddle(page, "ArrowUp");
  await recorded(matches, "the seat is on the disk", ({ tick }) => tick > 60);

  await server.stop("SIGKILL");
  await sees(page, "Reconnecting…");
  await tabs.photograph(page, "reconnecting");
  let loads = 0;
  page.on("load", () => ++loads);
  server = await serve(t, flags, { port: server.port });
  await sees(page, "Waiting for others");
  await steersLeftPaddle(page, "ArrowDown");
  assert.equal(loads, 0);

  await server.stop("SIGKILL");
  await page.route("**/site.json", (route) =>
    route.fulfill({ json: { build: "next", game: "pong" } }),
  );
  server = await serve(t, flags, { port: server.port });
  await eventually("the page has reloaded", () => loads > 0);
  await sees(page, "Waiting for others");
  await steersLeftPaddle(page, "ArrowUp");
  assert.equal(loads, 1);

  await server.stop();
  await sees(page, /shut/);
  assert.deepEqual((await verified(matches)).players, ["Ada"]);
});

test("a private room that closed while its host's phone slept opens again", async (t) => {
  let server = await serve(t, ["pong"]);
  const page = await open(t, server.link(), tabs.upright);
  await button(page, "Invite a friend").tap();
  await sees(page, "Send this link");
  const link = await page.getByLabel("The link to this room").inputValue();

  const session = await page.context().newCDPSession(page);
  await session.send("Debugger.enable");
  await Promise.all([
    new Promise((resolve) => session.once("Debugger.paused", resolve)),
    session.send("Debugger.pause"),
  ]);
  await server.stop("SIGKILL");
  server = await serve(t, ["pong"], { port: server.port });
  const expression = "{ const now = Date.now; Date.now = () => now() + 60_000; }";
  await session.send("Runtime.evaluate", { expression });
  await session.send("Debugger.disable");
  await open(t, link.replace("#", "?name=Bob#"), tabs.sideways);
  await sees(page, /\(you\).*Bob|Bob.*\(you\)/);

  // A session that ends badly leaves the way back.
  await server.stop();
  await sees(page, "You are invited to a private room");
});

test("a stray Escape or file costs no seat, and an invitation fixes the room", async (t) => {
  const server = await serve(t, ["pong"]);
  const page = await open(t, server.link({ name: "Ada" }));
  await button(page, "Invite").click();
  await page.waitForURL(/\?room=1#/);
  await page.keyboard.press("Escape");
  await page.getByText("Send this link").waitFor({ state: "hidden" });
  await tabs.drop(page, "cat.png", Buffer.from("This is not a replay."));
  await sees(page, 'Cannot play "cat.png"');
  await steersLeftPaddle(page, "ArrowUp");
  assert.doesNotMatch(server.log, /leaves/);

  // The tab forgets that room once it follows another link.
  await page.goto(server.link({ room: "other" }));
  await button(page, "Play against a bot").click();
  await page.evaluate("{ const now = Date.now; Date.now = () => now() + 60_000; }");
  await steersLeftPaddle(page, "ArrowDown");
  await sees(page, "Local game");
});

test("if the module traps, the page goes on with the server's frames", async (t) => {
  const server = await serve(t, ["pong"]);
  const page = await open(t, server.link({ name: "Ada" }));
  await spot(page, blue, leftLane);
  const trap = `WebGL2RenderingContext.prototype.scissor = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  }; 0`;
  await Promise.all([page.waitForEvent("load"), page.evaluate(trap)]);
  await sees(page, "Waiting for others");
  await steersLeftPaddle(page, "ArrowUp");
  await page.keyboard.press("F3");
  await sees(page, "Drawn behind by");

  await page.evaluate(trap);
  await sees(page, "The game stopped in this browser");
});
