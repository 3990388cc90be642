// Gives a visitor or a guest a name of their own.

import { session } from "../app/session.js";
import { connection, RequestError } from "../net/connection.js";
import { attempt } from "../ui/toasts.js";

/**
 * Resolves once the page is connected under the new name.
 * @param {Record<string, string>} values Those of the fields in `fields.js`.
 * @param {{link?: string, destination?: string}} options A sign-up link's secret, and the address to go on to.
 */
export async function createAccount({ name, password, displayName }, { link, destination } = {}) {
  const shown = displayName.trim() || undefined;
  if (session.isGuest && !link) {
    await connection.request("register", { name, password, display_name: shown });
  } else {
    await session.signIn({ name, link }, destination).catch((error) => {
      // The server's own advice is about a terminal's flags.
      const message = `the name ${name} is taken; choose another`;
      throw error.code === "name_taken" ? new RequestError({ code: error.code, message }) : error;
    });
    if (password) await attempt(() => connection.request("set_password", { password }));
    if (shown) await attempt(() => connection.request("set_display_name", { display_name: shown }));
  }
  await session.reconnect(destination);
}
