/** Describe the page afresh on every frame; only what differs is touched, so focus and drags survive. */

/**
 * @typedef {{tag: string, props: Record<string, any>, children: Child[]}} Description
 * @typedef {Description | Element | string} Child
 */

/** @type {Record<string, string>} */
const NAMESPACES = { svg: "http://www.w3.org/2000/svg", math: "http://www.w3.org/1998/Math/MathML" };

/** @type {WeakMap<Node, Description>} */
const described = new WeakMap();

/** Strings become text nodes, never markup. @param {string} tag @param {Record<string, any>} props @param {any[]} children @returns {Description} */
export function h(tag, props = {}, ...children) {
  return { tag, props, children: children.flat(9).filter((child) => child) };
}

/** Make an element's children match their descriptions. @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const found = spare.findIndex((node) => matches(node, child));
    return found < 0 ? create(parent, child) : spare.splice(found, 1)[0];
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, i) => {
    if (parent.childNodes[i] !== node) parent.insertBefore(node, parent.childNodes[i] ?? null);
    const child = children[i];
    if (typeof child === "string") {
      if (node.nodeValue !== child) node.nodeValue = child;
    } else if (!(child instanceof Element)) update(/** @type {Element} */ (node), child);
  });
}

/** @param {Node} node @param {Child} child */
function matches(node, child) {
  if (typeof child === "string") return node.nodeType === Node.TEXT_NODE;
  if (child instanceof Element) return node === child;
  const old = described.get(node);
  return old?.tag === child.tag && old.props.key === child.props.key && old.props.class === child.props.class;
}

/** @param {Element} parent @param {Child} child @returns {Node} */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (child instanceof Element) return child;
  return document.createElementNS(NAMESPACES[child.tag] ?? parent.namespaceURI, child.tag);
}

/** @param {any} element @param {Description} description */
function update(element, description) {
  if (described.get(element) === description) return;
  const old = described.get(element)?.props ?? {};
  const { props } = description;
  described.set(element, description);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key" || name === "value") continue;
    if (name.startsWith("on") || name === "checked") element[name] = value ?? null;
    else if (value === old[name]) continue;
    else if (value === undefined || value === null || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  patch(element, description.children);
  // Last, because a list needs its options and a slider its range; and not over what is being typed.
  const typing = element.type === "text" && element === document.activeElement && element.dataset.typing;
  if ("value" in props && !typing && element.value !== String(props.value)) element.value = props.value;
}
