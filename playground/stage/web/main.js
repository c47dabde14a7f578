/** The component's entry. Streamlit calls it on every reply, so it makes the stage only once a page. */

import { decode } from "./session/wire.js";
import { Stage } from "./stage.js";

/** @type {Stage | null} */
let current = null;

/** @param {{data: Uint8Array, parentElement: HTMLElement, setStateValue: (name: string, value: object) => void}} component */
export default function mount({ data, parentElement, setStateValue }) {
  const reply = decode(data);
  const post = (/** @type {object} */ request) => setStateValue("request", request);
  if (current?.root.parentElement === parentElement && current.shown.page === reply.envelope.scene.page) {
    current.courier.post = post;
    current.receive(reply);
  } else {
    current?.destroy();
    const root = parentElement.appendChild(Object.assign(document.createElement("div"), { className: "stage" }));
    root.dataset.testid = "stage";
    current = new Stage(root, reply, post);
  }
  const stage = current;
  return () => stage.destroy();
}
