/** The editor's form for a question: with choices, with a number for an answer, or with a sentence. */

/** @import {Editor} from "../session/editor.js" */
/** @import {Question} from "../session/sequence.js" */
/** @import {Outline} from "./outlines.js" */
/** @import {Edit} from "./step_editor.js" */
import { sequence } from "../session/sequence.js";
import { h } from "./dom.js";
import { button, dropdown, hint, line, numberBox, textBox, tick } from "./elements.js";
import { iconButton } from "./icons.js";

/** Changes a question, given as it is by then: it can change twice between two frames. @typedef {(parts: (now: Question) => Partial<Question>, label?: string) => void} Change */

const MOST_POINTS = 20_000;

/**
 * A labelled box for a number. What is not within its limits gets a message, and changes nothing.
 * @param {Editor} editor @param {{label: string, limits: number[], whole: boolean}} rule @param {number} value @param {(value: number) => void} set
 */
export function numberField(editor, { label, limits, whole }, value, set) {
  const refuse = (/** @type {string} */ problem) => editor.act(() => Object.assign(sequence, { problem }));
  return h(
    "label",
    { class: "line bound", key: label },
    label,
    numberBox(refuse, label, value, set, { limits, whole }),
  );
}

/** @param {string} label @param {string} value @param {number} maxlength @param {Change} change @param {(text: string, now: Question) => Partial<Question>} parts */
function textField(label, value, maxlength, change, parts) {
  const props = { placeholder: label, maxlength, onblur: () => sequence.endTyping() };
  return textBox(label, value, (text) => change((now) => parts(text, now), label), props);
}

/**
 * A goal or a quantity as a list's option. It is greyed out if the step lacks something for it.
 * @param {{name: string, title: string, lacks: string}} thing @returns {[string, string, boolean]}
 */
export const offered = ({ name, title, lacks }) => [name, lacks ? `${title} (needs ${lacks})` : title, Boolean(lacks)];

/** @param {Question} question @param {Change} change */
function choiceFields({ choices = [], key }, change) {
  const { longestChoice, mostChoices } = sequence.limits;
  const lines = choices.map((choice, i) => {
    const name = `choice ${"ABCDEF"[i]}`;
    const keyAfter = key === undefined || key === i ? undefined : key - Number(key > i);
    const remove = () => change((now) => ({ choices: now.choices?.toSpliced(i, 1), key: keyAfter }));
    const makeKey = () => change(() => ({ key: key === i ? undefined : i }));
    return line(
      textField(name.replace("c", "C"), choice, longestChoice, change, (text, now) => ({
        choices: now.choices?.with(i, text),
      })),
      tick("Right", key === i, makeKey, { "aria-label": `The key is ${name}` }),
      iconButton("clear", `Remove ${name}`, remove, { disabled: choices.length <= 2 }),
    );
  });
  const add = () => change((now) => ({ choices: now.choices?.concat("") }));
  return [
    lines,
    line(
      button("Add a choice", add, { disabled: choices.length >= mostChoices }),
      key === undefined && hint("With no right choice it is a poll, and gets no mark."),
    ),
  ];
}

/** @param {Editor} editor @param {Question} question @param {Outline} outline @param {Change} change */
function numberFields(editor, { quantity, tolerance = 0.01, example = 1, personal }, outline, change) {
  const set = (/** @type {Partial<Question>} */ parts) => change(() => parts);
  const ofExample = { label: "Example", limits: [1, MOST_POINTS], whole: true };
  const ofTolerance = { label: "Tolerance", limits: outline.tolerances, whole: false };
  return [
    line(
      dropdown("Quantity", outline.quantities.map(offered), quantity, (name) => set({ quantity: name })),
      outline.quantities.find(({ name }) => name === quantity)?.ofOne &&
        numberField(editor, ofExample, example, (example) => set({ example })),
      numberField(editor, ofTolerance, tolerance, (tolerance) => set({ tolerance })),
    ),
    outline.generated &&
      sequence.homework &&
      tick("Give each name its own points", Boolean(personal), () => set({ personal: !personal })),
  ];
}

/** @param {Editor} editor @param {() => Question} current @param {Outline} outline @param {Edit} edit */
export function questionForm(editor, current, outline, edit) {
  const question = current();
  const { longestCaption } = sequence.limits;
  /** @type {Change} */
  const change = (parts, label) => edit({ question: { ...current(), ...parts(current()) } }, label);
  const asking = question.quantity ? "Your own words, if you want any" : "Question";
  const explaining = "Explanation, shown with the answer";
  return [
    line(textField(asking, question.text, longestCaption, change, (text) => ({ text }))),
    question.quantity
      ? numberFields(editor, question, outline, change)
      : question.sentence
        ? hint("The answer goes into your table as it was typed, and gets no mark.")
        : choiceFields(question, change),
    line(textField(explaining, question.reveal ?? "", longestCaption, change, (reveal) => ({ reveal }))),
  ];
}
