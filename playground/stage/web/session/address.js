/** Writes the scene into the address, in the form that playground/scene/link.py reads. */

/** @import {Host} from "../host.js" */
/** @import {Points, Scene} from "./scene.js" */
/** @import {BrowserStorage} from "./storage.js" */
import { pinsOf } from "./pins.js";
import { changed, isEditOf } from "./scene.js";
import { summaryOf } from "./storage.js";
import { base64Of } from "./wire.js";

/** Safari throws after 100 writes in 30 s. A burst of 20, and then two a second, stays under that. */
const BURST = 20;
const MS_PER_WRITE = 500;
/** The writes of a burst that are kept for points which have no other copy. */
const RESERVE = 3;
/** The settings whose spaces are written as ~, because a space in an address may have been typed as a +. */
const FORMULAS = ["expr", "typed"];

/** @param {unknown} value @returns {string} */
const textOf = (value) =>
  Array.isArray(value)
    ? value.map(textOf).join(",")
    : encodeURIComponent(String(typeof value === "boolean" ? Number(value) : value).replace(/\p{Surrogate}/gu, "?"));

/** @type {WeakMap<object, string>} */
const packings = new WeakMap();

/** JSON, deflated with zlib, in URL-safe base64. @param {object} value */
async function pack(value) {
  if (!packings.has(value)) {
    const deflated = new Blob([JSON.stringify(value)]).stream().pipeThrough(new CompressionStream("deflate"));
    const base64 = base64Of(await new Response(deflated).arrayBuffer());
    packings.set(value, base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  }
  return packings.get(value);
}

/**
 * A scene's query. If its points are private or too many, the query only names them: they are `kept` apart.
 * Pins with such points are left out. The entry in the Back list still has them.
 * @param {Scene} scene @param {number} longest characters
 */
export async function linkTo(scene, longest) {
  const [link, pins] = [await linkWithoutPins(changed(scene, { pins: null }), longest), pinsOf(scene)];
  if (!pins.length || pins.some(({ points }) => points && (points.private || points.t.length > longest))) return link;
  const query = `${link.query}&pins=${await pack(pins)}`;
  return query.length <= longest ? { ...link, query } : link;
}

/** @param {Scene} scene @param {number} longest */
async function linkWithoutPins({ version = 1, settings, points }, longest) {
  const query = Object.entries({ v: version, ...settings })
    .map(([name, value]) => `${name}=${FORMULAS.includes(name) ? textOf(value).replaceAll("%20", "~") : textOf(value)}`)
    .join("&");
  if (!points) return { query, kept: null };
  // A point takes more than a character even at best, so packing more would be wasted work.
  const whole = !points.private && points.t.length < longest && `${query}&pts=${await pack(points)}`;
  if (whole && whole.length <= longest) return { query: whole, kept: null };
  return { query: `${query}&kept=${summaryOf(points).name}`, kept: points };
}

/**
 * @typedef {object} Entry What to write to an entry of the browser's Back list.
 * @property {{entry: string, scene: Scene}} state It outlasts a reload, even with storage turned off.
 * @property {Scene | null} link The scene for the address to spell out; null leaves the address as it is.
 * @property {() => boolean} isCurrent Whether the person is still at that entry.
 */

export class AddressWriter {
  /** @param {Pick<Host, "replaceEntry" | "framed">} host @param {BrowserStorage} storage @param {number} longest characters of a query */
  constructor(host, storage, longest) {
    this.host = host;
    this.storage = storage;
    this.longest = longest;
    /** A page around the frame may repeat each write, and Safari counts the two together. */
    this.msPerWrite = host.framed ? 2 * MS_PER_WRITE : MS_PER_WRITE;
    /** @type {Entry | null} */
    this.next = null;
    this.writing = false;
    /** The state that was given last. A write that began earlier must not undo it. @type {Entry["state"] | null} */
    this.newest = null;
    /** When the allowance of writes will be whole again. */
    this.restedAt = 0;
    /** The points that were last kept apart. @type {Points | null} */
    this.kept = null;
    /** Whether the address names points that the browser would not store. */
    this.unstored = false;
    /** Whether a reload may be under way. It would drop the entry's state if the address changed before its end. */
    this.isLeaving = false;
    this.onwritten = () => {};
  }

  /** Write as soon as is allowed. A newer entry takes the place of one that still waits. @param {Entry} entry */
  async write(entry) {
    this.next = entry;
    this.newest = entry.state;
    if (this.writing) return;
    this.writing = true;
    try {
      while (this.next) await this.#writeNext();
    } finally {
      this.writing = false;
      this.onwritten();
    }
  }

  /** Write an entry's state alone, if a write is allowed now. With nothing to pack, it is done at once. @param {Entry["state"]} state */
  writeState(state) {
    this.newest = state;
    if (this.#wait <= RESERVE * MS_PER_WRITE) this.#replace(state, null);
  }

  /** Make the points that the address names the newest in storage. Other browser tabs may have pushed them out. */
  keepAgain() {
    if (this.kept) this.unstored = !this.storage.keep(this.kept, null);
  }

  /** Milliseconds until the address may be written. */
  get #wait() {
    return this.restedAt - Date.now() - (BURST - RESERVE) * MS_PER_WRITE;
  }

  async #writeNext() {
    const wait = this.#wait;
    if (wait > 0) await new Promise((done) => setTimeout(done, Math.min(wait, this.msPerWrite)));
    const { state, link, isCurrent } = /** @type {Entry} */ (this.next);
    this.next = null;
    const { query, kept } = link ? await linkTo(link, this.longest) : { query: null, kept: null };
    if (!isCurrent()) return;
    if (!kept) this.unstored = false;
    else if (kept !== this.kept || this.unstored) {
      this.unstored = !this.storage.keep(kept, isEditOf(this.kept, kept) ? this.kept : null);
    }
    this.kept = kept;
    this.#replace(this.newest?.entry === state.entry ? this.newest : state, this.isLeaving ? null : query);
  }

  /** @param {Entry["state"]} state @param {string | null} query */
  #replace(state, query) {
    this.restedAt = Math.max(this.restedAt, Date.now()) + this.msPerWrite;
    this.host.replaceEntry(state, query);
  }
}
