// Every stock game on a phone, by touch alone.
import { test } from "node:test";
import { eventually, recorded, scratch, serve, verified } from "./harness/programs.js";
import * as tabs from "./harness/tabs.js";
import { blue, button, onScreen, open, photograph, sees, spot, within } from "./harness/tabs.js";

/** @import {Page} from "playwright-core" */
/** @import {Point} from "./harness/tabs.js" */

/**
 * Returns a function that leaves fingers on just those points.
 * @param {Page} page
 */
async function hand(page) {
  const session = await page.context().newCDPSession(page);
  let down = 0;
  return async (/** @type {Point[]} */ ...touchPoints) => {
    const { length } = touchPoints;
    const type = length === 0 ? "touchEnd" : length > down ? "touchStart" : "touchMove";
    down = length;
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

/**
 * @param {Point} world
 * @param {Point} place
 */
const around = (world, { x, y }) => ({
  world,
  left: (x - 30) / world.x,
  right: (x + 30) / world.x,
  top: (y - 30) / world.y,
  bottom: (y + 30) / world.y,
});

/**
 * @param {Page} page
 * @param {string} game
 */
async function playLocally(page, game) {
  await page.getByRole("button", { name: new RegExp(`^${game}`) }).tap();
  await photograph(page, `setup-${game}`);
  await button(page, "Start").tap();
}

test("a tap right after a quick swipe is not lost", async (t) => {
  const page = await open(t, (await serve(t, ["pong"])).link(), tabs.sideways);
  const touch = await hand(page);
  for (const surface of [page.locator("canvas"), page.getByLabel("Move", { exact: true })]) {
    await button(page, "Play against a bot").tap();
    const start = await within(surface);
    const leave = await within(button(page, "Leave"));
    for (const distance of [0, 40, 80, 120]) await touch({ x: start.x + distance, y: start.y });
    await touch();
    await touch(leave);
    await touch();
    await sees(page, "No room is open");
  }
});

for (const [held, phone] of Object.entries({ upright: tabs.upright, sideways: tabs.sideways })) {
  test(`Pong and the board games are played ${held}`, async (t) => {
    const page = await open(t, (await serve(t, ["pong"])).link(), phone);
    const touch = await hand(page);
    await button(page, "Play against a bot").tap();
    await touch(await within(page.getByLabel("Move up")));
    await spot(page, blue, tabs.leftLane, tabs.isAtTop);
    await touch(await within(page.getByLabel("Move down")));
    await spot(page, blue, tabs.leftLane, tabs.isAtBottom);
    await photograph(page, "touch-pong");
    await touch();
    await button(page, "Leave").tap();

    await playLocally(page, "Tictactoe");
    await sees(page, "Local game");
    const [grid, middle] = [
      { x: 600, y: 700 },
      { x: 300, y: 380 },
    ];
    await touch(await onScreen(page, grid, middle));
    await touch();
    await spot(page, blue, around(grid, middle));
    await photograph(page, "touch-tictactoe");
    await button(page, "Leave").tap();

    // The finger comes down on a cell, and the wall goes where it lifts.
    await playLocally(page, "Quoridor");
    await sees(page, "Local game");
    const board = { x: 640, y: 750 };
    const corner = { x: 64 + 2.5 * 64, y: 148 + 3.5 * 64 };
    await touch(await onScreen(page, board, { x: 64 + 6 * 64, y: 148 + 2 * 64 }));
    await touch(await onScreen(page, board, { x: corner.x - 20, y: corner.y }));
    await touch();
    await spot(page, blue, around(board, corner));
    await photograph(page, "touch-quoridor");
    await button(page, "Leave").tap();

    await playLocally(page, "Swarm");
    await sees(page, "Watching");
    await photograph(page, "touch-swarm");
  });

  test(`blast and Crazy Eights are played ${held}`, async (t) => {
    const matches = scratch();
    const maze = await serve(t, ["blast", "--bots", "4", "--record", matches]);
    const page = await open(t, maze.link({ name: "Ada" }), phone);
    await sees(page, "Ada (you)");
    const touch = await hand(page);
    const right = await within(page.getByLabel("Right", { exact: true }));
    await touch(right);
    await touch(right, await within(button(page, "Drop a bomb")));
    await recorded(matches, "it runs and drops", ({ seats }) =>
      seats.some(({ held }) => held.join() === "Right,Space"),
    );
    await photograph(page, "touch-blast");
    await touch();

    // With this much time for a turn, only a tap on the stock adds an eighth card.
    await page.goto(
      (await serve(t, ["eights", "--seed", "1", "--bots", "2", "--set", "seconds=120"])).link({
        name: "Ada",
      }),
    );
    await sees(page, "Ada (you)");
    const table = { x: 1000, y: 750 };
    await eventually("the hand is wider", async () => {
      await touch(await onScreen(page, table, { x: 262, y: 375 }));
      await touch();
      const [card] = await tabs.track(page, 0xfcfaf4, around(table, { x: 60, y: 674 }));
      return card;
    });
    await photograph(page, "touch-eights");
  });

  test(`one thumb drives a tank while the other aims and fires, ${held}`, async (t) => {
    const matches = scratch();
    const server = await serve(t, ["tanks", "--seed", "1", "--record", matches]);
    const page = await open(t, server.link({ name: "Ada" }), phone);
    await sees(page, "Waiting for others");
    const touch = await hand(page);
    const right = await within(page.getByLabel("Right", { exact: true }));
    await touch(right);
    await touch(right, await within(page.getByLabel("Aim, fire"), { x: 0.5, y: 0.95 }));
    await recorded(matches, "it drives right, and fires downward", ({ seats: [own] }) => {
      return own?.held.join() === "D,MouseLeft" && own.y > 4 * Math.abs(own.x);
    });
    await photograph(page, "touch-tanks");
    await server.stop();
    await verified(matches);
  });
}
