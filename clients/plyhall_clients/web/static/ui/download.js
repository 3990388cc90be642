// Saves text as a file.

import { create, html } from "./dom.js";

/** @type {(name: string, text: string) => void} */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  create(html("a", { href, download: name })).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
