// Animates the change from one picture to the next. It knows no rules: it compares the two.

/** @import { PlacedCell } from "./layout.js" */
/** @import { Picture } from "./picture.js" */

import { create, render, svg } from "../ui/dom.js";
import { nearest } from "./layout.js";

const SLIDE_MS = 190;
const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {PlacedCell} cell */
const contentOf = ({ piece, label, name, dark }) =>
  piece ? `${piece.seat} ${piece.symbol} ${dark}` : label && label !== name ? `label ${label}` : "";

/**
 * The cells of `one` whose content is not on the same cell of `other`.
 * @type {(one: Picture, other: Picture) => PlacedCell[]}
 */
function changedIn(one, other) {
  const others = new Map(other.layout.cells.map((cell) => [cell.name, contentOf(cell)]));
  return one.layout.cells.filter((cell) => contentOf(cell) && contentOf(cell) !== others.get(cell.name));
}

/**
 * @param {Element} root Already shows `after`.
 * @param {Element} departures A layer in which taken pieces fade.
 * @param {{before: Picture, after: Picture, path: string[], dropped?: string}} change
 *   `path` names the cells of the move. A piece that was dragged to `dropped` is there already.
 */
export function animate(root, departures, { before, after, path, dropped }) {
  if (lessMotion.matches || document.hidden || before.isFlipped !== after.isFlipped) return;
  const gone = new Set(changedIn(before, after));
  for (const cell of changedIn(after, before)) {
    const origin = after.surface.motion === "slide" ? originOf(cell, [...gone], path) : undefined;
    if (origin) gone.delete(origin);
    const element = root.querySelector(`[data-content="${CSS.escape(cell.name)}"] > g`);
    if (!element || cell.name === dropped) continue;
    if (origin) slide(element, route(origin, cell, after, path));
    else if (after.surface.motion === "drop") drop(element, cell);
    else appear(element, after.hasCards);
  }
  for (const cell of gone) {
    if (!cell.piece || after.hasCards) continue;
    const element = create(svg("g", { transform: `translate(${cell.x} ${cell.y})` }));
    render(element, before.drawContent(cell));
    departures.append(element);
    const fading = element.animate({ opacity: [0.8, 0] }, SLIDE_MS);
    fading.onfinish = fading.oncancel = () => element.remove();
  }
}

/**
 * The nearest like piece that has gone, or after a promotion the seat's piece that began the move.
 * @type {(cell: PlacedCell, gone: PlacedCell[], path: string[]) => PlacedCell | undefined}
 */
function originOf(cell, gone, path) {
  const own = gone.filter(({ piece }) => piece && piece.seat === cell.piece?.seat);
  const alike = own.filter(({ piece }) => piece?.symbol === cell.piece?.symbol);
  return nearest(alike, cell) ?? own.find(({ name }) => name === path[0]);
}

/**
 * The stops of a piece, which are more than two in a run of jumps.
 * @type {(origin: PlacedCell, target: PlacedCell, picture: Picture, path: string[]) => PlacedCell[]}
 */
function route(origin, target, { layout }, path) {
  if (path[0] !== origin.name || path.at(-1) !== target.name) return [origin, target];
  return path.flatMap((step) => layout.cells.find(({ name }) => name === step) ?? []);
}

/** @type {(element: Element, stops: PlacedCell[]) => void} */
function slide(element, stops) {
  const end = stops[stops.length - 1];
  const frames = stops.map(({ x, y }) => ({ transform: `translate(${x - end.x}px, ${y - end.y}px)`, easing: "ease" }));
  element.parentElement?.parentElement?.append(element.parentElement); // Above the pieces that it passes.
  element.animate(frames, SLIDE_MS * (stops.length - 1));
}

/** @type {(element: Element, cell: PlacedCell) => void} */
function drop(element, { y }) {
  const frames = [
    { transform: `translateY(${-y}px)`, easing: "ease-in" },
    { transform: "none", offset: 0.75, easing: "ease-out" },
    { transform: "translateY(-.14px)", easing: "ease-in" },
    { transform: "none" },
  ];
  element.animate(frames, 160 * Math.sqrt(y));
}

/** @type {(element: Element, isCard: boolean) => void} */
function appear(element, isCard) {
  const transform = [isCard ? "scaleX(0)" : "scale(1.25)", "none"];
  element.animate({ opacity: [0.3, 1], transform }, { duration: SLIDE_MS, easing: "ease-out" });
}
