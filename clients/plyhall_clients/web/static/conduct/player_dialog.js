// What a player can do about another's conduct: mute, block or report.

/** @import { Child } from "../ui/dom.js" */

import { session } from "../app/session.js";
import { connection } from "../net/connection.js";
import { openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { toast } from "../ui/toasts.js";
import { button, field, form, linkTo, note } from "../ui/widgets.js";

/** @typedef {Wire.SetRelation["relation"]} Relation */

const EFFECTS = {
  none: "Muting hides this player's chat. Blocking also stops challenges and seeks between you.",
  mute: "Muted: you do not see what this player says.",
  block: "Blocked: you cannot challenge or talk to each other, and no seek will pair you.",
};

/**
 * A button that opens the dialog, for anyone who has a name other than that one.
 * @type {(name: string, label: string, table?: string) => Child}
 */
export const conductButton = (name, label, table) =>
  Boolean(session.name) &&
  name !== session.name &&
  button(label, () => openConduct(name, table), { class: "quiet conduct", key: name });

/**
 * The players whom an account mutes or blocks.
 * @type {(account: Wire.OwnAccount, onChange: (account: Wire.OwnAccount) => void) => Child[]}
 */
export const ignoredRows = ({ muted = [], blocked = [] }, onChange) =>
  [...blocked, ...muted].map((name) =>
    html(
      "div",
      { class: "heading", key: name },
      html("a", { href: linkTo("player", name) }, name),
      button(blocked.includes(name) ? "Unblock" : "Unmute", () => setRelation(name, "none").then(onChange)),
    ),
  );

/** @type {(name: string, relation: Relation) => Promise<Wire.OwnAccount>} */
const setRelation = (name, relation) => connection.request("set_relation", { name, relation });

/** @type {(name: string, table?: string) => Promise<void>} */
async function openConduct(name, table) {
  let account = await connection.request("get_account", {});
  await openDialog(name, ({ close, redraw }) => {
    const relation = account.blocked?.includes(name) ? "block" : account.muted?.includes(name) ? "mute" : "none";
    /** @type {(label: string, wanted: Relation) => Child} */
    const changeTo = (label, wanted) =>
      button(label, async () => {
        account = await setRelation(name, wanted);
        redraw();
      });
    /** @param {Record<string, string>} values */
    const report = async ({ text }) => {
      await connection.request("add_report", { name, text, table });
      close();
      toast("The organisers have your report.");
    };
    return [
      note(EFFECTS[relation]),
      html(
        "div",
        { class: "buttons fill" },
        relation !== "block" && (relation === "mute" ? changeTo("Unmute", "none") : changeTo("Mute", "mute")),
        relation === "block" ? changeTo("Unblock", "none") : changeTo("Block", "block"),
      ),
      form(
        report,
        { class: "stack" },
        field(
          "What happened?",
          { name: "text", required: true, maxlength: 1024, autocomplete: "off" },
          table ? "Only the organisers read this, with a link to this game." : "Only the organisers read this.",
        ),
        html("button", {}, "Send a report"),
      ),
      account.organiser && html("a", { class: "button", href: linkTo("organiser", name) }, "Silence or ban"),
    ];
  });
}
