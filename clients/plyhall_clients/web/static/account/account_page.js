// #/account: the visitor's display name, password, devices and API tokens.

import { Page } from "../app/page.js";
import { newSecret, session } from "../app/session.js";
import { ignoredRows } from "../conduct/player_dialog.js";
import { connection } from "../net/connection.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { accountName, dateText } from "../ui/formatting.js";
import { shareBox } from "../ui/share.js";
import { toast } from "../ui/toasts.js";
import { button, copyable, field, form, linkTo, note, panel } from "../ui/widgets.js";
import { displayNameField, newPasswordField, takesPasswords } from "./fields.js";

export default class AccountPage extends Page {
  /** @type {Wire.OwnAccount | null} */
  #account = null;

  async load() {
    if (!session.name) return location.replace(linkTo("sign-in"));
    this.#account = await connection.request("get_account", {});
  }

  title() {
    return "Your account";
  }

  view() {
    const account = this.#account;
    if (!account) return null;
    const ignored = ignoredRows(account, (changed) => this.#show(changed));
    return html(
      "div",
      { class: "narrow stack" },
      html("h1", {}, accountName(account.name, account.display_name)),
      html(
        "div",
        { class: "buttons fill" },
        html("a", { class: "button", href: linkTo("player", account.name) }, "Games and ratings"),
        button("Sign out", () => this.#signOut(account)),
      ),
      account.organiser && html("a", { class: "button", href: linkTo("organiser") }, "Reports, bans and links"),
      account.guest
        ? panel(
            "You are a guest",
            note("Create an account to play rated games and to use other devices. Your games stay yours."),
            html("a", { class: "button primary", href: linkTo("sign-up") }, "Create an account"),
            html("a", { class: "button", href: linkTo("sign-in") }, "Sign in"),
          )
        : [
            this.#displayName(account),
            takesPasswords() && this.#password(account),
            this.#devices(account),
            this.#apiTokens(account),
          ],
      ignored.length > 0 && panel("Muted and blocked", ignored),
    );
  }

  /** @param {Wire.OwnAccount} account */
  #displayName(account) {
    /** @param {Record<string, string>} values */
    const save = async ({ displayName }) => {
      await connection.request("set_display_name", { display_name: displayName.trim() });
      toast("Your display name is saved.");
      session.connect(); // The header shows what `welcome` says.
    };
    return panel(
      "Profile",
      form(save, { class: "stack" }, displayNameField(account.display_name), html("button", {}, "Save the name")),
    );
  }

  /** @param {Wire.OwnAccount} account */
  #password({ has_password: hasPassword, may_reset_password: mayReset }) {
    /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
    const save = async ({ password, old }, element) => {
      this.#show(await connection.request("set_password", { password, old_password: old }));
      element.reset();
      toast("Your password is saved.");
    };
    const old = { name: "old", type: "password", required: true, autocomplete: "current-password" };
    return panel(
      "Password",
      form(
        save,
        { class: "stack" },
        hasPassword && !mayReset && field("Current password", old),
        newPasswordField("New password"),
        html("button", {}, "Save the password"),
      ),
    );
  }

  /** @param {Wire.OwnAccount} account */
  #devices({ tokens = [] }) {
    const addDevice = async () => {
      const { path } = await connection.request("add_link", { kind: "sign-in", secret: newSecret() });
      const box = await shareBox(path, "Sign-in link");
      await openDialog("Add a device", () => [
        note("Open this link there. It works once, and signs in whoever uses it."),
        box,
      ]);
      await this.#reload();
    };
    return panel("Devices", this.#tokenRows(tokens.filter(({ api }) => !api)), button("Add a device", addDevice));
  }

  /** @param {Wire.OwnAccount} account */
  #apiTokens({ tokens = [] }) {
    /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
    const add = async ({ label }, element) => {
      const token = `ply_${newSecret()}`;
      this.#show(await connection.request("add_api_token", { token, label }));
      element.reset();
      const advice = note("Copy it now, as it is shown only once. Give it to a bot with --token.");
      openDialog("Your API token", () => [advice, copyable("The token", token)]);
    };
    const label = field("What it is for", { name: "label", required: true, maxlength: 64 });
    return panel(
      "API tokens",
      note("A token lets a bot play as you. It cannot change your account."),
      this.#tokenRows(tokens.filter(({ api }) => api)),
      form(add, { class: "stack" }, label, html("button", {}, "Make a token")),
    );
  }

  /** @param {Wire.TokenInfo[]} tokens */
  #tokenRows(tokens) {
    return tokens.map(({ token_id, label, created, current }) => {
      const end = () => connection.request("sign_out", { token_id }).then(() => this.#reload());
      return html(
        "div",
        { class: "heading token", key: token_id },
        html(
          "div",
          {},
          html("strong", {}, label || "Unnamed"),
          html("small", { class: "muted" }, `Since ${dateText(created)}`),
        ),
        current ? html("span", { class: "pill" }, "This device") : button("Revoke", end),
      );
    });
  }

  /** @param {Wire.OwnAccount} account */
  async #signOut({ has_password: hasPassword, tokens = [] }) {
    const hasWayBack = hasPassword || tokens.some(({ api, current }) => !api && !current);
    if (!hasWayBack && !(await confirmed("You have no password to sign in with again. Sign out?", "Sign out"))) return;
    await connection.request("sign_out", {});
    session.forget();
  }

  async #reload() {
    this.#show(await connection.request("get_account", {}));
  }

  /** @param {Wire.OwnAccount} account */
  #show(account) {
    this.#account = account;
    this.redraw();
  }
}
