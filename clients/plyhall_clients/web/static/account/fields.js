// The fields that several of the account's forms have.

import { connection } from "../net/connection.js";
import { field } from "../ui/widgets.js";

/** A closed server says nothing before sign-in. The browser's own idea of a safe connection then decides. */
export const takesPasswords = () => (connection.welcome ? Boolean(connection.welcome.passwords) : isSecureContext);

/** @param {string} label */
export const newPasswordField = (label) =>
  field(
    label,
    { name: "password", type: "password", required: true, minlength: 8, autocomplete: "new-password" },
    "8 characters or more.",
  );

export const nameField = () =>
  field(
    "Name",
    {
      name: "name",
      required: true,
      maxlength: 32,
      pattern: "[A-Za-z0-9][\\w.\\-]*",
      autocomplete: "username",
      autocapitalize: "off",
    },
    "Letters, digits, _ . and -, without spaces.",
  );

/** @param {string} [value] */
export const displayNameField = (value) =>
  field(
    "Display name",
    { name: "displayName", value, autocomplete: "name" },
    "Optional. It is shown beside your name, such as Anna Müller.",
  );
