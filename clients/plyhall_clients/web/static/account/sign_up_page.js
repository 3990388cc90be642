// #/sign-up, and #/sign-up/SECRET, which is an invitation to a closed server.

import { Page } from "../app/page.js";
import { session } from "../app/session.js";
import { html } from "../ui/dom.js";
import { form, linkTo, note } from "../ui/widgets.js";
import { createAccount } from "./create_account.js";
import { displayNameField, nameField, newPasswordField, takesPasswords } from "./fields.js";

export default class SignUpPage extends Page {
  title() {
    return "Create an account";
  }

  view() {
    return form(
      (values) => createAccount(values, { link: this.parts[0], destination: linkTo("account") }),
      { class: "narrow card padded stack" },
      html("h1", {}, this.title()),
      session.isGuest && note(`The games that you have played as ${session.name} stay yours.`),
      nameField(),
      displayNameField(),
      takesPasswords()
        ? newPasswordField("Password")
        : note(
            "This connection is not encrypted, so it takes no password. This browser stays signed in, and can " +
              "make links for your other devices.",
          ),
      html("button", { class: "primary" }, "Create the account"),
      html("a", { class: "button quiet", href: linkTo("sign-in") }, "I have an account"),
    );
  }
}
