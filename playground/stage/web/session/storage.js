/** The browser's storage, which may be full or turned off. docs/formats.md lists what it holds. */

/** @import {Remembered} from "./pages.js" */
/** @import {Points, Scene} from "./scene.js" */
/** @import {History, Step} from "./store.js" */
import { everySetOf } from "./pins.js";

/**
 * @typedef {object} Draft The scene on show in this browser tab.
 * @property {Scene} scene
 * @property {string} address
 * @property {string} [entry] Names its entry in the browser's Back list.
 * @property {string[]} [earlier] Other addresses that lead to it, since it was edited with the server away.
 * @property {string} [editedAt] The address at the last edit. A reload that overtakes its rewriting leads there.
 * @typedef {{points: Points, editedAt: string}} Drawing
 * @typedef {"tour" | "played" | "lessons" | "sequence-notation" | `homework:${string}`} Note
 * @typedef {History & Remembered} Past All else that a visit remembers.
 */

const DRAFT = "linear-playground:draft";
const PAST = "linear-playground:history";
const PAST_POINTS = "linear-playground:points:";
const PAST_TEXTS = "linear-playground:texts";
/** A longer setting, such as a whole sequence, is stored once however many scenes have it. */
const LONGEST_INLINE = 1000;
const DRAWING = "linear-playground:drawing:";
const NOTE = "linear-playground:";
const KEPT = "linear-playground:kept:";
/** Browsers allow about five million characters in each of their two storages. */
const MOST_CHARACTERS = 3_000_000;
const MOST_KEPT = 200;

/** @type {WeakMap<Points, {name: string, size: number}>} */
const summaries = new WeakMap();

/** A name that follows from the points' content, and the length of their JSON. @param {Points} points */
export function summaryOf(points) {
  let summary = summaries.get(points);
  if (!summary) {
    const text = JSON.stringify(points);
    let [low, high] = [0x811c9dc5, text.length];
    for (let i = 0; i < text.length; i++) {
      low = Math.imul(low ^ text.charCodeAt(i), 0x01000193);
      high = Math.imul(high ^ (high >>> 15) ^ low, 0x2c1b3c6d);
    }
    summary = { name: [low, high].map((half) => (half >>> 0).toString(36)).join("-"), size: text.length };
    summaries.set(points, summary);
  }
  return summary;
}

export class BrowserStorage {
  /** @param {{sessionStorage: Storage, localStorage: Storage, name: string}} browser even reading a storage may throw */
  constructor(browser) {
    this.browser = browser;
  }

  /** @returns {Draft | null} */
  loadDraft() {
    return this.#read("sessionStorage", DRAFT);
  }

  /** An older draft is removed even if this one does not fit, so that it cannot come back. @param {Draft} draft @returns whether it worked */
  saveDraft(draft) {
    this.#use("sessionStorage", (area) => area.removeItem(DRAFT));
    return this.#write("sessionStorage", DRAFT, draft);
  }

  /**
   * The window's name outlasts a reload even with storage off. The next site can read it, so it holds no loaded data.
   * @param {Drawing | null} drawing
   */
  saveInName(drawing) {
    this.browser.name = drawing && !drawing.points.private ? DRAWING + JSON.stringify(drawing) : "";
  }

  /** @returns {Drawing | null} */
  loadFromName() {
    const { name = "" } = this.browser;
    return name.startsWith(DRAWING) ? JSON.parse(name.slice(DRAWING.length)) : null;
  }

  /** @returns {Past | null} */
  loadPast() {
    /** @type {Record<string, Points | null>} */
    const sets = {};
    const texts = this.#read("sessionStorage", PAST_TEXTS);
    return this.#read("sessionStorage", PAST, (key, value) => {
      if (value?.storedText !== undefined) return texts[value.storedText];
      if (key !== "points" || typeof value !== "string") return value;
      sets[value] ??= this.#read("sessionStorage", PAST_POINTS + value);
      if (!sets[value]) throw new Error("A set of points is missing.");
      return sets[value];
    });
  }

  /**
   * Store as much as fits, and each set of points once. Points that are off the screen come first, then the
   * newest steps. @param {Past} whole @returns {Scene[]} the scenes of the first group that did not fit
   */
  savePast({ past, future, replaced, scenes, newest, groups = {} }) {
    const first = [
      ...(replaced ? [replaced] : []),
      ...Object.values(newest).map(({ scene }) => scene),
      ...past
        .filter(({ loses }) => loses)
        .map(({ before }) => before)
        .reverse(),
    ];
    const steps = [...future, ...past].reverse().flatMap(({ before, after }) => [before, after]);
    const ofGroups = Object.values(groups).map(({ scene }) => scene);
    const stored = this.#storeSets([...first, ...Object.values(scenes), ...ofGroups, ...steps]);
    const fits = (/** @type {Scene} */ scene) =>
      everySetOf(scene).every((points) => stored.has(summaryOf(points).name));
    /** @param {Step[]} all */
    const fitting = (all) =>
      all
        .filter(({ before }) => fits(before))
        .map((step) => (fits(step.after) ? step : { ...step, after: step.before }));
    /** @type {Past} */
    const part = {
      past: fitting(past),
      future: future.filter(({ before, after }) => fits(before) && fits(after)),
      replaced: replaced && fits(replaced) ? replaced : null,
      scenes: Object.fromEntries(Object.entries(scenes).filter(([, scene]) => fits(scene))),
      newest: Object.fromEntries(Object.entries(newest).filter(([, { scene }]) => fits(scene))),
      groups: Object.fromEntries(Object.entries(groups).filter(([, { scene }]) => fits(scene))),
    };
    /** @type {string[]} */
    const texts = [];
    /** @param {string} key @param {any} value */
    const named = (key, value) => {
      if (key === "points" && value) return summaryOf(value).name;
      if (typeof value !== "string" || value.length <= LONGEST_INLINE) return value;
      return { storedText: texts.includes(value) ? texts.indexOf(value) : texts.push(value) - 1 };
    };
    // A history whose texts are missing is not read, so they are removed first and written last.
    this.#use("sessionStorage", (area) => area.removeItem(PAST_TEXTS));
    const isStored =
      this.#write("sessionStorage", PAST, part, named) &&
      (!texts.length || this.#write("sessionStorage", PAST_TEXTS, texts));
    return isStored ? first.filter((scene) => !fits(scene)) : first;
  }

  /** A small note that outlasts the visit, or null. @param {Note} name */
  recall(name) {
    return this.#read("localStorage", NOTE + name);
  }

  /** @param {Note} name @param {unknown} note @returns whether it worked */
  remember(name, note) {
    return this.#write("localStorage", NOTE + name, note);
  }

  /** The points that an address names with `kept=`. @param {string} name @returns {Points | null} */
  loadKept(name) {
    return this.#read("localStorage", KEPT + name);
  }

  /**
   * Store points for an address to name. To make room, copies from before an edit go first, then the oldest.
   * @param {Points} points @param {Points | null} edited the points that these are an edit of @returns whether it worked
   */
  keep(points, edited) {
    const { name, size } = summaryOf(points);
    /** @type {string[]} */
    const listed = this.#read("localStorage", KEPT) ?? [];
    const outdated = edited && summaryOf(edited).name;
    const others = listed
      .filter((each) => each !== name)
      .sort((a, b) => Number(a === outdated) - Number(b === outdated));
    /** @param {string} each */
    const sizeOf = (each) => this.#use("localStorage", (area) => area.getItem(KEPT + each)?.length) ?? 0;
    let room = MOST_CHARACTERS - others.reduce((sum, each) => sum + sizeOf(each), size);
    const store = () =>
      (sizeOf(name) > 0 || this.#write("localStorage", KEPT + name, points)) &&
      this.#write("localStorage", KEPT, [name, ...others]);
    /** @type {[string, Points | null][]} */
    const removed = [];
    while (room < 0 || others.length >= MOST_KEPT || !store()) {
      const last = others.pop();
      if (!last) {
        for (const [each, old] of removed) this.#write("localStorage", KEPT + each, old); // their room was of no use
        return false;
      }
      room += sizeOf(last);
      removed.push([last, this.loadKept(last)]);
      this.#use("localStorage", (area) => area.removeItem(KEPT + last));
    }
    return true;
  }

  /** Store the scenes' points in this order until the room is used, and remove all others. @param {Scene[]} scenes @returns the names stored */
  #storeSets(scenes) {
    /** @type {Map<string, Points>} */
    const wanted = new Map();
    let room = MOST_CHARACTERS;
    for (const points of scenes.flatMap(everySetOf)) {
      const { name, size } = summaryOf(points);
      if (wanted.has(name) || size > room) continue;
      wanted.set(name, points);
      room -= size;
    }
    const keys = this.#use("sessionStorage", (area) =>
      Array.from({ length: area.length }, (_, i) => area.key(i) ?? ""),
    );
    const present = new Set(
      keys?.filter((key) => key.startsWith(PAST_POINTS)).map((key) => key.slice(PAST_POINTS.length)),
    );
    /** @param {string} name */
    const remove = (name) => {
      this.#use("sessionStorage", (area) => area.removeItem(PAST_POINTS + name));
      return present.delete(name);
    };
    for (const name of present) if (!wanted.has(name)) remove(name);
    const later = [...wanted.keys()];
    for (const [name, points] of wanted) {
      later.shift();
      // If the browser allows less than usual, the sets that matter least make way.
      while (!present.has(name)) {
        if (this.#write("sessionStorage", PAST_POINTS + name, points)) present.add(name);
        else if (!remove(later.findLast((each) => present.has(each)) ?? "")) return present;
      }
    }
    return present;
  }

  /** @param {"sessionStorage" | "localStorage"} area @param {string} key @param {(key: string, value: any) => any} [reviver] */
  #read(area, key, reviver) {
    return this.#use(area, (storage) => JSON.parse(storage.getItem(key) ?? "null", reviver));
  }

  /** @param {"sessionStorage" | "localStorage"} area @param {string} key @param {unknown} value @param {(key: string, value: any) => any} [replacer] */
  #write(area, key, value, replacer) {
    return this.#use(area, (storage) => storage.setItem(key, JSON.stringify(value, replacer))) !== null;
  }

  /** Null if the browser refuses. @template T @param {"sessionStorage" | "localStorage"} area @param {(storage: Storage) => T} use */
  #use(area, use) {
    try {
      return use(this.browser[area]);
    } catch {
      return null;
    }
  }
}
