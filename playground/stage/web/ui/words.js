/** Text with maths and live numbers, as playground/stage/text.py describes it. */

/** @import {Stage} from "../stage.js" */
/** @import {Card, Maths, Numeral, Panel, Steady, Words} from "../view.js" */
/** @import {Child} from "./dom.js" */
import { h } from "./dom.js";
import { button } from "./elements.js";
import { glossary, isTouch } from "./help.js";

/** @typedef {Pick<Stage, "live" | "theme" | "progress" | "press">} Needs */

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** From 1,000 up, a "fixed" number drops decimals to keep within so many digits. */
const MOST_FIXED_DIGITS = 7;

/** @param {number} exponent */
export const powerOfTen = (exponent) =>
  `10${[...String(exponent)].map((digit) => SUPERSCRIPTS[Number(digit)] ?? "⁻").join("")}`;

/** @param {number} size not negative @param {number} digits */
function significant(size, digits) {
  if (size === 0 || (size >= 1e-4 && size < 1e6)) {
    return String(Number(size.toPrecision(Math.max(digits, Math.ceil(Math.log10(size || 1))))));
  }
  const [mantissa, exponent] = size.toExponential(digits - 1).split("e");
  return `${Number(mantissa)}×${powerOfTen(Number(exponent))}`;
}

/** @param {number} value @param {number} digits @param {Numeral["style"]} style */
export function format(value, digits = 3, style = "short") {
  const sign = value < 0 ? "−" : "";
  const size = Math.abs(value);
  if (Number.isNaN(digits)) return "–"; // live digits cannot be worked out between two scenes
  if (!Number.isFinite(value)) return style !== "exact" ? "–" : Number.isNaN(value) ? "NaN" : `${sign}inf`;
  if (style === "whole") return sign + WHOLE.format(size);
  if (style === "signed") return `${sign || "+"} ${significant(size, digits)}`;
  if (style === "percent") {
    const percent = 100 * size; // 100% means every one, and 0% none
    const shown = percent > 99 && percent < 100 ? Math.floor(percent * 100) / 100 : Number(percent.toPrecision(3));
    return `${sign}${shown}%`;
  }
  if (style === "fixed" && size < 1e6 && (size === 0 || size >= 10 ** (1 - digits))) {
    const room = MOST_FIXED_DIGITS - String(Math.floor(size)).length;
    return sign + size.toFixed(size < 1000 ? digits : Math.min(digits, room));
  }
  return sign + significant(size, style === "fixed" ? 3 : Math.max(digits, 1));
}

/** How the glossary writes the second part of θ₀, and of θ with a tilde. @type {Record<string, string>} */
const ADDED = { "msub 0": "₀", "mover ~": "\u0303" };

/** The text of one letter or digit, in however many rows. @param {any[]} tree @returns {string} */
const letterOf = ([, , inside]) =>
  typeof inside === "string" ? inside : inside.length === 1 ? letterOf(inside[0]) : "";

/** A symbol that is in the glossary links to it. @param {any[]} tree [tag, attributes, text or children] @returns {Child} */
function mathml([tag, props, inside], mayLink = true) {
  const isText = typeof inside === "string";
  const added = !isText && inside.length === 2 && ADDED[`${tag} ${letterOf(inside[1])}`];
  const symbol = isText ? inside : added ? letterOf(inside[0]) + added : "";
  const [name, meaning] = (mayLink && tag !== "mtext" && glossary.get(symbol)) || [];
  return h(
    tag,
    name ? { ...props, "data-symbol": symbol, "data-help": `${symbol}, ${name}: ${meaning}` } : props,
    isText ? inside : inside.map((/** @type {any[]} */ part) => mathml(part, mayLink && !name)),
  );
}

/** Maths is described once, so that `patch` can pass over it. @type {WeakMap<Maths, Child>} */
const typeset = new WeakMap();

/** The longest text that words can come to, with a stand-in for each number. @param {Words} words @returns {string} */
function longest(words) {
  if (typeof words === "string") return words;
  if (Array.isArray(words)) return words.map(longest).join("");
  if (words.kind === "either") return words.options.map(longest).reduce((a, b) => (b.length > a.length ? b : a));
  if (words.kind === "device") return longest(isTouch() ? words.touch : words.mouse);
  if (words.kind === "maths") return textOf(mathml(words.math));
  return words.kind === "number" ? "00000" : longest(words.words);
}

/** The longest text of each steady paragraph. @type {WeakMap<Steady, string>} */
const rooms = new WeakMap();

/** A line may break after a button, so each offer is tied to the stop or comma that follows it. @param {Child[]} parts */
export function withStops(parts) {
  for (let i = 1; i < parts.length; i++) {
    const [before, text] = [parts[i - 1], parts[i]];
    if (typeof text !== "string" || typeof before === "string" || !("props" in before)) continue;
    if (before.props.class !== "offer" || !/^[.,]/.test(text)) continue;
    parts.splice(i - 1, 2, h("span", { class: "unbroken" }, before, text[0]), text.slice(1));
  }
  return parts;
}

/** @param {Needs} stage @param {Words | undefined} words @returns {Child[]} */
export function rich(stage, words) {
  if (!words) return [];
  if (typeof words === "string") return [words];
  if (Array.isArray(words)) return withStops(words.flatMap((part) => rich(stage, part)));
  switch (words.kind) {
    case "number":
      return [format(stage.live.number(words.number), stage.live.number(words.digits), words.style)];
    case "either":
      return rich(stage, words.options[stage.live.number(words.which)]);
    case "device":
      return rich(stage, isTouch() ? words.touch : words.mouse);
    case "progress":
      return rich(stage, words[stage.progress.outcomes[words.goal] ?? "words"]);
    case "tagged":
      return [h("span", { "data-testid": words.testid }, rich(stage, words.words))];
    case "toned":
      if (words.tone === "strong") return [h("strong", {}, rich(stage, words.words))];
      return [h("span", { style: `color:${stage.theme.text(words.tone)}` }, rich(stage, words.words))];
    case "offer":
      return [button(rich(stage, words.words), () => stage.press({ changes: words.changes }), { class: "offer" })];
    case "steady": {
      const room = rooms.get(words) ?? longest(words.words);
      rooms.set(words, room);
      return [h("span", { class: "steady", "data-room": room }, h("span", {}, rich(stage, words.words)))];
    }
    case "maths": {
      const made = typeset.get(words) ?? mathml(words.math);
      typeset.set(words, made);
      return [made];
    }
  }
}

/** @param {Child} child @returns {string} */
const textOf = (child) =>
  typeof child === "string" ? child : child instanceof Element ? "" : child.children.map(textOf).join("");

/** Words as plain text. @param {Needs} stage @param {Words} words */
export const plain = (stage, words) => rich(stage, words).map(textOf).join("");

/** @param {Needs} stage @param {Panel | Card} spec */
export const titleOf = (stage, spec) => plain(stage, spec.title) || spec.name;
