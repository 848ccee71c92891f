// Opens a replay that is dropped, picked or named in the link, and works its timeline.
import { call, on } from "./core.js";
import { find, onClick } from "./dom.js";
import { tap } from "./input.js";
import { arriveAt, attempt, home } from "./places.js";
import { fetchOwn } from "./site.js";

/** The module holds a file several times over as it opens it, in 32 bits of addresses. */
const mostMegabytes = 256;

/**
 * @param {string} name
 * @param {ReadableStream<Uint8Array<ArrayBuffer>> | null} stream
 */
async function bytesOf(name, stream) {
  const pieces = [];
  let size = 0;
  const reader = stream?.getReader();
  for (let piece; (piece = (await reader?.read())?.value);) {
    pieces.push(piece);
    size += piece.length;
    if (size <= mostMegabytes * 2 ** 20) continue;
    await reader?.cancel();
    throw new Error(`${name} is over ${mostMegabytes} MiB. Open it in tickwire-viewer.`);
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** @param {File | undefined} file */
function watchFile(file) {
  if (!file) return;
  void attempt(async () => {
    call("watch", file.name, await bytesOf(file.name, file.stream()), "", false, 0);
    arriveAt(home());
  });
}

/**
 * @param {string} path
 * @param {string | null} tick
 * @param {string} seat
 */
async function watchLinked(path, tick, seat) {
  const link = location.href;
  const url = new URL(path, link);
  if (url.origin !== location.origin) {
    throw new Error("The link names a replay on another site. Download it, and drop it here.");
  }
  if (tick !== null && !/^\d{1,15}$/.test(tick)) {
    throw new Error(`The link's "at" must be the number of a tick, and is "${tick}".`);
  }
  const name = path.slice(path.lastIndexOf("/") + 1);
  const file = await bytesOf(name, (await fetchOwn(url)).body);
  call("watch", name, file, seat, tick !== null, Number(tick));
  if (history.state === null) history.replaceState(null, "", home());
  arriveAt(link);
}

function workTimeline() {
  const slider = find("tick", HTMLInputElement);
  const keys = { back: "ArrowLeft", forward: "ArrowRight", pause: "Space", state: "KeyG" };
  for (const [id, key] of Object.entries({
    ...keys,
    seat: "KeyV",
    slower: "ArrowDown",
    faster: "ArrowUp",
  })) {
    onClick(id, () => {
      tap(key);
    });
  }
  slider.addEventListener("input", () => {
    call("seek", slider.valueAsNumber);
  });

  let rest = 0;
  on("timeline", (timeline) => {
    clearTimeout(rest);
    find("timeline", HTMLElement).hidden = timeline === null;
    if (!timeline) return;
    const { first, last, tick, isPlaying, seat } = timeline;
    Object.assign(slider, { min: first, max: last, value: tick });
    const pause = find("pause", HTMLElement);
    pause.ariaLabel = pause.title = isPlaying ? "Pause" : "Play";
    pause.classList.toggle("playing", isPlaying);
    // The address bar then holds a link to the tick where it rests, as that seat saw it.
    const link = new URL(location.href);
    link.searchParams.set("at", String(tick));
    if (seat === "") link.searchParams.delete("seat");
    else link.searchParams.set("seat", seat);
    if (isPlaying || !link.searchParams.has("replay")) return;
    rest = setTimeout(arriveAt, 300, link.href);
  });
}

export function offerReplays() {
  workTimeline();
  const picker = find("file", HTMLInputElement);
  onClick("pick", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    watchFile(picker.files?.[0]);
    picker.value = "";
  });
  for (const kind of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(kind, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", kind === "dragover");
      if (kind === "drop") watchFile(event.dataTransfer.files[0]);
    });
  }

  const query = new URLSearchParams(location.search);
  const path = query.get("replay");
  if (path === null) return;
  void attempt(() => watchLinked(path, query.get("at"), query.get("seat") ?? ""));
}
