// What this page is served by: a game's server, or a host of static files.
import { traffic } from "./sockets.js";

/**
 * @typedef {object} Site
 * @property {string} build changes with any file of the page
 * @property {string} [game] only a server has one
 * @property {boolean} [hasPassword]
 */

/**
 * Throws a line to show.
 * @param {string | URL} file
 */
export async function fetchOwn(file) {
  const name = decodeURIComponent(new URL(file, location.href).pathname);
  const response = await fetch(file, { mode: "same-origin" }).catch(() => {
    throw new Error(`Could not load ${name} from this site. Check your connection, and reload.`);
  });
  if (!response.ok) throw new Error(`Could not load ${name}: this site says ${response.status}.`);
  return response;
}

export async function fetchSite() {
  /** @type {unknown} */
  const site = await (await fetchOwn("site.json")).json();
  return /** @type {Site} */ (site);
}

/**
 * Each new connection may be to an upgraded server, whose page is then loaded.
 * @param {Site} site
 */
export function followUpgrades({ build, game }) {
  traffic.addEventListener("open", () => {
    fetchSite().then((now) => {
      if (now.build !== build || now.game !== game) location.reload();
    }, console.warn);
  });
}
