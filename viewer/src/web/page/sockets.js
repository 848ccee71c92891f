// The WebSocket of SocketConnection.cpp. Each message is one datagram, and like one it may be lost.
import * as heap from "./heap.js";
import { ofTab } from "./kept.js";

const retryMilliseconds = 500;
/** A socket that hears nothing for this long is replaced: a phone may have changed its network. */
const deadMilliseconds = 4000;
const mostUnsentBytes = 16_384;
const mostUnread = 1024;

/** Tells "message" when one has arrived, and "open" for each new connection. */
export const traffic = new EventTarget();

class Socket {
  /** @type {Uint8Array[]} */
  unread = [];
  refusal = "";
  /** @type {WebSocket | undefined} */
  #socket;
  #lastSign = -Infinity;
  /** @type {Uint8Array<ArrayBuffer> | undefined} */
  #waiting;

  /** @param {Uint8Array<ArrayBuffer>} datagram */
  send(datagram) {
    const isClosed = !this.#socket || this.#socket.readyState > WebSocket.OPEN;
    const silence = performance.now() - this.#lastSign;
    if (silence > (isClosed ? retryMilliseconds : deadMilliseconds)) this.#connect();
    if (this.#socket?.readyState !== WebSocket.OPEN) {
      this.#waiting = datagram.slice();
    } else if (this.#socket.bufferedAmount < mostUnsentBytes) {
      this.#socket.send(datagram);
    }
  }

  close() {
    this.#socket?.close();
  }

  #connect() {
    this.close();
    const socket = new WebSocket(new URL("play", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#lastSign = performance.now();
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      if (this.#waiting) socket.send(this.#waiting);
      this.#waiting = undefined;
      traffic.dispatchEvent(new Event("open"));
    });
    socket.addEventListener("message", ({ data }) => {
      this.#lastSign = performance.now();
      if (data instanceof ArrayBuffer && data.byteLength > 0)
        this.unread.push(new Uint8Array(data));
      if (this.unread.length > mostUnread) this.unread.shift();
      traffic.dispatchEvent(new Event("message"));
    });
    socket.addEventListener("close", ({ reason }) => {
      this.refusal = reason;
    });
  }
}

/** @type {Map<number, Socket>} */
const open = new Map();
let lastId = 0;

/**
 * Returns how many bytes it wrote.
 * @param {Uint8Array | undefined} bytes
 * @param {number} into
 * @param {number} room
 */
function hand(bytes, into, room) {
  const part = bytes?.subarray(0, room) ?? [];
  heap.bytes(into, room).set(part);
  return part.length;
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const sockets = {
  open() {
    open.set(++lastId, new Socket());
    return lastId;
  },
  close(id) {
    open.get(id)?.close();
    open.delete(id);
  },
  send: (id, at, size) => open.get(id)?.send(heap.bytes(at, size)),
  receive: (id, into, room) => hand(open.get(id)?.unread.shift(), into, room),
  refusal: (id, into, room) => hand(new TextEncoder().encode(open.get(id)?.refusal), into, room),
  recall(fingerprint, at) {
    const identity = heap.bytes(at, 16);
    const identities = ofTab.get("identities") ?? {};
    identity.set((identities[heap.bytes(fingerprint, 16).join()] ??= [...identity]));
    ofTab.set("identities", identities);
  },
};
