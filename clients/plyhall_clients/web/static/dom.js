// Builds elements. A string always becomes a text node, so users' text cannot inject markup.

export const html = (tag, ...rest) => build(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

// Text centred on a point. Browsers round font metrics to whole units, which would misplace text
// that is smaller than a cell, so it is set a hundred times as large and scaled down.
export const svgText = (text, { x = 0, y = 0, ...attributes } = {}) =>
  svg("text", { ...attributes, transform: `translate(${x} ${y}) scale(.01)` }, text);

const isPresent = (item) => item !== undefined && item !== null && item !== false && item !== "";
const present = (items) => items.flat(Infinity).filter(isPresent);

function build(element, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isPresent(value)) element.setAttribute(name, present([value]).join(" "));
  }
  element.append(...present(children));
  return element;
}

// Replaces an element's children, and returns whether any changed. Unchanged children are kept,
// so that the focus, a selection or a click in progress survives.
export function fill(parent, ...children) {
  const wanted = [...build(document.createDocumentFragment(), {}, children).childNodes];
  const old = [...parent.childNodes];
  const changed = wanted.map((node, index) => !node.isEqualNode(old[index] ?? null));
  wanted.forEach((node, index) => {
    if (index >= old.length) parent.append(node);
    else if (changed[index]) old[index].replaceWith(node);
  });
  old.slice(wanted.length).forEach((node) => node.remove());
  return changed.includes(true) || old.length > wanted.length;
}

export function linkTo(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}
