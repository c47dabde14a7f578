/** What a mark is drawn with: a canvas, the way from a panel's units to its pixels, and the live values. */

/** @import {Stage} from "../stage.js" */
/** @import {Mark} from "../view.js" */
import { isFormula } from "../math/graph.js";
import { ShapeError } from "../math/tensor.js";

/** @typedef {Pick<Stage, "live" | "screen" | "theme" | "progress" | "busy" | "hurried" | "press">} Needs */

/** Canvas paths go wrong far outside the picture. */
const FAR = 1e6;

export class Pen {
  /**
   * @param {Needs} stage
   * @param {CanvasRenderingContext2D} context scaled so that a unit is a CSS pixel
   * @param {number[]} area (left, top, width, height) in pixels
   * @param {number[]} window (left, right, bottom, top) in the panel's units
   * @param {Map<string, any>} memory what marks keep from frame to frame
   */
  constructor(stage, context, area, window, memory) {
    this.stage = stage;
    this.graph = stage.live.graph;
    this.theme = stage.theme;
    this.context = context;
    this.area = area;
    this.left = area[0];
    this.top = area[1];
    this.width = area[2];
    this.height = area[3];
    this.window = window;
    this.memory = memory;
    /** The functions that were worked out over the panel for this paint. @type {Map<string, any>} */
    this.sampled = new Map();
    this.ratio = context.getTransform().a;
    /** Lines are this much heavier in the presenter view. */
    this.weight = stage.screen.weight;
    this.perX = this.width / (window[1] - window[0]);
    this.perY = this.height / (window[3] - window[2]);
    /** Whether the picture is for a file: slow marks then finish at once, in full detail. */
    this.exporting = false;
    /** Whether to leave out fine detail, because things are moving. */
    this.coarse = stage.hurried;
    /** Whether a slow mark needs another frame. */
    this.unfinished = false;
    /** The boxes that labels and handles have taken. @type {number[][]} */
    this.labels = [];
  }

  /** @param {number} value */
  x(value) {
    return this.left + (value - this.window[0]) * this.perX;
  }

  /** @param {number} value */
  y(value) {
    return this.top + (this.window[3] - value) * this.perY;
  }

  /** A stroke's ends (x, y, x, y), from the panel's units to pixels. @param {ArrayLike<number>} ends */
  inPixels(ends) {
    return [this.x(ends[0]), this.y(ends[1]), this.x(ends[2]), this.y(ends[3])];
  }

  /** From pixels to the panel's units. @param {number[]} pixel */
  position([x, y]) {
    return [this.window[0] + (x - this.left) / this.perX, this.window[3] - (y - this.top) / this.perY];
  }

  /** A pixel's position, with no more digits than a pixel is worth. @param {number[]} pixel */
  snapped(pixel) {
    return this.position(pixel).map((value, axis) => {
      const decimals = Math.ceil(Math.log10(axis ? this.perY : this.perX));
      return decimals > 0 ? Number(value.toFixed(Math.min(decimals, 100))) : Math.round(value);
    });
  }

  /** The nearest pixel that is inside the plot. @param {number[]} pixel */
  clamped([x, y], inset = 0) {
    return [
      Math.max(this.left + inset, Math.min(this.left + this.width - inset, x)),
      Math.max(this.top + inset, Math.min(this.top + this.height - inset, y)),
    ];
  }

  /** @param {number} x @param {number} y @param {number} slack */
  contains(x, y, slack = 0) {
    const across = x - this.left;
    const down = y - this.top;
    return across >= -slack && across <= this.width + slack && down >= -slack && down <= this.height + slack;
  }

  /** Add the stroke between two pixels to the path, cut short where it runs far away. @param {number[]} ends @param {boolean} joined */
  stroke([x0, y0, x1, y1], joined = false) {
    const [from, to] = [Math.max(Math.abs(x0), Math.abs(y0)), Math.max(Math.abs(x1), Math.abs(y1))];
    if (!(Math.min(from, to) < FAR)) return;
    const [back, on] = [Math.min(1, FAR / from), Math.min(1, FAR / to)];
    if (!joined || back < 1) this.context.moveTo(x1 + back * (x0 - x1), y1 + back * (y0 - y1));
    this.context.lineTo(x0 + on * (x1 - x0), y0 + on * (y1 - y0));
  }

  /** An option that is one value for all items, or one for each. @param {any} option @param {number} count @returns {(index: number) => any} */
  each(option, count) {
    if (!isFormula(option)) return () => option;
    const data = this.numbers(option, count);
    return (index) => data[data.length > 1 ? index : 0];
  }

  /** Such an option as an array, which is quicker in a long loop. A name counts as 0. @param {any} option @param {number} count */
  numbers(option, count) {
    const { data } = this.graph.get(typeof option === "string" ? 0 : option);
    if (data.length !== 1 && data.length !== count) throw new ShapeError(`${data.length} options for ${count} items`);
    return data;
  }

  /** Returns a function that sets the canvas up for item i, or says that it is not drawn. @param {Mark} mark @param {number} count */
  styler(mark, count, usualOpacity = 1) {
    const [where, color, opacity, dashed] = [
      mark.where ?? 1,
      mark.color ?? "ink",
      mark.opacity ?? usualOpacity,
      mark.dashed,
    ].map((option) => this.each(option, count));
    const { context } = this;
    context.lineWidth = (mark.width ?? 1.5) * this.weight;
    return (/** @type {number} */ i) => {
      if (!where(i)) return false;
      context.strokeStyle = context.fillStyle = this.theme.color(color(i));
      context.globalAlpha = Math.min(1, Math.max(0, opacity(i)));
      context.setLineDash(dashed(i) ? [5 * this.weight, 4 * this.weight] : []);
      return true;
    };
  }

  /**
   * What was made under this name on an earlier frame. It is made anew, given the old one, when the `key` changes.
   * @template T @param {string} name @param {string} key @param {(old: T | undefined) => T} make @returns {T}
   */
  remembered(name, key, make) {
    const kept = this.memory.get(name);
    if (kept?.key !== key) this.memory.set(name, { key, value: make(kept?.value) });
    return this.memory.get(name).value;
  }

  /** @param {number} size as on a laptop @returns the size on this screen */
  font(size, style = "") {
    const pixels = this.stage.screen.typeSize(size);
    this.context.font = `${style} ${pixels}px ${this.theme.font}`;
    return pixels;
  }

  /**
   * Draw an image of `columns` × `rows` over the plot, filling it anew only when `key` changes.
   * @param {Mark} mark @param {string} key @param {number} columns @param {number} rows
   * @param {(pixels: Uint32Array) => void} fill
   * @param {number[]} [window] what the image covers, if not the plot's present window
   */
  image(mark, key, columns, rows, fill, window = this.window) {
    const name = `${mark.key} image ${columns < this.width}`; // the coarse and the fine are both kept
    let layer = this.memory.get(name);
    if (layer?.data.width !== columns || layer.data.height !== rows) {
      layer = { canvas: new OffscreenCanvas(columns, rows), data: new ImageData(columns, rows) };
      this.memory.set(name, layer);
    }
    const whole = `${key} ${window} ${this.theme.dark} ${this.weight}`;
    if (layer.key !== whole) {
      fill(new Uint32Array(layer.data.data.buffer).fill(0));
      layer.canvas.getContext("2d").putImageData(layer.data, 0, 0);
      layer.key = whole;
    }
    const [x, y] = [this.x(window[0]), this.y(window[3])];
    this.context.drawImage(layer.canvas, x, y, this.x(window[1]) - x, this.y(window[2]) - y);
  }
}

/** A pixel for a buffer. @param {number[]} rgb @param {number} opacity */
export const pixel = ([red, green, blue], opacity) =>
  (Math.round(255 * opacity) << 24) | (blue << 16) | (green << 8) | red;
