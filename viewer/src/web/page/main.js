// Joins the parts of the page. The game, its protocol and its drawing are all in game.wasm.
import { call, load } from "./core.js";
import { find } from "./dom.js";
import { listenOn } from "./input.js";
import { offerInvitations } from "./invite.js";
import { ofBrowser } from "./kept.js";
import { offerLocalPlay } from "./local.js";
import { runOn } from "./loop.js";
import { offerServer } from "./online.js";
import { attempt, switchViews } from "./places.js";
import { offerReplays } from "./replays.js";
import { surround } from "./scene.js";
import { fetchOwn, fetchSite, followUpgrades } from "./site.js";
import { sockets } from "./sockets.js";
import { speaker } from "./speaker.js";
import { surfaceOn } from "./surface.js";
import { offerTouch } from "./touch.js";
import { offerTyping } from "./typing.js";

/** Throws a line to show. */
export async function start() {
  const canvas = find("picture", HTMLCanvasElement);
  const devices = { surface: surfaceOn(canvas), speaker, sockets };
  const code = fetchOwn("game.wasm").then((response) => response.arrayBuffer());
  const [site] = await Promise.all([fetchSite(), code.then((bytes) => load(bytes, devices))]);

  switchViews(canvas);
  runOn(canvas);
  surround(canvas);
  offerTouch();
  offerTyping(canvas);
  offerLocalPlay(site.game);
  document.body.dataset.view = "menu";
  call("start", ofBrowser.get("muted") ?? false);
  listenOn(canvas);
  offerReplays();
  if (site.game === undefined) return;

  followUpgrades(site);
  offerInvitations();
  await attempt(() => {
    offerServer(site);
  });
}
