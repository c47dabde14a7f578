/** The sheet in which a person builds their own sequence, and the way from step to step. */

import { download } from "../session/files.js";
/** @import {Stage} from "../stage.js" */
/** @import {Step} from "../session/sequence.js" */
/** @import {Spec} from "../session/wire.js" */
/** @import {Words} from "../view.js" */
import { changed, picked } from "../session/scene.js";
import { sequence, unframed } from "../session/sequence.js";
import { h } from "./dom.js";
import { button, dropdown, hint, line, textBox, tick, warning } from "./elements.js";
import { iconButton } from "./icons.js";
import { changeWarning, forgetOutline, lessonTitles, thumbnail } from "./outlines.js";
import { shareLink } from "./share.js";
import { stepEditor } from "./step_editor.js";
import { rich } from "./words.js";

/** @typedef {Pick<Stage, "live" | "editor" | "server" | "sheets" | "theme" | "progress" | "visit" | "root" | "press" | "draw">} Needs */

/** The caption of the step that is about to be added. It outlasts the sheet. */
let pending = "";
/** The index of the step that is being set up, or -1. */
let opened = -1;
/** The step that was last shown, as it was then. @type {Step | undefined} */
let previewed;
/** The label of the box that was last written in, its caption, and that as Python has typeset it. */
const preview = { of: "", caption: "", words: /** @type {Words} */ ("") };

/** Have Python typeset a caption. Only the newest one waits for its turn. @param {Needs} stage @param {string} label @param {string} caption */
function askForPreview({ server }, label, caption) {
  const wanted = /\$|\*\*/.test(caption) && server.connected;
  if (preview.of !== label) preview.words = "";
  Object.assign(preview, { of: wanted ? label : "", caption });
  server.withdraw("preview");
  if (wanted) server.send({ ask: "preview", caption }, ({ words }) => Object.assign(preview, { words }));
}

/** @param {number} index */
function setUp(index) {
  opened = index;
  forgetOutline();
}

/** Put the sequence and its sheet as a visit finds them. */
export function reopenSequence() {
  sequence.reopen();
  setUp(-1);
  pending = preview.of = "";
  previewed = undefined;
}

/** Show a problem where the person is looking. @param {Needs} stage @param {string} problem */
const report = (stage, problem) =>
  stage.sheets.open ? Object.assign(sequence, { problem }) : stage.editor.notify(problem);

/** Open a step, counted from 1, as its author sees it; or with 0 the sequence as a student gets it. @param {Needs} stage @param {number} slide */
function present(stage, slide, more = {}) {
  previewed = sequence.steps[slide - 1];
  /** @param {Spec} reply */
  const onanswer = ({ scene }) => {
    stage.sheets.show(null);
    stage.editor.open({ ...scene, settings: { ...scene.settings, ...more } });
  };
  stage.server.ask({ ask: "present", sequence: sequence.file(stage.live.version), slide }, onanswer, (problem) =>
    report(stage, problem),
  );
}

/** @param {Needs} stage @param {number} number counted from 1 */
export function previewStep(stage, number) {
  if (sequence.steps[number - 1]) present(stage, number);
  else stage.editor.notify(`The sequence in this browser has no step ${number}. Open its file first.`);
}

/** The index that the step on show has now. It may have been moved since it was shown. @param {Needs} stage */
function indexOnShow({ live: { scene } }) {
  const moved = sequence.steps.findIndex((step) => step.scene === previewed?.scene);
  return moved < 0 ? scene.settings.slide - 1 : moved;
}

/** For when the sheet closes: a step on show that has been edited is shown afresh. @param {Needs} stage */
function refreshPreview(stage) {
  const { author, class: answers } = stage.live.scene.settings;
  const index = indexOnShow(stage);
  const step = sequence.steps[index];
  if (author && !answers && previewed && step && step !== previewed) present(stage, index + 1);
}

/** @param {Needs} stage */
export function keepSolution(stage) {
  const index = indexOnShow(stage);
  const [task, solution] = [sequence.steps[index]?.task, unframed(stage.live.scene, stage.live.store.rules.frame)];
  if (!task || !solution) return;
  sequence.edit(index, { task: { ...task, solution } });
  previewed = sequence.steps[index];
  setUp(index);
}

/** Take the steps of a file. Undo brings back those that they replace. @param {Needs} stage @param {Spec} file */
export function adopt(stage, file) {
  stage.live.store.setNotation(file.notation);
  sequence.replace({ homework: false, ...file });
  setUp(-1);
  editSequence(stage);
}

/** Add a lesson's steps after the person's own; with no `lesson`, those of the sequence on show. @param {Needs} stage @param {string} [lesson] */
export function copySteps(stage, lesson) {
  /** @param {Spec} file */
  const onanswer = (file) => {
    if (sequence.steps.length || lesson) sequence.set({ steps: [...sequence.steps, ...file.steps] });
    else sequence.replace({ homework: false, ...file });
    editSequence(stage);
  };
  stage.server.ask({ ask: "copy", lesson }, onanswer, (problem) => report(stage, problem));
}

/**
 * A box for a caption. Once that holds maths or bold words, a preview stands under it.
 * @param {Needs} stage @param {string} label @param {string} value @param {(text: string) => void} set @param {Record<string, any>} props
 */
function captionBox(stage, label, value, set, props = {}) {
  const ontype = (/** @type {string} */ text) =>
    stage.editor.act(() => {
      set(text);
      askForPreview(stage, label, text);
    });
  const typeset = h("span", { "data-testid": "caption-preview" }, rich(stage, preview.words));
  return h(
    "div",
    { class: "writing" },
    textBox(label, value, ontype, { rows: 2, maxlength: sequence.limits.longestCaption, ...props }),
    preview.of === label && preview.caption === value && h("p", {}, h("span", { class: "name" }, "Preview: "), typeset),
  );
}

/** The scene on show as a step. That of a lesson keeps to the lesson's choice of panels and controls. @param {Needs} stage */
function sceneOnShow({ live: { scene, view, store } }) {
  const { settings } = scene;
  const show = view.first.filter((name) => name !== "lesson").join();
  return unframed(settings.lesson && show ? { ...scene, settings: { show, ...settings } } : scene, store.rules.frame);
}

/** @param {Needs} stage */
function adder(stage) {
  const scene = sceneOnShow(stage);
  if (!scene) return h("p", {}, "To add a step, set up any page and choose Export, then Add to my sequence.");
  const add = () => {
    if (sequence.set({ steps: [...sequence.steps, { caption: pending, scene }] })) pending = "";
  };
  const write = (/** @type {string} */ text) => {
    pending = text;
  };
  const placeholder = "A caption for the scene on show. It can hold $maths$ and **bold** words.";
  return h(
    "div",
    { class: "adder" },
    captionBox(stage, "Caption", pending, write, { placeholder, autofocus: true }),
    // The second click of a double click adds nothing.
    button("Add this scene", ({ detail }) => detail < 2 && stage.editor.act(add), { class: "plain primary" }),
  );
}

/** @param {Needs} stage @param {number} i */
function details(stage, i) {
  const [scene, preview] = [sceneOnShow(stage), () => present(stage, i + 1)];
  const replace = () => {
    const { task, scene: old } = sequence.steps[i];
    if (task && stage.live.view.goal && stage.live.number(stage.live.view.goal.met)) {
      sequence.problem = "The scene on show is a solution, so it would give the answer away.";
    } else if (scene) {
      const isAlike = scene.page === old.page && scene.settings.tab === old.settings.tab;
      sequence.edit(i, { scene: isAlike ? changed(scene, picked(old, ["show"])) : scene });
    }
  };
  return h(
    "div",
    { class: "details", "data-testid": "step-editor" },
    stepEditor(stage, i, preview),
    line(
      button("Preview at full size", preview),
      button("Use the scene on show for this step", () => stage.editor.act(replace), { disabled: !scene }),
    ),
  );
}

/** @param {Needs} stage @param {Step} step @param {number} i */
function entry(stage, step, i) {
  const name = `step ${i + 1}`;
  const title = `${i + 1}. ${step.scene.page === "home" ? "playground" : step.scene.page}`;
  /** A change of the steps' order, after which an index means another step. @param {() => void} change */
  const reorder = (change) => stage.editor.act(() => [change(), setUp(-1)]);
  /** @param {string} icon @param {number} to */
  const move = (icon, to) =>
    iconButton(icon, `Move ${name} ${icon}`, () => reorder(() => sequence.swap(i, to)), {
      disabled: !sequence.steps[to],
    });
  const setup = opened === i && details(stage, i); // first, so that its question is asked before the thumbnail's
  const kind = step.task ? "Task" : step.question ? "Question" : "Set up";
  const label = `Caption of ${name}`;
  return h(
    "li",
    {},
    button([thumbnail(stage, step), title], () => present(stage, i + 1), {
      title: `Show ${name}`,
      class: "plain tile",
    }),
    captionBox(stage, label, step.caption, (caption) => sequence.edit(i, { caption }, label), {
      onblur: () => sequence.endTyping(),
    }),
    button(kind, () => stage.editor.act(() => setUp(opened === i ? -1 : i)), {
      class: "plain fold",
      "aria-label": `Set up ${name}`,
      "aria-expanded": String(opened === i),
    }),
    move("up", i - 1),
    move("down", i + 1),
    iconButton("clear", `Remove ${name}`, () => reorder(() => sequence.set({ steps: sequence.steps.toSpliced(i, 1) }))),
    setup,
  );
}

/** @param {Needs} stage */
function titleBox({ editor }) {
  const ontype = (/** @type {string} */ title) => editor.act(() => sequence.type({ title }, "Title"));
  const props = {
    class: "sequence-title",
    maxlength: sequence.limits.longestTitle,
    onblur: () => sequence.endTyping(),
  };
  const placeholder = "A title, such as Homework 2: margins";
  return line(textBox("Title", sequence.whole.title ?? "", ontype, { ...props, placeholder }));
}

/** The ways to give the sequence to a class. @param {Needs} stage */
function handingOut(stage) {
  const { steps, homework } = sequence;
  const some = { disabled: !steps.length };
  const share = () =>
    stage.server.connected
      ? shareLink(stage, { own: true })
      : stage.editor.act(() => report(stage, "Sharing needs the server, which is out of reach."));
  return line(
    button("Present it", () => present(stage, 1, { mode: "present" }), some),
    button("Share it", share, some),
    button("Try it as a student", () => present(stage, 0), some),
    tick("It is homework", homework, () => stage.editor.act(() => sequence.set({ homework: !homework }))),
    homework && button("Mark the codes", () => stage.press({ command: { kind: "ShowMarks" } }), some),
  );
}

/** @param {Needs} stage */
function keeping(stage) {
  const { steps, past, future } = sequence;
  const some = { disabled: !steps.length };
  const open = () => {
    stage.sheets.show(null);
    stage.press({ command: { kind: "OpenFile" } });
  };
  /** @param {string} label @param {() => void} change of all the steps @param {boolean} enabled */
  const changer = (label, change, enabled) =>
    button(label, () => stage.editor.act(() => [change(), forgetOutline()]), { disabled: !enabled });
  return line(
    dropdown("Copy a lesson", [["", "Copy a lesson…"], ...lessonTitles(stage)], "", (name) => copySteps(stage, name)),
    button(
      "Save as a file",
      () => download("sequence.json", sequence.file(stage.live.version, stage.live.store.notation)),
      some,
    ),
    button("Open a file", open),
    changer("Remove all", () => sequence.replace(), steps.length > 0),
    changer("Undo last change", () => sequence.undo(), past.length > 0),
    changer("Redo last change", () => sequence.redo(), future.length > 0),
  );
}

/** Show the sheet. @param {Needs} stage */
export function editSequence(stage) {
  // Her captions are in the notation that she wrote them in, so a visit that has chosen none takes that up again.
  const { store, storage } = stage.visit;
  if (store.notation) storage.remember("sequence-notation", store.notation);
  else if (sequence.steps.length) store.setNotation(storage.recall("sequence-notation"));
  stage.sheets.show({ title: "My sequence", contents: () => contents(stage), onclose: () => refreshPreview(stage) });
}

/** What the sheet holds. @param {Needs} stage */
function contents(stage) {
  const { steps, problem, homework } = sequence;
  sequence.onchange = () => stage.editor.refresh();
  const advice = homework
    ? "Sharing homework also saves its file. For the next homework, start with Remove all."
    : "Save the file to take it elsewhere.";
  const entries = steps.map((step, i) => entry(stage, step, i));
  const change = changeWarning(stage);
  return [
    adder(stage),
    steps.length > 0 && titleBox(stage),
    problem && warning(problem, { role: "alert" }),
    h("ol", { class: "sequence" }, entries),
    change && warning(change, { role: "status", "data-testid": "change-warning" }),
    handingOut(stage),
    keeping(stage),
    hint(`The sequence is kept in this browser. ${advice}`),
  ];
}
