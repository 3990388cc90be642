// What a visitor can do about their own place in a tournament.

/** @import { Child } from "../ui/dom.js" */
/** @import { FollowedTournament } from "./followed.js" */

import { createAccount } from "../account/create_account.js";
import { displayNameField, nameField } from "../account/fields.js";
import { openTable } from "../app/open_table.js";
import { session } from "../app/session.js";
import { connection } from "../net/connection.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { button, form, linkTo, note } from "../ui/widgets.js";

/** @type {(page: FollowedTournament) => Child} */
export function entryButtons({ address, report: { info, own, own_game: game } }) {
  if (info.status === "over" || own?.status === "removed") return null;
  const { format = "swiss", rounds = Infinity } = info.settings;
  const next = (info.round ?? 0) + 1;
  const [isIn, hasBye, table] = [own?.status === "active", own?.byes?.includes(next), game?.table];
  const join = () => (session.isMember ? connection.request("join_tournament", address) : joinUnderNewName(address));
  const withdraw = async () =>
    (format === "arena" || (await confirmed("Stop being paired? You can come back later.", "Withdraw"))) &&
    connection.request("withdraw", address);
  const toggleBye = () => connection.request("request_bye", { ...address, round: next, cancel: hasBye });
  return html(
    "div",
    { class: "buttons fill", key: "entry" },
    table && button("Go to my board", () => openTable("join", { table }), { class: "primary", key: "board" }),
    !isIn && button(own ? "I am back" : "Join", join, { class: "primary", key: "join" }),
    isIn &&
      format === "swiss" &&
      next <= rounds &&
      button(hasBye ? `Play round ${next}` : `Miss round ${next}`, toggleBye, { key: "bye" }),
    isIn && button(format === "arena" ? "Pause" : "Withdraw", withdraw, { key: "withdraw" }),
  );
}

/**
 * The standings need a lasting name, so whoever has come by a link chooses one here. A closed server gives none out.
 * @param {{tournament: string}} address
 */
function joinUnderNewName(address) {
  if (connection.welcome?.closed && !session.name) return location.assign(linkTo("sign-in"));
  return openDialog("Choose your name", ({ close }) => {
    /** @param {Record<string, string>} values */
    async function submit(values) {
      await createAccount(values);
      close();
      await connection.request("join_tournament", address);
    }
    return form(
      submit,
      { class: "stack" },
      nameField(),
      displayNameField(),
      note("This browser stays signed in. Your account's page can add a password, or sign in another device."),
      html("button", { class: "primary" }, "Join the tournament"),
      html("a", { class: "button quiet", href: linkTo("sign-in") }, "I have an account"),
    );
  });
}
