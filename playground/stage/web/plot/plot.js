/** One panel's canvas: it keeps its camera and its caches while views come and go. */

/** @import {Stage} from "../stage.js" */
/** @import {Mark, Panel} from "../view.js" */
import { survey } from "../math/graph.js";
import { tensor } from "../math/tensor.js";
import { download } from "../session/files.js";
import { h, patch } from "../ui/dom.js";
import { plain } from "../ui/words.js";
import { drawAxes, longestTick, margins } from "./axes.js";
import { Camera } from "./camera.js";
import { contentOf } from "./content.js";
import { listen } from "./gestures.js";
import { painterOf } from "./marks.js";
import { Pen } from "./pen.js";

/** @typedef {Pick<Stage, "live" | "editor" | "player" | "drawing" | "screen" | "theme" | "progress" | "visit" | "busy" | "hurried" | "press" | "draw">} Needs */

const EXPORT_PIXELS = 1800;
const USUAL_TICK_LENGTH = 4;

/** @param {HTMLCanvasElement} canvas */
const contextOf = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** A key tells a mark from the others, and lasts from view to view. @param {Mark[]} marks */
function giveKeys(marks) {
  /** @type {Record<string, number>} */
  const seen = {};
  for (const mark of marks) {
    const sort = `${mark.kind} ${mark.kind === "handle" ? mark.name : Boolean(mark.drag)}`;
    seen[sort] = (seen[sort] ?? 0) + 1;
    mark.key = `${sort} ${seen[sort]}`;
  }
}

/** In sizes of the box. A handle that is further out belongs to a run that has diverged. */
const FARTHEST_HANDLE = 50;
/** The keys take hold of a line near this share of the plot's width and height: off the centre, where the examples are. */
const GRIP_NEAR = [0.75, 0.25];
/** A pointer means a line only if that is nearer than any dot or handle by so many pixels. */
const DOTS_HEAD_START = 9;

export class Plot {
  /** @param {Needs} stage @param {Panel} spec */
  constructor(stage, spec) {
    this.stage = stage;
    this.spec = spec;
    this.camera = new Camera();
    this.canvas = document.createElement("canvas");
    this.element = Object.assign(document.createElement("div"), { className: "plot", tabIndex: 0, role: "group" });
    this.element.dataset.testid = `panel-${spec.name}`;
    this.element.setAttribute("aria-describedby", `caption-${spec.name}`);
    this.size = [400, 400];
    /** The characters that the side's ticks have room for. It only grows, so that the plot seldom moves. */
    this.tickLength = 0;
    this.memory = new Map();
    /** Where the pointer hovers, in pixels. @type {number[] | null} */
    this.cursor = null;
    /** The scene's revision when a drag here was let go. Until the next edit, what was held stays where it was put. */
    this.releasedAt = -1;
    /** What the canvas shows, so that an unchanged one is not painted again. */
    this.painted = "";
    this.pen = this.prepare(spec, 0);
    this.observer = new ResizeObserver(() => this.measure() && stage.draw());
    this.observer.observe(this.element);
    listen(this);
  }

  /** @returns whether the size has changed */
  measure() {
    const size = [this.element.clientWidth, this.element.clientHeight];
    if (Math.min(...size) < 60 || String(size) === String(this.size)) return false;
    this.size = size;
    this.tickLength = 0;
    return true;
  }

  /** Move the camera and tell the formulas about it. @param {Panel} spec @param {number} seconds @returns {Pen} */
  prepare(spec, seconds) {
    const { stage, camera } = this;
    if (spec.subject !== this.spec.subject) this.memory.clear();
    this.spec = spec;
    if (!spec.marks[0]?.key) giveKeys(spec.marks);
    // The axes start afresh on another tab, but for data space, which is the same on all.
    const subject = spec.draw ? spec.subject : `${stage.live.shown.settings.tab} ${spec.subject}`;
    if (subject !== camera.subject) this.tickLength = 0;
    camera.turnTo(spec, subject);
    if (!spec.y?.ticks && !stage.screen.compact) this.tickLength ||= USUAL_TICK_LENGTH;
    const [left, top, right, bottom] = margins(spec, this.tickLength, stage.screen);
    const inner = [this.size[0] - left - right, this.size[1] - top - bottom];
    const content = () => stage.live.attempt(() => contentOf(spec, this.marks, stage.live.graph)) ?? [];
    camera.follow({ ...spec, box: this.#box() }, inner, seconds, content, this.#state);
    const longest = longestTick(spec, camera.window(spec, inner), inner[1], stage.screen);
    if (longest > this.tickLength) {
      this.tickLength = longest;
      return this.prepare(spec, 0);
    }
    const context = contextOf(this.canvas);
    const [width, height] = this.size.map((length) => Math.round(length * devicePixelRatio));
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    const pen = new Pen(stage, context, [left, top, ...inner], camera.window(spec, inner), this.memory);
    const { graph } = stage.live;
    graph.set(`window:${spec.name}`, tensor(pen.window));
    graph.set(`pixel:${spec.name}`, tensor([1 / pen.perX, 1 / pen.perY]));
    graph.set(`cursor:${spec.name}`, tensor(this.cursor ? pen.position(this.cursor) : [Number.NaN, Number.NaN]));
    graph.set(`kept:${spec.name}`, this.memory.get("kept"));
    this.pen = pen;
    return pen;
  }

  /** What the camera must know to tell whether it may move. */
  get #state() {
    const { store, fitted } = this.stage.live;
    if (store.gesture.open || !fitted) return "busy";
    return store.revision === this.releasedAt ? "released" : "free";
  }

  /** The box to make room for. On a live page no new box comes after an edit, so its handles and its reach widen the old one. */
  #box() {
    const { stage, spec } = this;
    if (!stage.visit.standalone || spec.draw || spec.follow === "fixed" || !stage.live.trainer.edited.length)
      return spec.box;
    const spots = this.handles.map(({ at }) => stage.live.attempt(() => stage.live.graph.get(at).data) ?? []);
    const far = (spec.reach && stage.live.attempt(() => [stage.live.graph.get(spec.reach ?? []).data])) || [];
    return /** @type {Panel["box"]} */ (
      spec.box.map((edge, i) => {
        const reach = FARTHEST_HANDLE * (spec.box[i | 1] - spec.box[i & 2]);
        const near = spots.map((spot) => spot[i >> 1]).filter((at) => Math.abs(at - edge) < reach);
        return (i % 2 ? Math.max : Math.min)(edge, ...near, ...far.map((spot) => spot[i >> 1]));
      })
    );
  }

  /** The marks on show. @returns {Mark[]} */
  get marks() {
    const hidden = this.spec.key ? this.stage.live.hiddenLayers : [];
    return this.spec.marks.filter(
      ({ show = true, layer }) => !(layer && hidden.includes(layer.name)) && this.stage.live.number(show),
    );
  }

  get handles() {
    return this.marks.filter((mark) => mark.kind === "handle");
  }

  get draggable() {
    return this.marks.filter((mark) => mark.drag);
  }

  /** The pixel at which a mark is held: a handle's middle, or a spot on a line. None if it is out of view. @param {Mark} mark */
  gripOf(mark, pen = this.pen) {
    const near = [pen.left + GRIP_NEAR[0] * pen.width, pen.top + GRIP_NEAR[1] * pen.height];
    const grip = this.stage.live.attempt(() => painterOf(mark).grip?.(pen, mark, near));
    return grip && pen.contains(grip[0], grip[1], 1) ? grip : undefined;
  }

  /** All but the view that decides what the canvas looks like. @param {Pen} pen */
  #look({ window, left, ratio, weight, theme }) {
    return [window, this.size, left, ratio, weight, theme.dark, this.stage.screen.fonts];
  }

  /** @returns whether another frame is needed */
  paint() {
    const { pen, stage, spec } = this;
    const { responses, graph, hiddenLayers } = stage.live;
    const version = graph.version(...survey(spec.marks).formulas);
    const state = [responses, version, hiddenLayers, pen.coarse, this.#look(pen)].join();
    if (state !== this.painted) {
      this.draw(pen);
      this.painted = pen.unfinished ? "" : state;
      const grips = this.draggable.map((mark) => this.#gripButton(mark));
      patch(this.element, h("div", {}, this.canvas, grips).children);
      this.element.ariaLabel = `${plain(stage, spec.title)} plot`;
      // For tests and scripts that need to turn a position into a pixel.
      this.element.dataset.window = String(pen.window);
      this.element.dataset.area = String(pen.area);
    }
    return pen.unfinished || this.camera.goal !== null;
  }

  /** @param {Pen} pen */
  draw(pen) {
    const { context } = pen;
    context.drawImage(this.backdrop(pen), 0, 0, this.size[0], this.size[1]);
    context.save();
    context.beginPath();
    context.rect(pen.left, pen.top, pen.width, pen.height);
    context.clip();
    context.lineJoin = "round";
    const reach = 9 * pen.weight ** 0.7;
    for (const mark of this.handles) {
      const [x, y] = this.gripOf(mark, pen) ?? [];
      if (Number.isFinite(x + y)) pen.labels.push([x - reach, y - reach, 2 * reach, 2 * reach]);
    }
    for (const mark of this.marks) {
      context.save();
      this.stage.live.attempt(() => painterOf(mark).draw(pen, mark));
      context.restore();
    }
    context.restore();
    pen.labels = [];
    pen.sampled.clear();
  }

  /** The paper and the axes, which seldom change, and whose text is slow to draw. @param {Pen} pen @returns {HTMLCanvasElement} */
  backdrop(pen) {
    const { stage, spec, size } = this;
    const key = JSON.stringify([spec.x, spec.y, this.#look(pen)]);
    return pen.remembered("backdrop", key, (/** @type {HTMLCanvasElement | undefined} */ old) => {
      const [width, height] = size.map((length) => Math.round(length * pen.ratio));
      const canvas = Object.assign(old ?? document.createElement("canvas"), { width, height });
      const context = contextOf(canvas);
      context.fillStyle = pen.theme.color("paper");
      context.fillRect(0, 0, width, height);
      context.scale(pen.ratio, pen.ratio);
      drawAxes(new Pen(stage, context, pen.area, pen.window, pen.memory), spec);
      return canvas;
    });
  }

  /** The element that takes the focus and the keys for a mark that can be dragged. @param {Mark} mark */
  #gripButton(mark) {
    const grip = this.gripOf(mark);
    const isHandle = mark.kind === "handle";
    const names = {
      "aria-label": `${isHandle ? mark.name : mark.drag_name}: drag, or use the arrow keys`,
      "data-testid": isHandle && mark.testid,
      "data-mark": mark.key,
      class: isHandle ? "handle" : "handle unseen",
    };
    return (
      grip && h("button", { type: "button", key: mark.key, style: `translate:${grip[0]}px ${grip[1]}px`, ...names })
    );
  }

  /** The mark and item that a pointer means: handles, then dots, then the rest. @param {number[]} at @param {number} reach in pixels */
  hit(at, reach) {
    const found = this.marks
      .filter((mark) => mark.drag || mark.click || mark.examples)
      .map((mark) => {
        const nearest = this.stage.live.attempt(() => painterOf(mark).nearest?.(this.pen, mark, at));
        const [index, away] = nearest ?? [-1, reach + 1];
        const round = mark.kind === "handle" || mark.kind === "dots";
        return { mark, index, rank: away + (round ? 0 : DOTS_HEAD_START), near: away <= (round ? reach : 0.7 * reach) };
      });
    return found.filter((each) => each.near).sort((a, b) => a.rank - b.rank)[0];
  }

  /** @param {number} factor @param {number[]} [about] */
  zoom(factor, about) {
    this.camera.zoom(factor, about);
    this.stage.editor.refresh();
  }

  refit() {
    this.camera.subject = null;
    this.stage.editor.refresh();
  }

  /** Download the panel with its title, large enough for a slide. */
  save() {
    const [width, height] = this.size;
    const [ratio, edge, heading] = [EXPORT_PIXELS / width, 12, 2.1 * this.stage.screen.typeSize(16)];
    const size = { width: (width + 2 * edge) * ratio, height: (height + heading + edge) * ratio };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const context = contextOf(canvas);
    context.fillStyle = this.stage.theme.color("paper");
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(ratio, 0, 0, ratio, edge * ratio, heading * ratio);
    const pen = new Pen(this.stage, context, this.pen.area, this.pen.window, new Map());
    Object.assign(pen, { coarse: false, exporting: true });
    this.draw(pen);
    pen.font(16, "600");
    Object.assign(context, { fillStyle: pen.theme.color("ink"), textAlign: "left" });
    context.fillText(plain(this.stage, this.spec.title), pen.left, -heading / 2, pen.width);
    canvas.toBlob((png) => png && download(`${this.spec.name}.png`, png, png.type));
  }
}
