// One looping track.

/** A media element leaves a gap as it loops, so a track up to this long is decoded whole. */
const longestDecoded = 60;

export class Music {
  #file;
  #isTrusted;
  /** Where it should be, in seconds, at a time of the page's clock. */
  #start;
  #pitch = 1;
  #element = new Audio();
  /** @type {GainNode | undefined} */
  #gain;
  /** @type {AudioBufferSourceNode | undefined} */
  #decoded;
  #isOver = false;

  /**
   * @param {Blob} file
   * @param {number} seconds
   * @param {boolean} isTrusted else it is never decoded whole: a file can hold hours more than it
   *   states, and a browser's decoder takes no limit
   */
  constructor(file, seconds, isTrusted) {
    this.#file = file;
    this.#isTrusted = isTrusted;
    this.#start = { seconds, time: performance.now() };
  }

  /**
   * It begins with the first call.
   * @param {AudioContext} output
   * @param {number} volume
   * @param {number} pitch
   */
  voice(output, volume, pitch) {
    if (!this.#gain) {
      this.#gain = new GainNode(output);
      this.#gain.connect(output.destination);
      this.#begin(output, this.#gain).catch(console.warn);
    }
    this.#gain.gain.value = volume;
    this.#pitch = pitch;
    if (this.#decoded) this.#decoded.playbackRate.value = pitch;
    if (this.#element.playbackRate !== pitch) this.#element.playbackRate = pitch;
  }

  stop() {
    this.#isOver = true;
    this.#gain?.disconnect();
    this.#decoded?.stop();
    this.#element.pause();
    URL.revokeObjectURL(this.#element.src);
  }

  /** @param {number} duration */
  #placeIn(duration) {
    const { seconds, time } = this.#start;
    return (seconds + (this.#pitch * (performance.now() - time)) / 1000) % duration;
  }

  /**
   * @param {AudioContext} output
   * @param {GainNode} gain
   */
  async #begin(output, gain) {
    const element = this.#element;
    await new Promise((onloadedmetadata, onerror) => {
      const src = URL.createObjectURL(this.#file);
      Object.assign(element, { onloadedmetadata, onerror, loop: true, preservesPitch: false, src });
      element.load();
    });
    if (this.#isOver) return;
    const isWhole = this.#isTrusted && element.duration <= longestDecoded;
    const buffer = isWhole ? await output.decodeAudioData(await this.#file.arrayBuffer()) : null;
    // It may have been stopped meanwhile.
    // eslint-disable-next-line @typescript-eslint/no-unnecessary-condition
    if (this.#isOver) return;
    if (buffer) {
      this.#decoded = new AudioBufferSourceNode(output, { buffer, loop: true });
      this.#decoded.connect(gain);
      this.#decoded.start(0, this.#placeIn(buffer.duration));
    } else {
      output.createMediaElementSource(element).connect(gain);
      element.currentTime = this.#placeIn(element.duration);
      // Safari lets an element start only within a gesture.
      await element.play().catch(() => {
        const retry = () => void (this.#isOver || element.play());
        addEventListener("pointerup", retry, { once: true });
      });
    }
  }
}
