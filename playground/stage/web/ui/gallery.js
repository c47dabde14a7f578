/** The blocks of playground/stage/gallery.py: tiles with pictures, and the search that filters them. */

/** @import {Scene} from "../session/scene.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Block, Gallery, Shelf, TextBox, Tile} from "../view.js" */
/** @import {Description} from "./dom.js" */
import { search } from "../session/search.js";
import { everyBlock } from "./arrange.js";
import { h } from "./dom.js";
import { button, textBox } from "./elements.js";
import { picture } from "./outlines.js";

/** @typedef {Pick<Stage, "live" | "editor" | "root">} Needs */

/** What was typed over a scene's search. It enters the scene when she moves on, so typing sends no request. @type {WeakMap<Scene, string>} */
const typed = new WeakMap();
/** For a visit's store: the tile that was last pressed, and its view. @type {WeakMap<object, {name: string, page: string, view: object}>} */
const leftBy = new WeakMap();

/** @param {Needs} stage @param {TextBox} spec */
const queryOf = ({ live }, spec) => typed.get(live.scene) ?? String(live.scene.settings[spec.name] ?? "");

/** @param {Needs} stage @param {TextBox} spec @param {string | undefined} query */
function enter({ live, editor }, spec, query = typed.get(live.scene)) {
  typed.delete(live.scene);
  if (query !== undefined) editor.change({ [spec.name]: query || null });
}

/** @param {Needs} stage @param {TextBox} spec @param {string[]} examples */
function searchBox(stage, spec, examples) {
  const ontype = (/** @type {string} */ text) => stage.editor.act(() => typed.set(stage.live.scene, text));
  return textBox(spec.label, queryOf(stage, spec), ontype, {
    role: "searchbox",
    "data-help": spec.help,
    placeholder: `Search: ${examples.join(", ")}…`,
    maxlength: spec.longest,
    enterkeyhint: "search",
    autocapitalize: "off",
    autocomplete: "off",
    onchange: () => enter(stage, spec),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Escape") enter(stage, spec, "");
      if (event.ctrlKey || event.metaKey) event.stopPropagation(); // here, Ctrl Z undoes her typing
    },
  });
}

/**
 * The box, and beside it what was found.
 * @param {Needs} stage @param {TextBox} spec @param {string[]} examples @param {number} count @param {boolean} partly
 */
function searchBar(stage, spec, examples, count, partly) {
  const query = queryOf(stage, spec).trim();
  const counted = `${count} ${count === 1 ? "topic" : "topics"}`;
  let result = query ? `${counted} found.` : `${counted}. Choose a picture to play with it.`;
  if (partly) result = `No topic has all these words. The nearest:`;
  if (!count) result = `No topic matches “${query}”. Check the spelling, or type only the start of a word.`;
  const choose = (/** @type {string} */ words) => {
    enter(stage, spec, words);
    /** @type {HTMLElement} */ (stage.root.querySelector(".search input")).focus();
  };
  const suggestions = examples.map((example) => button(example, () => choose(example)));
  return h(
    "div",
    { class: "search", role: "search" },
    searchBox(stage, spec, examples),
    h("p", { "aria-live": "polite", "data-testid": "found" }, result),
    query && button("Show all", () => choose("")),
    !count && h("p", { class: "line" }, "The topics are those of a unit on linear models. Try:", suggestions),
  );
}

/** A gallery opens again at the tile by which it was left. @param {Needs} stage */
function returnToTile({ live, root }) {
  const left = leftBy.get(live.store);
  if (left?.page !== live.page || left.view === live.view || live.waiting) return;
  leftBy.delete(live.store);
  requestAnimationFrame(() => {
    const tile = root.querySelector(`[data-testid="tile-${left.name}"]`);
    tile?.querySelector("button")?.focus({ preventScroll: true });
    tile?.scrollIntoView({ block: "center" });
  });
}

/** @param {Needs} stage @param {Gallery} spec @param {(blocks: Block[]) => Description[]} render */
export function gallery(stage, { search: box, examples, children }, render) {
  const tiles = everyBlock(children).filter((block) => block.kind === "tile");
  const { found, partly } = search(tiles, box ? queryOf(stage, box) : "");
  const shelves = /** @type {Shelf[]} */ (children)
    .map((each) => ({ ...each, children: found.filter((one) => each.children.includes(one)) }))
    .filter((each) => each.children.length);
  returnToTile(stage);
  return h(
    "div",
    { class: "gallery" },
    box && searchBar(stage, box, examples, found.length, partly),
    // A finger does not always take the focus from the box.
    h("div", { class: "shelves", onpointerdown: () => void (box && enter(stage, box)) }, render(shelves)),
  );
}

/** @param {Shelf} spec @param {Description[]} tiles */
export function shelf({ name, title }, tiles) {
  const props = { class: "shelf", key: name, style: `--tiles:${tiles.length}`, role: "group", "aria-label": title };
  return h("div", props, h("h2", {}, title), tiles);
}

/** @param {Needs} stage @param {Tile} spec @param {Description[]} children */
export function tile({ live }, { name, shapes }, children) {
  const onclick = () => void leftBy.set(live.store, { name, page: live.page, view: live.view });
  return h("div", { class: "tile", key: name, "data-testid": `tile-${name}`, onclick }, picture(shapes), children);
}
