/** Ticks, grid lines and axis titles. */

/** @import {Pen} from "./pen.js" */
/** @import {Screen} from "../ui/screen.js" */
/** @import {Axis, Panel} from "../view.js" */
import { format, powerOfTen } from "../ui/words.js";

const TICK_SIZE = 12.5;
/** A title's letters are narrowed to no less than this share of their width. */
const NARROWEST = 0.8;

/** How many times larger than on a laptop the ticks' text is. @param {Screen} screen */
const textScaleOf = (screen) => screen.typeSize(TICK_SIZE) / TICK_SIZE;

/** @param {Panel} spec @param {number[]} window @param {number} height @param {Screen} screen */
const upTicks = ({ y }, window, height, screen) =>
  y ? ticks(y, window[2], window[3], height / (40 * textScaleOf(screen))) : [];

/** How many characters the longest tick at the side has. @param {Panel} spec @param {number[]} window @param {number} height @param {Screen} screen */
export const longestTick = (spec, window, height, screen) =>
  Math.max(0, ...(spec.y?.ticks ?? upTicks(spec, window, height, screen)).map(([, name]) => name.length));

/** The room (left, top, right, bottom) that a panel's axes need. @param {Panel} spec @param {number} longest see `longestTick` @param {Screen} screen */
export function margins({ x, y }, longest, screen) {
  const textScale = textScaleOf(screen);
  const left = y ? (longest ? 5 + 6 * longest : 0) + (y.label ? 16 + 3 * Number(y.label.length === 2) : 0) : 0;
  const bottom = x ? (x.ticks?.length === 0 ? 0 : 17) + (x.label ? 18 : 0) : 0;
  return [Math.round(left * textScale) + 1, 1, 1, Math.round(bottom * textScale) + 1];
}

/** @param {Axis} axis @param {number} low @param {number} high @param {number} most @returns {[number, string][]} */
function ticks(axis, low, high, most) {
  if (axis.ticks) return axis.ticks.filter(([at]) => at >= low && at <= high);
  const rough = (high - low) / Math.max(5, most);
  const power = 10 ** Math.floor(Math.log10(rough));
  const fine = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  const step = axis.log && high - low > 1.5 ? Math.max(1, fine) : fine;
  const first = Math.ceil(low / step);
  const digits = Math.min(15, Math.max(1, Math.ceil(Math.log10(Math.max(-low, high) / step)) + 1));
  return Array.from({ length: Math.min(40, Math.floor(high / step) - first + 1) }, (_, i) => {
    const at = (first + i) * step;
    if (axis.log) return [at, Number.isInteger(at) && Math.abs(at) > 2 ? powerOfTen(at) : format(10 ** at, 2)];
    return [at, step >= 5000 && step < 1e6 && at ? `${format(at / 1000, digits)}k` : format(at, digits)];
  });
}

/**
 * A title that can still be read when it is narrowed to the `room`. A longer one loses its middle, since its end often holds a unit.
 * @param {string} title @param {number} room @param {(text: string) => number} widthOf
 */
export function fitted(title, room, widthOf) {
  const letters = [...title];
  let shown = title;
  for (let kept = letters.length - 1; kept > 3 && NARROWEST * widthOf(shown) > room; kept--) {
    const last = Math.ceil(kept / 3);
    shown = `${letters
      .slice(0, kept - last)
      .join("")
      .trimEnd()}…${letters.slice(-last).join("").trimStart()}`;
  }
  return shown;
}

/** @param {Pen} pen @param {Panel} spec */
export function drawAxes(pen, spec) {
  const { x, y } = spec;
  const { context, theme, left, top, width, height, window } = pen;
  const textScale = pen.font(TICK_SIZE) / TICK_SIZE;
  /** @param {number} at @param {number[]} box */
  const rule = (at, [x0, y0, w, h]) => {
    context.fillStyle = theme.color("faint");
    context.globalAlpha = at === 0 ? 1 : 0.45;
    context.fillRect(Math.floor(x0), Math.floor(y0), w, h);
    context.globalAlpha = 1;
    context.fillStyle = theme.color("muted");
  };
  context.textBaseline = "middle";
  context.textAlign = "center";
  let taken = Number.NEGATIVE_INFINITY; // where the last name ends; one that would overlap it is left out
  const across = x ? ticks(x, window[0], window[1], width / (28 + 28 * textScale)) : [];
  const fits = (/** @type {string} */ name) => context.measureText(name).width + 6 <= width / across.length;
  const longer = x?.longer_names?.every(fits) ? x.longer_names : [];
  for (const [i, [at, short]] of across.entries()) {
    const name = longer[i] ?? short;
    rule(at, [pen.x(at), top, 1, height]);
    const half = context.measureText(name).width / 2;
    const middle = Math.max(half, Math.min(pen.x(at), left + width - half));
    const mayGo = !x?.ticks || spec.draw || /^\d\d+$/.test(name); // numbers that touch would read as one
    if (middle - half < taken && mayGo) continue;
    context.fillText(name, middle, top + height + 11 * textScale);
    taken = middle + half + 6;
  }
  context.textAlign = "right";
  for (const [at, name] of upTicks(spec, window, height, pen.stage.screen)) {
    rule(at, [left, pen.y(at), width, 1]);
    context.fillText(
      name,
      left - 4,
      Math.max(top + 6 * textScale, pen.y(at)),
      left - 4 - (y?.label ? 14 * textScale : 0),
    );
  }
  pen.font(14);
  context.textAlign = "center";
  context.fillStyle = theme.color("ink");
  const widthOf = (/** @type {string} */ text) => context.measureText(text).width;
  if (x?.label) {
    const below = (x.ticks?.length === 0 ? 9 : 25) * textScale;
    context.fillText(fitted(x.label, width, widthOf), left + width / 2, top + height + below, width);
  }
  if (y?.label) {
    context.save();
    context.translate(9 * textScale, top + height / 2);
    context.rotate(y.label.length > 2 ? -Math.PI / 2 : 0);
    context.fillText(fitted(y.label, height, widthOf), 0, 0, height);
    context.restore();
  }
  context.strokeStyle = theme.color("faint");
  context.lineWidth = 1;
  context.strokeRect(left - 0.5, top - 0.5, width + 1, height + 1);
}
