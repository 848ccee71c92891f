// Snapshot bytes and times: @colyseus/schema 5 on the very frames that tickwire-bench sends.
// Usage: snapshots.js BIN_DIR [SCENE]... It prints rows for scripts/bench.
//
// Schema is spared what it can be. It is told which fields changed, it pays nothing for loss, and
// each figure is the best of two layouts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { Decoder, Encoder, schema, t } from "schema5";

/** Each with the least that schema's bytes over Tickwire's should be. */
const scenes = {
  bounce: 7618 / 300, gravity: 7618 / 500, steer: 7618 / 2500,
  bounceChurn: 2, gravityChurn: 2, steerChurn: 2, tanks: 2,
};
const [bin, ...chosen] = process.argv.slice(2);
const joiningTicks = 100;
const runs = 3;
Encoder.BUFFER_SIZE = 1 << 20;

// A draw item's words after its index, each with its narrowest type if it need be sent. Lengths and angles are in
// sixteenths.
const types = {
  generation: null, x: "int16", y: "int16", width: "uint16", height: "uint16", angle: "int16",
  shape: "uint8", color: "uint32", texture: "uint8", text: "string", frame: "uint8", flip: "uint8",
  pivotX: "int16", pivotY: "int16", space: "uint8", layer: "uint8", jumps: "uint8", audience: null,
};
const inSixteenths = new Set(["x", "y", "width", "height", "angle", "pivotX", "pivotY"]);
const lookFields = Object.keys(types).filter((name) => types[name] && name !== "x" && name !== "y");
const structOf = (names, title) =>
  schema(Object.fromEntries(names.map((name) => [name, t[types[name]]()])), title);

/** Each frame as a map from index to item. SnapshotBench.cpp describes the file. */
function* framesOf(path) {
  const file = readFileSync(path);
  let at = 0;
  const word = () => file.readInt32LE((at += 4) - 4);
  while (at < file.length) {
    const items = new Map();
    for (let left = word(); left > 0; --left) {
      const item = { index: word() };
      for (const name in types) item[name] = inSixteenths.has(name) ? Math.round(word() / 4096) : word();
      const textBytes = word();
      item.text = file.toString("utf8", at, (at += textBytes));
      items.set(item.index, item);
    }
    yield items;
  }
}

/** What a game would do to its state in each tick. New items leave out the fields that are zero. */
function changesOf(path) {
  let before = new Map();
  const ticks = Array.from(framesOf(path), (items) => {
    const changes = { gone: [], born: [], moved: [], edited: [] };
    for (const index of before.keys()) if (!items.has(index)) changes.gone.push(index);
    for (const [index, item] of items) {
      const old = before.get(index);
      const isBorn = old?.generation !== item.generation;
      const looks = lookFields.filter((name) => (isBorn ? item[name] : item[name] !== old[name]));
      if (isBorn) changes.born.push([index, Object.fromEntries(looks.map((name) => [name, item[name]]))]);
      else changes.edited.push(...looks.map((name) => [index, name, item[name]]));
      if (isBorn || old.x !== item.x || old.y !== item.y) changes.moved.push(index, item.x, item.y);
    }
    before = items;
    return { ...changes, moved: Int32Array.from(changes.moved) };
  });
  return { ticks, last: before };
}

const Sprite = structOf(["x", "y", ...lookFields], "Sprite");
const Look = structOf(lookFields, "Look");

const layouts = [
  // As the documentation has it: a map of structures.
  {
    Item: Sprite,
    State: schema({ items: t.map(Sprite) }, "Plain"),
    move(state, item, index, x, y) {
      item.x = x;
      item.y = y;
    },
    placeOf: (state, index) => [state.items.get(`${index}`).x, state.items.get(`${index}`).y],
  },
  // Both coordinates in one word of an array.
  {
    Item: Look,
    State: schema({ items: t.map(Look), places: t.array("uint32") }, "Packed"),
    move({ places }, item, index, x, y) {
      while (places.length < index) places.push(0);
      const place = ((x << 16) | (y & 0xffff)) >>> 0;
      if (index === places.length) places.push(place);
      else places[index] = place;
    },
    placeOf: ({ places }, index) => [places[index] >> 16, (places[index] << 16) >> 16],
  },
];

/** The mean CPU time of `work` for the ticks after joining, in microseconds. */
function timeTicks(ticks, work) {
  ticks.slice(0, joiningTicks).forEach(work);
  const timed = ticks.slice(joiningTicks);
  const start = process.cpuUsage();
  timed.forEach(work);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / timed.length;
}

function measure({ Item, State, move, placeOf }, { ticks, last }) {
  const state = new State();
  const encoder = new Encoder(state);
  const items = [];
  const patches = [];
  const encode = timeTicks(ticks, ({ gone, born, moved, edited }) => {
    for (const index of gone) state.items.delete(`${index}`);
    for (const [index, look] of born) state.items.set(`${index}`, (items[index] = new Item(look)));
    for (const [index, name, value] of edited) items[index][name] = value;
    for (let i = 0; i < moved.length; i += 3) move(state, items[moved[i]], moved[i], moved[i + 1], moved[i + 2]);
    patches.push(Buffer.from(encoder.encode()));
    encoder.discardChanges();
  });
  const decoder = new Decoder(new State());
  const decode = timeTicks(patches, (patch) => decoder.decode(patch));

  assert.equal(decoder.state.items.size, last.size);
  for (const [index, { x, y }] of last) assert.deepEqual(placeOf(decoder.state, index), [x | 0, y | 0]);
  const sent = patches.slice(joiningTicks);
  return { bytes: sent.reduce((sum, patch) => sum + patch.length, 0) / sent.length, encode, decode };
}

function tickwire(scene, env = {}) {
  const flags = [`--benchmark_filter=^snapshots/${scene}/`, "--benchmark_format=json"];
  const report = execFileSync(join(bin, "tickwire-bench"), flags, { env, stdio: "pipe" });
  const [{ bytes, encode_ns, decode_ns }] = JSON.parse(report).benchmarks;
  return { bytes, encode: encode_ns / 1000, decode: decode_ns / 1000 };
}

function compare(scene, framesPath) {
  tickwire(scene, { TICKWIRE_BENCH_FRAMES: framesPath });
  const changes = changesOf(framesPath);
  const [peer, ours] = [[], []];
  for (let run = 0; run < runs; ++run) {
    peer.push(...layouts.map((layout) => measure(layout, changes)));
    ours.push(tickwire(scene));
  }
  for (const [figure, unit, target] of [["bytes", "B", scenes[scene]], ["encode", "us", 5], ["decode", "us", 5]]) {
    const best = (all) => Math.min(...all.map((each) => each[figure]));
    console.log([`${scene}: ${figure} a tick`, "@colyseus/schema 5", unit, best(ours), best(peer), target].join("\t"));
  }
}

const scratch = mkdtempSync(join(tmpdir(), "tickwire-bench-"));
try {
  for (const scene of chosen.length > 0 ? chosen : Object.keys(scenes)) compare(scene, join(scratch, "frames"));
} finally {
  rmSync(scratch, { recursive: true });
}
