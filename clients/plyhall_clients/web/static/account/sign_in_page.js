// #/sign-in, and #/sign-in/SECRET, which is a one-time link.

/** @import { Credentials } from "../net/connection.js" */

import { Page } from "../app/page.js";
import { session } from "../app/session.js";
import { connection, RequestError } from "../net/connection.js";
import { html } from "../ui/dom.js";
import { sentence } from "../ui/formatting.js";
import { field, form, linkTo, note } from "../ui/widgets.js";
import { takesPasswords } from "./fields.js";

export default class SignInPage extends Page {
  #fault = "";

  async load() {
    const [link] = this.parts.splice(0); // A link works only once.
    if (link) await this.#signIn({ link });
  }

  title() {
    return "Sign in";
  }

  view() {
    const { refusal } = session;
    const isClosed = refusal?.code === "not_allowed" || connection.welcome?.closed;
    const fault = this.#fault || (refusal && !isClosed && sentence(refusal.message));
    const byPassword = form(
      ({ name, password }) => this.#signIn({ login: { name: name.trim(), password } }),
      { class: "stack" },
      field("Name", { name: "name", required: true, autocomplete: "username", autocapitalize: "off" }),
      field("Password", { name: "password", type: "password", required: true, autocomplete: "current-password" }),
      html("button", { class: "primary" }, "Sign in"),
    );
    const byToken = form(
      ({ token }) => this.#signIn({ token: token.trim() }),
      { class: "stack" },
      field("Token", { name: "token", type: "password", required: true, autocomplete: "off" }),
      html("button", {}, "Use this token"),
    );
    return html(
      "div",
      { class: "narrow card padded stack" },
      html("h1", {}, this.title()),
      fault && html("p", { class: "fault", role: "alert", key: "fault" }, fault),
      isClosed && note("This server is for its members. An organiser can send you a link to join."),
      takesPasswords()
        ? [byPassword, note("If you have forgotten your password, ask an organiser for a sign-in link.")]
        : note(
            "This connection is not encrypted, so it takes no passwords. Sign in with a link: make one on the " +
              "account page of a device where you are signed in, or ask an organiser.",
          ),
      html("details", {}, html("summary", {}, "I have a token"), byToken),
      !isClosed && html("a", { class: "button", href: linkTo("sign-up") }, "Create an account"),
    );
  }

  /** @param {Credentials} credentials */
  async #signIn(credentials) {
    // On a closed server this form stands in for any page, which then follows by itself.
    const hasOwnAddress = location.hash.startsWith(linkTo("sign-in"));
    try {
      await session.signIn(credentials, hasOwnAddress ? "#/" : undefined);
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      const isCutShort = credentials.link && error.code === "bad_request";
      this.#fault = isCutShort ? "This link is not whole. Copy all of it." : sentence(error.message);
      this.redraw();
    }
  }
}
