// A link to pass on, as text and as a QR code.

/** @import { Child } from "./dom.js" */

import { connection } from "../net/connection.js";
import { html, svg } from "./dom.js";
import { button, copyable } from "./widgets.js";

/**
 * Fetches what is needed to share one of this page's addresses, such as `#/table/ID`.
 * @type {(fragment: string, label: string) => Promise<Child>}
 */
export async function shareBox(fragment, label) {
  // Another device cannot use a loopback address, so the server names its own on the network.
  const isLoopback = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const url = new URL(fragment, (isLoopback && connection.welcome?.web_url) || new URL(".", location.href)).href;
  const { rows } = await connection.request("get_qr_code", { url });
  const squares = rows.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")));
  return html(
    "div",
    { class: "share stack", key: "share" },
    svg(
      "svg",
      {
        class: "qr-code",
        viewBox: [0, 0, rows.length, rows.length],
        role: "img",
        "aria-label": "The link as a QR code",
      },
      svg("path", { d: squares.join("") }),
    ),
    copyable(label, url),
    "share" in navigator && button("Share", () => navigator.share({ url }).catch(() => {})), // It rejects if dismissed.
  );
}
