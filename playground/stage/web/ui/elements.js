/** Plain elements that many parts of the page use. */

import { h, noteTyping } from "./dom.js";
import { readNumber, writeNumber } from "./typed.js";

/** @typedef {Record<string, any>} Props */

/** @param {unknown} label @param {(event: MouseEvent) => void} onclick @param {Props} props */
export const button = (label, onclick, props = {}) =>
  h("button", { type: "button", class: "plain", onclick, ...props }, label);

/** A button that is on or off. @param {unknown} label @param {boolean} pressed @param {() => void} onclick @param {Props} props */
export const option = (label, pressed, onclick, props = {}) =>
  button(label, onclick, { class: null, "aria-pressed": String(pressed), ...props });

/** A tick box. @param {string} label @param {boolean} checked @param {() => void} onchange @param {Props} props of the box @param {string} [help] */
export function tick(label, checked, onchange, props = {}, help = undefined) {
  const box = h("input", { type: "checkbox", checked, onchange, ...props });
  return h("label", { class: "control toggle", "data-help": help }, box, label);
}

/**
 * A drop-down list. `onchoose` gets the chosen value, as it was given.
 * @template T @param {string} label @param {[value: T, title: string, disabled?: boolean][]} options @param {unknown} chosen
 * @param {(value: T) => void} onchoose @param {Props} props
 */
export function dropdown(label, options, chosen, onchoose, props = {}) {
  const onchange = (/** @type {any} */ { target }) => onchoose(options[target.selectedIndex][0]);
  const items = options.map(([value, title, disabled]) => h("option", { value: String(value), disabled }, title));
  return h("select", { "aria-label": label, value: String(chosen), onchange, ...props }, items);
}

/**
 * A box for text, which reports every keystroke. With `rows` among its `props`, it is several lines high.
 * @param {string} label @param {string} value @param {(text: string) => void} ontype @param {Props} props
 */
export function textBox(label, value, ontype, props = {}) {
  const oninput = (/** @type {any} */ { target }) => ontype(target.value);
  const all = { "aria-label": label, value, oninput, ...props };
  return props.rows ? h("textarea", all) : h("input", { type: "text", ...all });
}

/**
 * A box for a number. What is not an allowed number changes nothing, and `refuse` gets a message about it.
 * @param {(message: string) => void} refuse @param {string} label @param {number} value @param {(value: number) => void} set
 */
export function numberBox(refuse, label, value, set, { limits = [-1e30, 1e30], whole = false, digits = 3 } = {}) {
  const [low, high] = limits;
  const text = writeNumber(value, digits);
  const enter = (/** @type {any} */ { target }) => {
    if (!target.dataset.typing) return;
    target.removeAttribute("data-typing");
    const typed = readNumber(target.value, whole);
    const range = low > -1e30 ? ` from ${writeNumber(low)} to ${writeNumber(high)}` : "";
    const rule = `${label} must be a ${whole ? "whole " : ""}number${range}.`;
    if (typeof typed === "string") refuse(target.value.trim() ? `${rule} ${typed}` : rule);
    else if (typed >= low && typed <= high && (!whole || Number.isInteger(typed))) set(typed);
    else refuse(range ? rule : `${label} must be between ${writeNumber(low)} and ${writeNumber(high)}.`);
  };
  return h("input", {
    type: "text",
    inputmode: low < 0 ? "text" : "decimal",
    "aria-label": label,
    title: text && Math.abs(Number(text) / value - 1) > 1e-12 ? `Rounded from ${value}` : null,
    style: `--characters:${text.length}`,
    value: text,
    oninput: noteTyping,
    onblur: (/** @type {any} */ { target }) => target.removeAttribute("data-typing"),
    onchange: enter,
    // Typing the digits that a rounded value shows is no change to the browser.
    onkeydown: (/** @type {KeyboardEvent} */ event) => void (event.key === "Enter" && enter(event)),
  });
}

/** A control under its name. @param {string} kind @param {string} name @param {string} help @param {unknown} control */
export const named = (kind, name, help, control) =>
  h("label", { class: `control ${kind}`, "data-help": help }, h("span", { class: "name" }, name), control);

/** Things side by side. @param {unknown[]} children */
export const line = (...children) => h("div", { class: "line" }, children);

/** @param {string} words @param {Props} props */
export const warning = (words, props = {}) => h("p", { class: "warning", ...props }, words);

/** @param {string} words */
export const hint = (words) => h("p", { class: "hint" }, words);
