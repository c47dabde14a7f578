/** Reads what playground/stage/wire.py and mount.py wrote. */

/** @import {Step} from "../math/graph.js" */
/** @import {Points, Scene} from "./draft.js" */
import { Graph } from "../math/graph.js";
import { sizeOf, tensor } from "../math/tensor.js";

/**
 * @typedef {Record<string, any>} Spec A block or a mark; layout.py, controls.py and marks.py define them.
 * @typedef {{looks: string[], data: string[], clears: Record<string, string[]>}} Rules
 * @typedef {object} Envelope
 * @property {string | null} answers The id of the request, or null if the scene came from the address.
 * @property {Scene} scene Without its points if the request had them.
 * @property {boolean} typed Whether the address held a scene.
 * @property {string} kind Data follows a person between pages of one kind.
 * @property {Spec} source The generator's settings, with the page's defaults filled in.
 * @property {string} digest Of the points on show.
 * @property {Points | null} points The generator's points, unless the browser has them.
 * @property {string} query
 * @property {string | null} kept The name of points that the query does not hold.
 * @property {string[]} notices
 * @property {Rules} rules
 * @property {{id: string, opened: Scene | {steps: import("./sequence.js").Step[]}} | null} offer What Python made, from a file say.
 * @property {{name: string, text: string} | null} download
 * @property {Spec | null} share
 */

/** A length, that much JSON, and what follows. @param {Uint8Array} bytes @returns {[any, Uint8Array]} */
function split(bytes) {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(4, end))), bytes.subarray(end)];
}

/** @param {Uint8Array} bytes @returns {{envelope: Envelope, view: Spec, graph: Graph}} */
export function decode(bytes) {
  const [envelope, rest] = split(bytes);
  const [{ tree, nodes }, raw] = split(rest);
  const numbers = new Float64Array(new Uint8Array(raw).buffer); // the copy is aligned
  let offset = 0;
  const steps = nodes.map((/** @type {Step} */ step) => {
    const [operation, , options] = step;
    if (operation === "number") return ["constant", [], tensor(options)];
    if (operation !== "array") return step;
    const data = numbers.subarray(offset, offset + sizeOf(options));
    offset += data.length;
    return ["constant", [], { data, shape: options }];
  });
  return { envelope, view: tree, graph: new Graph(steps) };
}
