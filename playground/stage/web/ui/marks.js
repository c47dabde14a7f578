/** The sheet in which a lecturer marks her class's codes. Python works out each cell, a few at a time. */

/** @import {Stage} from "../stage.js" */
import { csv, download } from "../session/files.js";
import { changed } from "../session/scene.js";
import { sequence } from "../session/sequence.js";
import { h } from "./dom.js";
import { button, hint, line, textBox, warning } from "./elements.js";

/** @typedef {Pick<Stage, "live" | "editor" | "server" | "sheets" | "press">} Needs */

/**
 * @typedef {{mark: number | null, note: string, weights?: number[] | null, straight?: boolean}} Result
 * @typedef {object} Row One student. Only a code that can be marked has answers.
 * @property {string} name
 * @property {string} note
 * @property {string} file
 * @property {number | null} line
 * @property {string[]} cells Those of the row that the code came from.
 * @property {any[]} [answers]
 * @property {number} [version]
 * @typedef {object} Marking
 * @property {string} sequence The file that it is for.
 * @property {{slide: number, common: boolean}[]} columns
 * @property {string[]} headings Of the CSV file.
 * @property {(Row & {answers: any[]})[]} marked
 * @property {Row[]} refused
 * @property {Result[]} results Row after row, as far as they are known.
 */

const MOST_CELLS_SENT = 200;
/** Python's own limit, which keeps a request small enough to arrive. */
const LARGEST_MB = 20;

/** It outlasts the sheet, but is never stored. */
const state = { text: "", problem: "", marking: /** @type {Marking | null} */ (null) };
/** A long table is described once. @type {WeakMap<Marking, unknown>} */
const tables = new WeakMap();

/** Empty the sheet of its codes and their marks. */
export const forgetMarks = () => Object.assign(state, { text: "", problem: "", marking: null });

/** @param {string} problem */
const fail = (problem) => Object.assign(state, { problem });
/** @param {Marking} marking */
const cellCount = ({ marked, columns }) => marked.length * columns.length;
/** @param {Marking} marking @param {number} row */
const resultsOf = ({ results, columns: { length } }, row) => results.slice(row * length, (row + 1) * length);

/** @param {File} file @returns {Promise<[name: string, base64: string]>} */
const encoded = (file) =>
  new Promise((resolve, onerror) => {
    const onload = () => resolve([file.name, String(reader.result).split(",")[1] ?? ""]);
    const reader = Object.assign(new FileReader(), { onload, onerror });
    reader.readAsDataURL(file);
  });

/** @param {Needs} stage @param {string} text @param {File[]} chosen */
async function begin(stage, text, chosen = []) {
  const refuse = (/** @type {string} */ problem) => stage.editor.act(() => fail(problem));
  stage.editor.act(() => Object.assign(state, { problem: "", marking: null }));
  if (chosen.reduce((sum, { size }) => sum + size, text.length) > LARGEST_MB * 2 ** 20) {
    return refuse(`This is over ${LARGEST_MB} MB. Mark it in parts.`);
  }
  const files = await Promise.all(chosen.map(encoded)).catch(() => null);
  if (!files) return refuse("The browser could not read one of these files. Choose it again.");
  const file = sequence.file(stage.live.version);
  /** @param {Record<string, any>} table */
  const onanswer = ({ columns, headings, rows }) => {
    const [marked, refused] = [true, false].map((good) =>
      rows.filter((/** @type {Row} */ row) => "answers" in row === good),
    );
    state.marking = { sequence: file, columns, headings, marked, refused, results: [] };
    markRest(stage, state.marking);
  };
  stage.server.ask({ ask: "read codes", sequence: file, text, files }, onanswer, fail);
}

/** Ask for the next cells, until all are known or other codes have taken their place. @param {Needs} stage @param {Marking} marking */
function markRest(stage, marking) {
  const { marked, columns, results } = marking;
  const length = Math.min(MOST_CELLS_SENT, cellCount(marking) - results.length);
  if (!length || state.marking !== marking) return;
  const cells = Array.from({ length }, (_, i) => {
    const [row, column] = [Math.floor((results.length + i) / columns.length), (results.length + i) % columns.length];
    return [columns[column].slide, marked[row].name, marked[row].answers[column], marked[row].version];
  });
  /** @param {Record<string, any>} reply */
  const onanswer = (reply) => {
    results.push(...reply.results);
    markRest(stage, marking);
  };
  stage.server.ask({ ask: "mark", sequence: marking.sequence, cells }, onanswer, fail);
}

/** The marks that were given, and how many could be. @param {Result[]} results */
const total = (results) => [
  results.filter(({ mark }) => mark).length,
  results.filter(({ mark }) => mark !== null).length,
];

/** The table that `whole_table` in playground/sequences/marking.py makes. @param {Marking} marking */
function asCsv(marking) {
  const { columns, headings, marked, refused } = marking;
  const source = (/** @type {Row} */ { file, line, cells }) => [file, line ?? "", ...cells];
  const rows = marked.map((row, i) => {
    const results = resultsOf(marking, i);
    const steps = results.flatMap(({ mark, note }) => [mark ?? "", note]);
    return [row.name, ...total(results), row.note, ...steps, ...source(row)];
  });
  const rest = refused.map((row) => [row.name, "", "", row.note, ...columns.flatMap(() => ["", ""]), ...source(row)]);
  return csv([headings, ...rows, ...rest]);
}

/** Where a row came from. @param {Row} row */
const placeOf = ({ file, line }) => (file && line ? `${file}, line ${line}` : file || `Line ${line}`);

/** @param {Needs} stage @param {Marking} marking @param {number} column */
function showClass(stage, marking, column) {
  const students = marking.marked.map(({ name, answers, version }, i) => {
    const { note: _, ...result } = resultsOf(marking, i)[column];
    return { name, answer: answers[column], version, ...result };
  });
  /** @param {Record<string, any>} reply */
  const onanswer = ({ scene }) => {
    stage.sheets.show(null);
    stage.editor.open(changed(scene, { show: null, big: null, class: JSON.stringify(students) }));
  };
  stage.server.ask(
    { ask: "present", sequence: marking.sequence, slide: marking.columns[column].slide },
    onanswer,
    fail,
  );
}

/** @param {Marking} marking */
function table(marking) {
  const head = ["Name", ...marking.columns.map(({ slide }) => `Step ${slide}`), "Total"];
  const rows = marking.marked.map(({ name, note }, i) => {
    const results = resultsOf(marking, i);
    const cells = results.map(({ mark, note }) =>
      h("td", { "data-mark": String(mark) }, mark === null ? "" : h("strong", {}, mark ? "✓ " : "✗ "), note),
    );
    const who = h("th", { scope: "row" }, h("bdi", {}, name), note && h("small", {}, note));
    return h("tr", {}, who, cells, h("td", {}, total(results).join(" of ")));
  });
  const headings = head.map((title) => h("th", { scope: "col" }, title));
  return h("table", { "data-testid": "marks" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

/** @param {Needs} stage @param {Marking} marking */
function outcome(stage, marking) {
  const { marked, refused, columns, results } = marking;
  if (results.length < cellCount(marking)) {
    const done = `Marked ${Math.floor(results.length / columns.length)} of ${marked.length} students.`;
    const bar = h("progress", { max: cellCount(marking), value: results.length, "aria-label": "Marking" });
    return line(bar, h("p", {}, done));
  }
  if (!tables.has(marking)) tables.set(marking, table(marking));
  const faults = refused.map((row) =>
    h("li", {}, h("bdi", {}, placeOf(row)), row.name && [", “", h("bdi", {}, row.name), "”"], `: ${row.note}`),
  );
  const pictures = columns.map(({ slide, common }, column) =>
    button(`Step ${slide}`, () => showClass(stage, marking, column), {
      "aria-label": `The class's answers to step ${slide}`,
      disabled: !common,
    }),
  );
  const summary = `${marked.length === 1 ? "1 student is" : `${marked.length} students are`} marked.`;
  const isOutdated = marking.sequence !== sequence.file(stage.live.version);
  return [
    isOutdated && warning("Your sequence has changed since these marks. Mark the codes again."),
    line(
      h("p", { role: "status" }, h("strong", {}, summary), faults.length > 0 && ` Not marked: ${faults.length}.`),
      button("Save the marks as CSV", () => download("marks.csv", asCsv(marking))),
    ),
    faults.length > 0 && h("ul", { class: "warning", "data-testid": "refused-codes", tabindex: 0 }, faults),
    marked.length > 0 && [
      line(
        h("p", {}, "The class in one picture, with no names:"),
        pictures,
        columns.some(({ common }) => !common) &&
          hint("There is no picture for own points, for sentences, or for an earlier version."),
      ),
      h("div", { class: "scrolled", tabindex: 0 }, tables.get(marking)),
    ],
  ];
}

/** @param {Needs} stage */
export const showMarks = (stage) => stage.sheets.show({ title: "Marks", contents: () => contents(stage) });

/** @param {Needs} stage */
function contents(stage) {
  const ontype = (/** @type {string} */ text) => stage.editor.act(() => Object.assign(state, { text }));
  const onchange = async (/** @type {any} */ { target }) => {
    if (target.files.length) await begin(stage, "", [...target.files]);
    target.value = ""; // so that the same file can be chosen again
  };
  const placeholder = "Paste the codes here. Other text around them does no harm.";
  return [
    textBox("Codes", state.text, ontype, { rows: 3, placeholder, spellcheck: "false" }),
    line(
      button("Mark these", () => begin(stage, state.text), { class: "plain primary", disabled: !state.text.trim() }),
      h(
        "label",
        { class: "line" },
        "Or open zip, xlsx, CSV or text files:",
        h("input", { type: "file", multiple: true, onchange }),
      ),
      button("Back to my sequence", () => stage.press({ command: { kind: "EditSequence" } })),
    ),
    state.problem && warning(state.problem, { role: "alert" }),
    state.marking && outcome(stage, state.marking),
  ];
}
