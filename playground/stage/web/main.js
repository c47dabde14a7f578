/** The component's entry, called with every response. It makes one visit, and one stage for each page. */

/** @import {Component} from "./host.js" */
import { Host, leaveForNamedPage, runPageInAddress, unwrap } from "./host.js";
import { BrowserStorage } from "./session/storage.js";
import { Transport } from "./session/transport.js";
import { Visit } from "./session/visit.js";
import { decode } from "./session/wire.js";
import { Stage } from "./stage.js";
import { addSkipButton } from "./ui/focus.js";
import { undoKey } from "./ui/keys.js";
import { forgetMarks } from "./ui/marks.js";
import "./ui/scatter.js";
import { reopenSequence } from "./ui/sequence.js";

/** @type {Host | undefined} */
let host;
/** @type {Visit | undefined} */
let visit;
/** @type {Stage | undefined} */
let current;
/** Sends a request from the page that was on show last. @type {((request: object) => void) | undefined} */
let lastPost;
let mounts = 0;
/** The page or the step of a lesson that is on show. Another one opens at its top. */
let place = "";

/** Connect to Streamlit and the browser, once for the document. @param {string[]} pages */
function connect(pages) {
  const connected = new Host(pages);
  connected.onTravel(() => {
    if (visit) visit.travelled = true;
    current?.editor.refresh();
  });
  // Undo can lead to another page, and must go on working while no stage is on show.
  addEventListener("keydown", (event) => current && undoKey(current.editor, event));
  addEventListener("storage", () => {
    visit?.progress.catchUp();
    visit?.homework.catchUp(visit.store.scene);
    current?.editor.refresh();
  });
  // A hidden tab gets no frames, and the browser may discard it with no further event.
  document.addEventListener("visibilitychange", () => visit?.save());
  addEventListener("beforeunload", () => {
    if (visit) visit.address.isLeaving = true;
  });
  addEventListener("pagehide", () => {
    visit?.save();
    visit?.address.keepAgain();
  });
  // A page that the browser had frozen knows nothing of the work done since.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  addSkipButton();
  return connected;
}

/** Take the stage away and forget the visit. Browser tests do this to a tab that waits for the next test. */
export function endVisit() {
  if (visit) visit.travelled = true; // so that it writes to the address no more
  current?.destroy();
  if (host) host.reloaded = "";
  visit = current = undefined;
  place = "";
}

/**
 * End the visit and start another at an address, as loading it would, but without loading Streamlit again.
 * Browser tests open their scenes this way. @param {string} address
 */
export function visitAnew(address) {
  endVisit();
  // Only now: an answer that came sooner would start the new visit at the old address.
  lastPost?.({ session: crypto.randomUUID() });
  history.pushState(null, "", address);
  runPageInAddress();
}

/** @param {Component} component */
export default function mount(component) {
  const { bytes, parent, post } = unwrap(component);
  const response = decode(bytes);
  const { envelope } = response;
  const pages = Object.keys(envelope.rules.kinds);
  if (!host && leaveForNamedPage(pages)) return undefined;
  if (host && !visit && (envelope.answers || envelope.scene.page !== host.page)) return undefined; // for the last visit
  host ??= connect(pages);
  if (!visit) {
    reopenSequence();
    forgetMarks();
    visit = new Visit(host, new BrowserStorage(window), envelope);
    visit.address.onwritten = () => current?.editor.refresh();
  }
  if (current?.root.parentElement === parent && current.live.page === envelope.scene.page) {
    current.transport.post = post;
    current.receive(response);
  } else {
    current?.destroy();
    current = new Stage(parent, visit, response, new Transport(visit.store, host, post));
  }
  lastPost = post;
  const stage = current;
  const now = [stage.live.page, ...envelope.rules.step.map((name) => stage.live.shown.settings[name])].join();
  if (place !== now) host.scrollToTop();
  place = now;
  // Streamlit also cleans up after a call that a newer one has overtaken, and that must not end the stage.
  const turn = ++mounts;
  return () => turn === mounts && stage.destroy();
}
