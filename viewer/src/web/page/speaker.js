// The sounds of WebDevice.cpp.
import { on } from "./core.js";
import * as heap from "./heap.js";
import { Music } from "./music.js";

const mostVoices = 16;

/** @type {Map<number, AudioBuffer>} */
const clips = new Map();
/** @type {Set<AudioBufferSourceNode>} */
const voices = new Set();
/** @type {Map<number, Music>} */
const music = new Map();
/** @type {AudioContext | undefined} */
let output;
let isMuted = false;
/** A replay is a stranger's file. All other music is from whoever served this script. */
let isInReplay = false;
on("timeline", (timeline) => (isInReplay = timeline !== null));

// A browser lets a page sound only after its user has done something.
for (const gesture of ["keydown", "pointerup"]) {
  const wake = () => void (output ??= new AudioContext()).resume();
  addEventListener(gesture, wake, { capture: true });
}

on("muted", (muted) => {
  isMuted = muted;
  if (muted) for (const voice of voices) voice.stop();
});

/** @type {Record<string, (...numbers: number[]) => unknown>} */
export const speaker = {
  load(id, at, count, sampleRate) {
    const clip = new AudioBuffer({ length: Math.max(count, 1), sampleRate });
    const samples = Float32Array.from(heap.view(Int16Array, at, count), (sample) => sample / 32768);
    clip.copyToChannel(samples, 0);
    clips.set(id, clip);
  },
  release: (id) => clips.delete(id),
  play(id, pan, gain, playbackRate) {
    // Sounds that were queued for a sleeping output would all come at once when it woke.
    if (isMuted || output?.state !== "running") return;
    const [oldest] = voices;
    if (oldest && voices.size === mostVoices) {
      oldest.stop();
      voices.delete(oldest);
    }
    const voice = new AudioBufferSourceNode(output, {
      buffer: clips.get(id) ?? null,
      playbackRate,
    });
    voice
      .connect(new GainNode(output, { gain }))
      .connect(new StereoPannerNode(output, { pan }))
      .connect(output.destination);
    voice.addEventListener("ended", () => voices.delete(voice));
    voices.add(voice);
    voice.start();
  },
  startMusic: (id, at, size, seconds) =>
    music.set(id, new Music(new Blob([heap.bytes(at, size)]), seconds, !isInReplay)),
  voiceMusic(id, volume, pitch) {
    if (output?.state === "running") music.get(id)?.voice(output, isMuted ? 0 : volume, pitch);
  },
  stopMusic(id) {
    music.get(id)?.stop();
    music.delete(id);
  },
};
