/** The dialogs that the stage draws itself: sharing, the list of keys, and a person's own sequence. */

/** @import {Stage} from "../stage.js" */
/** @import {Spec} from "../session/wire.js" */
import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { KEYS } from "./keys.js";
import { sequenceEditor } from "./sequence.js";

/** @param {string} name @param {Blob} content */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** Browsers allow this only on https or localhost. @param {string} text @returns whether it worked */
export const copy = (text) =>
  navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  ) ?? Promise.resolve(false);

/** @param {string} label @param {string} text */
function copyable(label, text) {
  const onfocus = (/** @type {any} */ { target }) => target.select();
  return h(
    "label",
    {},
    h("span", { class: "name" }, label),
    h("textarea", { readonly: true, rows: 3, value: text, onfocus }),
  );
}

/** @param {Stage} stage @param {Spec} share */
function sharing(stage, share) {
  const box = `-4 -4 ${share.modules + 8} ${share.modules + 8}`;
  return [
    share.warnings.map((/** @type {string} */ warning) => h("p", { class: "warning" }, warning)),
    share.link && h("p", { role: "status" }, share.copied ? "The link is copied." : "Select the link to copy it."),
    share.qr &&
      h(
        "svg",
        { class: "qr", viewBox: box, role: "img", "aria-label": "QR code of the link" },
        h("path", { d: share.qr }),
      ),
    share.link && [copyable("Link", share.link), copyable("To embed it in a page", share.iframe)],
    h(
      "button",
      { type: "button", class: "plain", onclick: () => stage.press({ ask: "scene" }) },
      "Save the scene file",
    ),
  ];
}

/** @param {Stage} stage */
export function sheet(stage) {
  const open = stage.sheet;
  const keys = () =>
    h(
      "table",
      {},
      h(
        "tbody",
        {},
        KEYS.map(([key, what]) => h("tr", {}, h("th", {}, key), h("td", {}, what))),
      ),
    );
  const title = open?.keys ? "Keys" : open?.sequence ? "My sequence" : "Share";
  const close = () => stage.show(null);
  return h(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: close },
    open && [
      h("header", {}, h("h2", {}, title), iconButton("close", "Close", close)),
      open.keys ? keys() : open.sequence ? sequenceEditor(stage) : sharing(stage, open),
    ],
  );
}
