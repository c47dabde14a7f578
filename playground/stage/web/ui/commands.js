/** What a press of a button does, and the table of the commands in playground/stage/commands.py. */

/** @import {Envelope} from "../session/wire.js" */
/** @import {Stage} from "../stage.js" */
/** @import {Button, Command} from "../view.js" */
import { download, pointsCsv, sceneFile } from "../session/files.js";
import { letteredPins, pinsOf, restored, withPin } from "../session/pins.js";
import { placeInPage } from "../session/recorded.js";
import { without } from "../session/scene.js";
import { showCode } from "./code.js";
import { FigureSheet } from "./figure.js";
import { askForCode, handIn, turnToStep } from "./homework.js";
import { saveLivePage } from "./live_export.js";
import { showMarks } from "./marks.js";
import { adopt, copySteps, editSequence, keepSolution, previewStep } from "./sequence.js";
import { shareLink, showQrCode } from "./share.js";
import { prefersStillness } from "./theme.js";

/** @typedef {Pick<Stage, "live" | "editor" | "server" | "player" | "drawing" | "screen" | "sheets" | "painter" | "theme" | "progress" | "visit" | "root" | "press" | "draw">} Needs */

const AWAY = "That needs the server. Until it is back, Export can save the scene file and the points.";

/** @template C @typedef {(stage: Needs, command: C) => unknown} Handler */

/** A handler that runs only while the server is in reach. @template C @param {Handler<C>} handle @returns {Handler<C>} */
const online = (handle) => (stage, command) =>
  stage.server.connected ? handle(stage, command) : stage.editor.notify(AWAY);

/** @param {Needs} stage @param {unknown[] | string} pins or why there is no room for another */
const setPins = ({ editor }, pins) =>
  typeof pins === "string" ? editor.notify(pins) : editor.change({ pins: pins.length ? pins : null });

/** @type {{[C in Command as C["kind"]]: Handler<C>}} */
const COMMANDS = {
  OpenFile: online(({ server, visit }) => {
    visit.host.pasted = "";
    server.send({ ask: "open" });
  }),
  Share: online((stage) => shareLink(stage)),
  ShowQrCode: online((stage) => showQrCode(stage)),
  ShowFigure: online((stage, { panel }) => stage.sheets.show(new FigureSheet(stage, panel))),
  ShowCode: online(showCode),
  SaveHistory: online(({ server }) => server.send({ ask: "history" }, ({ text }) => download("history.csv", text))),
  SaveLivePage: online((stage) => saveLivePage(stage)),
  SaveScene({ live: { store, waiting, points } }) {
    const scene = without(store.notated, store.rules.unlinked);
    download("scene.json", sceneFile(waiting ? scene : { ...scene, points }));
  },
  SavePoints({ live, editor }) {
    if (live.waiting) editor.notify("The new points have not arrived yet, so they cannot be saved.");
    else download("points.csv", pointsCsv(live.points, live.graph.get(live.view.is_test).data));
  },
  AddPin: (stage) => setPins(stage, withPin(stage.live.scene, stage.live.store.rules)),
  RemovePin: (stage, { index }) => setPins(stage, letteredPins(stage.live.scene).toSpliced(index, 1)),
  RestorePin({ live: { scene, store }, editor }, { index }) {
    const pin = pinsOf(scene)[index];
    if (pin) editor.act(() => store.open(restored(scene, pin, store.rules)));
  },
  SetNotation: ({ editor }, { name }) => editor.act(() => editor.store.setNotation(name)),
  GoToStep: turnToStep,
  OpenPage({ live }, { file, number }) {
    location.assign(`${file}${placeInPage(number, live.view.mode)}`);
  },
  NoteSolutionSeen: ({ progress }, { goal }) => progress.record(goal, "shown"),
  ShowHandInCode: handIn,
  ResumeHomework: askForCode,
  EditSequence: editSequence,
  PreviewStep: (stage, { number }) => previewStep(stage, number),
  KeepSolution(stage) {
    keepSolution(stage);
    editSequence(stage);
  },
  CopySteps: (stage) => copySteps(stage),
  ShowMarks: showMarks,
};

/** @param {Needs} stage @param {Partial<Button>} button */
export function press(stage, { changes = {}, scene, command, put, glide }) {
  const { editor, player, drawing } = stage;
  stage.screen.closeMenus();
  if (scene) editor.open({ version: stage.live.version, ...scene });
  if (command) /** @type {Handler<Command>} */ (COMMANDS[command.kind])(stage, command);
  player.progress = null; // only now, so that a command can tell that a run was playing
  if (put?.index !== undefined) drawing.move(put.index, put.at);
  else if (put) drawing.add(put.at, put.target);
  if (glide && !prefersStillness()) player.glideTo(changes, glide);
  else if (Object.keys(changes).length) editor.apply(changes);
  editor.refresh();
}

/**
 * A function for every envelope. It takes what the Open dialog offers, and opens the dialog again if it went with a
 * lost session. @param {Needs} stage @returns {(envelope: Envelope) => void}
 */
export function dialogFollower(stage) {
  let sessionWithDialog = "";
  return ({ offer, session, dialog }) => {
    const { visit, server, live, editor } = stage;
    const wasLost = sessionWithDialog && sessionWithDialog !== session && !dialog;
    sessionWithDialog = dialog ? session : "";
    if (offer && offer.id !== visit.offerTaken) {
      visit.offerTaken = server.transport.headers.taken = offer.id;
      const { opened } = offer;
      if ("steps" in opened) adopt(stage, opened);
      else editor.open({ ...opened, version: live.version, example: "slide" in opened.settings });
    }
    if (wasLost) server.send({ ask: "open", pasted: visit.host.pasted });
  };
}
