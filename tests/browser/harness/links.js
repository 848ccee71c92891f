// What lies between a browser and a server: a slow link, or a host of static files.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** @import {TestContext} from "node:test" */
/** @import {AddressInfo, Server, Socket} from "node:net" */

/**
 * @param {TestContext} t
 * @param {Server} server
 */
async function listen(t, server) {
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  t.after(() => server.close());
  return /** @type {AddressInfo} */ (server.address()).port;
}

/**
 * Passes TCP on to a port, with a delay each way, and a round trip to connect. It has no slow start.
 * @param {TestContext} t
 * @param {number} port
 * @param {number} roundTrip in milliseconds
 * @param {number} [bitsPerSecond] toward the browser, for all connections together
 */
export async function slowLink(t, port, roundTrip, bitsPerSecond = Infinity) {
  /** @type {Set<Socket>} */
  const sockets = new Set();
  const link = {
    port: 0,
    bytesDown: 0,
    cut: () => sockets.forEach((socket) => socket.destroy()),
  };
  let busyUntil = 0;
  /** @param {number} bytes */
  function timeDown(bytes) {
    link.bytesDown += bytes;
    busyUntil = Math.max(busyUntil, performance.now()) + (8000 * bytes) / bitsPerSecond;
    return busyUntil - performance.now();
  }
  /**
   * @param {Socket} from
   * @param {Socket} to
   * @param {(bytes: number) => number} timeToSend
   */
  function carry(from, to, timeToSend) {
    /** @type {Promise<unknown>} */
    let last = sleep(1.5 * roundTrip);
    /** @type {(bytes: number, deliver: () => unknown) => void} */
    const later = (bytes, deliver) => {
      last = Promise.all([last, sleep(timeToSend(bytes) + roundTrip / 2)]).then(deliver);
    };
    sockets.add(from.setNoDelay().unref());
    from.on("data", (bytes) => later(bytes.length, () => to.write(bytes)));
    from.on("close", () => later(0, () => to.destroySoon()));
    from.on("error", () => from.destroy());
  }
  const proxy = createServer((browser) => {
    const server = connect(port, "127.0.0.1");
    carry(browser, server, () => 0);
    carry(server, browser, timeDown);
  });
  link.port = await listen(t, proxy);
  return link;
}

/**
 * Serves a folder as a plain web host would, under a path, and returns that URL.
 * @param {TestContext} t
 * @param {string} folder
 */
export async function staticHost(t, folder) {
  const types = new Map([
    [".html", "text/html"],
    [".js", "text/javascript"],
    [".css", "text/css"],
    [".svg", "image/svg+xml"],
  ]);
  const host = createHttpServer((request, response) => {
    const path = new URL(request.url ?? "", "http://host").pathname.replace("/games/", "");
    const name = decodeURIComponent(path) || "index.html";
    response.setHeader("Content-Type", types.get(extname(name)) ?? "application/octet-stream");
    readFile(join(folder, name)).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  return `http://127.0.0.1:${await listen(t, host)}/games/`;
}
