// Describes elements, and updates the document to match a description.
// A string always becomes a text node, so users' text cannot inject markup.

/**
 * @typedef {Record<string, unknown>} Attributes
 *   `onclick` and the like are handlers, `key` keeps an element's identity in a list, an array is
 *   joined with spaces, and `false`, `null` and `undefined` leave the attribute out.
 * @typedef {{tag: string, namespace: string, attributes: Attributes, children: Child[]}} Description
 * @typedef {Description | Element | string | number | boolean | null | undefined | Children} Child
 *   A real element is placed as it is, so a component can draw its own contents.
 * @typedef {Child[]} Children
 */

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
// A user changes these, so they are set only when the description changes.
const PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, Description>} */
const descriptions = new WeakMap();

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => Description} */
export const html = (tag, attributes = {}, ...children) => ({ tag, namespace: HTML, attributes, children });

/** @type {typeof html} */
export const svg = (tag, attributes = {}, ...children) => ({ tag, namespace: SVG, attributes, children });

/**
 * Text centred on a point. Browsers round font metrics to whole units, which would misplace text
 * that is smaller than a cell, so it is set a hundred times as large and scaled down.
 * @type {(text: string, attributes?: Attributes) => Description}
 */
export const svgText = (text, { x = 0, y = 0, ...attributes } = {}) =>
  svg("text", { ...attributes, transform: `translate(${x} ${y}) scale(.01)` }, text);

/**
 * A real element, for a component to draw in.
 * @param {Description} description
 */
export function create(description) {
  const element = build(description);
  descriptions.delete(element); // Or its parent's `render` might reuse it for something else.
  return /** @type {HTMLElement} */ (element);
}

/**
 * Makes an element's children match their descriptions. Existing nodes are changed in place, so
 * the focus, a selection, typed text and a tap in progress all survive.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function render(parent, ...children) {
  const unused = Map.groupBy([...parent.childNodes].reverse(), identityOfNode);
  const wanted = flatten(children).map((child) => {
    if (child instanceof Element) return child;
    if (typeof child === "string") {
      const text = unused.get("#text")?.pop() ?? new Text();
      if (text.nodeValue !== child) text.nodeValue = child;
      return text;
    }
    const old = /** @type {Element | undefined} */ (unused.get(identityOf(child))?.pop());
    return old ? update(old, child) : build(child);
  });
  const kept = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Description} description */
const build = (description) => update(document.createElementNS(description.namespace, description.tag), description);

/** @type {(element: Element, description: Description) => Element} */
function update(element, description) {
  const before = descriptions.get(element)?.attributes ?? {};
  descriptions.set(element, description);
  render(element, description.children); // First, since a select's value needs its options.
  for (const name of Object.keys({ ...before, ...description.attributes })) {
    const value = description.attributes[name];
    if (value === before[name] || name === "key") continue;
    // A handler's result is dropped, since `false` would cancel the event.
    if (typeof value === "function") Reflect.set(element, name, (/** @type {Event} */ event) => void value(event));
    else if (name.startsWith("on") || PROPERTIES.includes(name)) Reflect.set(element, name, value ?? null);
    else if (value === undefined || value === null || value === false) element.removeAttribute(name);
    else {
      const text = Array.isArray(value) ? flatten(value).join(" ") : String(value);
      if (element.getAttribute(name) !== text) element.setAttribute(name, text);
    }
  }
  return element;
}

/** @type {(children: Child[]) => (Description | Element | string)[]} */
function flatten(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return flatten(child);
    if (typeof child === "number") return String(child);
    return child && child !== true ? child : [];
  });
}

/** @param {Description} description */
const identityOf = ({ tag, attributes }) => `${tag} ${attributes.key ?? ""}`;

/** @param {ChildNode} node */
function identityOfNode(node) {
  const description = descriptions.get(node);
  return description ? identityOf(description) : node.nodeName;
}
