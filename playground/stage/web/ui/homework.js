/** Going through a sequence that someone else made, and handing homework in. */

/** @import {Stage} from "../stage.js" */
/** @import {Scene} from "../session/scene.js" */
/** @import {Spec} from "../session/wire.js" */
/** @import {Sheets} from "./sheets.js" */
import { equal, picked, sameScene } from "../session/scene.js";
import { h } from "./dom.js";
import { button, hint, line, textBox, warning } from "./elements.js";
import { copyable } from "./share.js";

/** @typedef {Pick<Stage, "live" | "editor" | "server" | "player" | "sheets" | "visit">} Needs */

/** @param {Scene} scene */
const isOfSequence = ({ settings }) => "seq" in settings || "held" in settings;

/** Points that are kept as homework are not lost, so no notice offers them back. @param {Needs} stage @param {Scene} scene */
function goTo(stage, scene) {
  stage.editor.open(scene);
  if (stage.live.envelope.homework) stage.live.store.replaced = null;
}

/** Save the step. A run that is playing goes to its end first, unless it solves the task where it is. @param {Needs} stage */
function leaveStep(stage) {
  const { player } = stage;
  const { view, envelope } = stage.live;
  const isCutShort = player.progress !== null && view.goal && stage.live.number(view.goal.met) !== 1;
  if (envelope.homework && isCutShort) player.nudge(Number.POSITIVE_INFINITY);
  keepHomework(stage);
}

/** @param {Needs} stage @param {{number: number, afresh: boolean}} command */
export function turnToStep(stage, { number, afresh }) {
  leaveStep(stage);
  stage.server.ask({ ask: "turn", slide: number }, (reply) => goTo(stage, afresh ? reply.scene : asLeft(stage, reply)));
}

/** The step that Python opened, as the student left it if he has been there. @param {Needs} stage @param {Spec} reply @returns {Scene} */
const asLeft = ({ visit }, { scene, homework }) => (homework && visit.homework.resumed(homework, scene)) ?? scene;

/** Show the sheet in which a student pastes a code that he got on another device. @param {Needs} stage */
export function askForCode(stage) {
  const { editor, server, sheets, visit } = stage;
  const form = { text: "", problem: "" };
  const fail = (/** @type {string} */ problem) => Object.assign(form, { problem });
  /** @param {Spec} reply */
  const take = (reply) => {
    for (const scene of Object.values(reply.work)) visit.homework.save(reply.homework, { ...scene, example: true });
    sheets.show(null);
    goTo(stage, asLeft(stage, reply));
  };
  /** @param {Record<string, Scene>} work @param {(reply: Spec) => void} onanswer */
  const read = (work, onanswer) => server.ask({ ask: "resume", text: form.text, work }, onanswer, fail);
  // Only the code says whose work it is. So it is read again with that work, of which no solved task may be lost.
  const resume = () => read({}, ({ homework }) => read(visit.homework.work(homework), take));
  const ontype = (/** @type {string} */ text) => editor.act(() => Object.assign(form, { text }));
  const contents = () => [
    h("p", {}, "Press Hand in on your other device, and paste that code here. It brings your name and your answers."),
    textBox("Your code", form.text, ontype, { rows: 3, autofocus: true }),
    form.problem && warning(form.problem, { role: "alert" }),
    line(button("Continue", resume, { class: "plain primary", disabled: !form.text.trim() })),
  ];
  sheets.show({ title: "Continue from my code", contents });
}

/** Save the step on show. On arriving at one, saved work wins over what an address held. @param {Needs} stage */
export function keepHomework(stage) {
  const { homework: given } = stage.live.envelope;
  const { scene, shown, store } = stage.live;
  /** @param {Scene} a @param {Scene} b */
  const isSamePlace = (a, b) => equal(picked(a, store.rules.place), picked(b, store.rules.place));
  if (!given || store.scene !== scene || !isSamePlace(scene, shown)) return;
  const { homework } = stage.visit;
  if (homework.arrivesAt(given, scene, stage.visit.entry)) {
    const { student } = homework.folder(given.name);
    const saved = homework.resumed(given, scene);
    if (student && scene.settings.student === undefined) stage.editor.change({ student });
    else if (saved && !sameScene(saved, scene, store.rules.view)) goTo(stage, saved);
    // Undo stays within the step. Otherwise it would run on, and take back answers that are out of sight.
    const here = store.scene;
    store.forget((before) => isOfSequence(before) && (here !== scene || !isSamePlace(before, here)));
  }
  if (given.asks) homework.save(given, store.scene);
}

/** @param {Needs} stage */
export function handIn(stage) {
  leaveStep(stage);
  const { homework: given } = stage.live.envelope;
  const work = given ? stage.visit.homework.work(given) : {};
  stage.server.ask({ ask: "hand in", work }, (reply) =>
    stage.sheets.show({ title: "Hand in", contents: () => handInSheet(stage.sheets, reply) }),
  );
}

/** Such as "steps 2 and 5". @param {number[]} numbers */
const stepsNamed = (numbers) =>
  `${numbers.length > 1 ? "steps" : "step"} ${new Intl.ListFormat("en").format(numbers.map(String))}`;

/** @param {Sheets} sheets @param {Spec} reply */
function handInSheet(sheets, { code, name, missing, unsolved }) {
  return [
    missing.length > 0 && warning(`You have no answer yet for ${stepsNamed(missing)}.`),
    unsolved.length > 0 && warning(`You have not solved ${stepsNamed(unsolved)} yet.`),
    h("p", {}, "This code holds your answers, under the name ", h("strong", {}, name), "."),
    copyable(sheets, "Your code", "code", code),
    h("p", { role: "status" }, sheets.status || "Copy all of it, and paste it where your teacher asks for it."),
    hint(
      "Your teacher gets nothing until you paste it. If you change an answer, press Hand in again. The code also takes your work to another device.",
    ),
  ];
}
