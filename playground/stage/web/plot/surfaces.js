/** Draws the marks that cover a whole panel: shading, contours and tallies. */

/** @import {Painter} from "./marks.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Contours, Shading, Tally} from "../view.js" */
import { violations } from "../math/planes.js";
import { pixel } from "./pen.js";
import { oneLine } from "./strokes.js";

/** @typedef {{values: Float64Array, side: number, window: number[], key: string}} Samples */

/** What a slow function may take of a frame while things move. */
const BUDGET_MS = 1.5;
/** How many (position, example) pairs are worked out between looks at the clock. */
const CHUNK = 8000;
/** A picture fades once it is this much out of date. Fading sooner would flicker. */
const FADE_AFTER_MS = 150;

/**
 * A function's values on a grid over the panel, top row first. A slow function is worked out a little on
 * each frame from frozen inputs; meanwhile the last finished samples are returned.
 * @param {Pen} pen @param {Shading | Contours} mark @returns {{samples: Samples | undefined, lagging: boolean}}
 */
function sample(pen, mark) {
  const most = Math.min(mark.samples, pen.coarse && mark.kind === "contours" ? 60 : Number.POSITIVE_INFINITY);
  const side = Math.round(Math.min(most, Math.max(26, Math.sqrt((pen.coarse ? 5e4 : 2e5) / mark.work))));
  const key = `${pen.graph.version(mark.values)} ${pen.window} ${side}`;
  const state = pen.memory.get(mark.key) ?? {};
  pen.memory.set(mark.key, state);
  // A shading and its contours often show one function. Only the first of them works it out.
  const sampling = JSON.stringify([mark.values, side]);
  const shared = pen.sampled.get(sampling);
  if (shared) {
    Object.assign(state, { done: shared.samples, job: null });
    return shared;
  }
  const gradual = mark.work > 1 && !pen.exporting;
  const began = performance.now();
  // After a click, wait for Python's response, which would make this work out of date.
  const waiting = gradual && pen.coarse && !pen.stage.busy && state.done;
  while (state.done?.key !== key && !waiting) {
    // A gradual job is finished even if it is out of date, or a long drag would never get a picture.
    if (!state.job || (!gradual && state.job.key !== key)) {
      state.graph = pen.graph.freeze(state.graph);
      state.job = { graph: state.graph, formula: mark.values, key, side, window: pen.window, filled: 0, began };
    }
    const { job } = state;
    state.job = null; // a job that throws is not taken up again
    const size = job.side ** 2;
    const count = Math.min(size - job.filled, mark.work > 1 ? Math.ceil(CHUNK / mark.work) : Number.POSITIVE_INFINITY);
    const positions = () => grid(job.window, job.side, job.filled, count);
    job.graph.set(
      "grid",
      pen.remembered(`${mark.key} grid`, `${[job.window, job.side, job.filled, count]}`, positions),
    );
    job.values ??= new Float64Array(size);
    job.values.set(job.graph.get(job.formula).data, job.filled);
    job.filled += count;
    state[job.filled === size ? "done" : "job"] = job;
    if (gradual && performance.now() - began > (pen.coarse ? BUDGET_MS : 8 * BUDGET_MS)) break;
  }
  const current = state.done?.key === key;
  pen.unfinished ||= !current && !waiting;
  if (current) state.lastCurrent = null;
  else state.lastCurrent ??= began;
  const age = began - Math.max(state.lastCurrent ?? began, state.done?.began ?? 0);
  const found = { samples: state.done, lagging: age > FADE_AFTER_MS && !waiting };
  pen.sampled.set(sampling, found);
  return found;
}

/** Part of a grid, as positions. @param {number[]} window @param {number} side @param {number} from @param {number} count */
function grid([left, right, bottom, top], side, from, count) {
  const data = new Float64Array(2 * count);
  for (let i = 0; i < count; i++) {
    data[2 * i] = left + ((right - left) * ((from + i) % side)) / (side - 1);
    data[2 * i + 1] = top - ((top - bottom) * Math.floor((from + i) / side)) / (side - 1);
  }
  return { data, shape: [count, 2] };
}

/** 256 pixels for the values from the ramp's first stop to its last. @param {Pen} pen @param {[number, string, number][]} ramp */
function palette(pen, ramp) {
  const [low, high] = [ramp[0][0], ramp[ramp.length - 1][0]];
  const stops = ramp.map(([, color, opacity]) => [...pen.theme.rgb(color), opacity]);
  return Uint32Array.from({ length: 256 }, (_, i) => {
    const value = low + ((high - low) * (i + 0.5)) / 256;
    const next = Math.max(
      1,
      ramp.findIndex(([stop]) => stop > value),
    );
    const part = (value - ramp[next - 1][0]) / (ramp[next][0] - ramp[next - 1][0]);
    const mixed = stops[next].map((to, k) => stops[next - 1][k] + part * (to - stops[next - 1][k]));
    return pixel(mixed, mixed[3]);
  });
}

/** Interpolates the values, not the colours, so that edges stay sharp. @param {Pen} pen @param {Shading} mark @param {Samples} samples @param {Uint32Array} pixels @param {number} columns */
function shade(pen, mark, { values, side }, pixels, columns) {
  const rows = pixels.length / columns;
  const colors = pen.remembered(`${mark.key} palette`, `${mark.ramp} ${pen.theme.dark}`, () => palette(pen, mark.ramp));
  const low = mark.ramp[0][0];
  const scale = 256 / (mark.ramp[mark.ramp.length - 1][0] - low);
  const stride = (side - 1) / columns;
  const levels = new Float64Array(side);
  for (let row = 0, at = 0; row < rows; row++) {
    const down = ((row + 0.5) / rows) * (side - 1);
    const above = Math.floor(down);
    for (let i = 0, k = above * side; i < side; i++, k++) {
      levels[i] = (values[k] + (down - above) * (values[k + side] - values[k]) - low) * scale;
    }
    for (let column = 0; column < columns; column++) {
      const along = (column + 0.5) * stride;
      const cell = along | 0;
      const level = levels[cell] + (along - cell) * (levels[cell + 1] - levels[cell]);
      pixels[at++] = level > 255 ? colors[255] : level > 0 ? colors[level | 0] : level <= 0 ? colors[0] : 0; // NaN is blank
    }
  }
}

/** @type {Painter<Shading>} */
export const shading = {
  draw(pen, mark) {
    const { samples, lagging } = sample(pen, mark);
    if (!samples) return;
    const detail = pen.coarse ? Math.min(0.5, 300 / Math.max(pen.width, pen.height)) : pen.exporting ? pen.ratio : 1;
    pen.context.imageSmoothingEnabled = false;
    const [columns, rows] = [Math.round(pen.width * detail), Math.round(pen.height * detail)];
    pen.context.globalAlpha = pen.graph.number(mark.opacity ?? 1) * (lagging ? 0.35 : 1);
    pen.image(mark, samples.key, columns, rows, (pixels) => shade(pen, mark, samples, pixels, columns), samples.window);
  },
};

/** Marching squares: the strokes (x, y, x, y) along which the samples cross a level. @param {Samples} samples @param {number} level */
function crossings({ values, side, window: [left, right, bottom, top] }, level) {
  const strokes = [];
  for (let i = 0; i < side * (side - 1); i++) {
    const above = values[i] >= level;
    if (i % side === side - 1) continue;
    if (
      values[i + 1] >= level === above &&
      values[i + side] >= level === above &&
      values[i + side + 1] >= level === above
    )
      continue;
    const corners = [i, i + 1, i + side + 1, i + side];
    if (corners.some((corner) => !Number.isFinite(values[corner]))) continue;
    const ends = corners.flatMap((from, k) => {
      const to = corners[(k + 1) % 4];
      if (values[from] >= level === values[to] >= level) return [];
      const part = (level - values[from]) / (values[to] - values[from]);
      const column = (from % side) + part * ((to % side) - (from % side));
      const row = Math.floor(from / side) + part * (Math.floor(to / side) - Math.floor(from / side));
      return [left + ((right - left) * column) / (side - 1), top - ((top - bottom) * row) / (side - 1)];
    });
    for (let k = 0; k < ends.length; k += 4) strokes.push(ends.slice(k, k + 4));
  }
  return strokes;
}

/** @param {Pen} pen @param {Contours} mark @param {Samples | undefined} samples @returns {number[][]} */
function contourStrokes(pen, mark, samples) {
  if (!samples) return [];
  const levels = [...pen.graph.get(mark.levels).data];
  const trace = () => levels.flatMap((level) => crossings(samples, level));
  return pen.remembered(`${mark.key} strokes`, `${samples.key} ${levels}`, trace);
}

/** @type {Painter<Contours>} */
export const contours = {
  draw(pen, mark) {
    const { samples, lagging } = sample(pen, mark);
    const { context } = pen;
    pen.styler({ ...mark, dashed: false }, 1)(0);
    context.globalAlpha *= lagging ? 0.35 : 1;
    context.beginPath();
    for (const ends of contourStrokes(pen, mark, samples)) {
      const [x0, y0, x1, y1] = pen.inPixels(ends);
      const inset = mark.dashed ? 0.25 : 0; // the strokes are about as long as a dash
      context.moveTo(x0 + inset * (x1 - x0), y0 + inset * (y1 - y0));
      context.lineTo(x1 - inset * (x1 - x0), y1 - inset * (y1 - y0));
    }
    context.stroke();
  },
  ...oneLine((pen, /** @type {Contours} */ mark) => {
    const strokes = contourStrokes(pen, mark, pen.memory.get(mark.key)?.done);
    return [strokes.length, (i) => pen.inPixels(strokes[i])];
  }),
};

/** At most so many of the planes, picked evenly whatever their order. @param {Float64Array} planes @param {number} most */
function thinned(planes, most) {
  const total = planes.length / 3;
  if (total <= most) return planes;
  const row = (/** @type {number} */ i) => Math.floor(((i * 0.6180339887) % 1) * total);
  return new Float64Array(3 * most).map((_, i) => planes[3 * row(Math.floor(i / 3)) + (i % 3)]);
}

/** @type {Painter<Tally>} */
export const tally = {
  draw(pen, mark) {
    const planes = pen.graph.get(mark.planes).data;
    const data = pen.coarse ? thinned(planes, 400) : planes;
    const total = data.length / 3;
    const finest = pen.coarse ? 140 : pen.width * pen.ratio;
    const size = Math.round(Math.min(finest, (pen.exporting ? 3e7 : 3e6) / total));
    const rgb = pen.theme.rgb(pen.each(mark.color ?? "muted", 1)(0));
    const darkest = pen.graph.number(mark.opacity ?? 0.5);
    const colors = Uint32Array.from({ length: 256 }, (_, i) => pixel(rgb, darkest * (i / 255) ** 0.8));
    pen.image(mark, `${pen.graph.version(mark.planes)} ${total}`, size, size, (pixels) => {
      const counts = violations(data, pen.window, size);
      for (let i = 0; i < counts.length; i++) pixels[i] = colors[((255 * counts[i]) / total) | 0];
    });
  },
};
