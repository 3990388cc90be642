// Line icons on a grid of 24, in the colour of the text.

import { svg } from "./dom.js";

const PATHS = {
  first: "M6 5v14M18 6l-7 6 7 6",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M18 5v14M6 6l7 6-7 6",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  flag: "M6 21V4M6 5c5-3 7 3 13 0v9c-6 3-8-3-13 0",
  draw: "M6 9h12M6 15h12",
  down: "M6 6l6 6 6-6M6 13l6 6 6-6",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M10 21h4M9 17h6c0-3 3-4 3-8A6 6 0 0 0 6 9c0 4 3 5 3 8",
  again: "M20 4v5h-5M20 9a8.300 8.300 0 1 0 .3 5",
  graph: "M4 4v16h16M7 15l4-5 3 3 5-7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  sound: "M4 10v4h3l5 5V5l-5 5zM16 9a4 4 0 0 1 0 6M18.500 6a8 8 0 0 1 0 12",
  mute: "M4 10v4h3l5 5V5l-5 5zM16 9.500l5 5M21 9.500l-5 5",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M13 7a2 2 0 1 0 4 0 2 2 0 1 0-4 0M7 17a2 2 0 1 0 4 0 2 2 0 1 0-4 0",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5L20 7",
  send: "M5 12h14M13 6l6 6-6 6",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  pause: "M9 5v14M15 5v14",
  person: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c1-8 15-8 16 0",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PATHS[name] }));
