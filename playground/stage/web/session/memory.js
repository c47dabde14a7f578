/** Where a scene outlives its page: the address, the browser's storage, and the way to the next page. */

/** @import {Scene} from "./draft.js" */
/** @import {Envelope} from "./wire.js" */
import { changed } from "./draft.js";

const DRAFT = "linear-playground:draft";
const KEPT = "linear-playground:kept:";
/** Browsers allow about five million characters in all. */
const KEPT_CHARACTERS = 3_000_000;

/** The last scene of each page, and of each kind of data. @type {Map<string, Scene>} */
const visited = new Map();

/** Storage may be full, or forbidden in an iframe. @template T @param {() => T} use */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

const here = () => location.pathname + location.search;

/** Note the scene, so that a reload or another page finds it. @param {Scene} scene @param {Envelope} envelope */
export function remember(scene, { kind, source, rules }) {
  // Data that someone touched must mean the same under another page's defaults.
  const touched = scene.points || rules.data.some((name) => name in scene.settings);
  const data = touched ? { ...scene, settings: { ...source, ...scene.settings } } : scene;
  visited.set(`page:${scene.page}`, scene).set(`data:${scene.page}`, data).set(`kind:${kind}`, data);
  withStorage(() => sessionStorage.setItem(DRAFT, JSON.stringify({ address: here(), scene })));
}

/** Hand a whole scene to the page that is about to open. @param {Scene} scene */
export function sendAhead(scene) {
  visited.set("ahead", scene);
}

/** Write the address in place, so that Back leaves the page rather than replaying edits. @param {string} query */
export function writeAddress(query) {
  const theirs = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  const search = `?${query}${theirs.length ? `&${new URLSearchParams(theirs)}` : ""}`;
  if (search === location.search) return;
  history.replaceState(history.state, "", search);
  // Streamlit Community Cloud shows an app in a frame, and copies its query from this message.
  if (location.pathname.startsWith("/~/+/")) {
    parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, location.origin);
  }
}

/** Store points that the address only names. @param {string} name @param {Scene} scene @returns whether it worked */
export function keep(name, scene) {
  return withStorage(() => {
    if (localStorage.getItem(KEPT + name)) return true;
    const text = JSON.stringify(scene.points);
    let room = KEPT_CHARACTERS - text.length;
    const older = JSON.parse(localStorage.getItem(KEPT) ?? "[]").filter((/** @type {string} */ old) => {
      room -= localStorage.getItem(KEPT + old)?.length ?? 0;
      if (room < 0) localStorage.removeItem(KEPT + old);
      return room >= 0;
    });
    localStorage.setItem(KEPT, JSON.stringify([name, ...older]));
    localStorage.setItem(KEPT + name, text);
    return true;
  });
}

/** The scene to open with, if it is not the one that Python read from the address. @param {Envelope} envelope @returns {Scene | null} */
export function recall({ scene, typed, kind, rules }) {
  const ahead = visited.get("ahead");
  visited.delete("ahead");
  if (ahead?.page === scene.page) return ahead;
  if (typed) {
    const draft = withStorage(() => JSON.parse(sessionStorage.getItem(DRAFT) ?? ""));
    const own = !visited.size && performance.getEntriesByType("navigation").some(wasReload);
    if (own && draft?.address === here() && draft.scene.page === scene.page) return draft.scene;
    const name = new URLSearchParams(location.search).get("kept");
    const points = withStorage(() => JSON.parse(localStorage.getItem(KEPT + name) ?? ""));
    return points && { ...scene, points };
  }
  const before = visited.get(`page:${scene.page}`);
  const source = visited.get(`kind:${kind}`);
  if (!source) return before ?? null;
  /** @param {Scene} from */
  const dataOf = (from) => Object.fromEntries(rules.data.map((name) => [name, from.settings[name] ?? null]));
  const had = visited.get(`data:${scene.page}`);
  const same = had?.points === source.points && JSON.stringify(dataOf(had)) === JSON.stringify(dataOf(source));
  return same && before ? before : { ...changed(before ?? scene, dataOf(source), rules), points: source.points };
}

/** @param {PerformanceEntry} entry */
const wasReload = (entry) => /** @type {PerformanceNavigationTiming} */ (entry).type !== "navigate";
