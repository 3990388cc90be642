// Buttons, form fields and other small parts that many pages use.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

import { html } from "./dom.js";
import { icon } from "./icons.js";
import { attempt, toast } from "./toasts.js";

/** @type {(...parts: (string | number)[]) => string} */
export const linkTo = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/**
 * If the server refuses what `action` asks, the reason is shown.
 * @type {(label: Child, action: () => unknown, attributes?: Attributes) => Child}
 */
export const button = (label, action, attributes = {}) =>
  html("button", { type: "button", onclick: () => attempt(action), ...attributes }, label);

/** @type {(name: IconName, label: string, action: () => unknown, attributes?: Attributes) => Child} */
export const iconButton = (name, label, action, attributes = {}) =>
  button(icon(name), action, { class: "quiet square", title: label, "aria-label": label, ...attributes });

/** @type {(...children: Child[]) => Child} */
export const note = (...children) => html("p", { class: "muted" }, children);

/** @type {(title: Child, ...children: Child[]) => Child} */
export const section = (title, ...children) =>
  html("section", { class: "section", key: title }, html("h2", {}, title), children);

/** @type {(title: string, ...children: Child[]) => Child} */
export const panel = (title, ...children) =>
  html("section", { class: "card padded stack", key: title }, html("h2", {}, title), children);

/** @type {(label: string, attributes: Attributes, help?: string) => Child} */
export const field = (label, attributes, help) =>
  html(
    "div",
    { class: "field", key: label },
    html("label", {}, html("span", {}, label), html("input", attributes)),
    help && html("small", { class: "muted" }, help),
  );

/**
 * A form that passes its fields' values, by name, to `action`, and cannot be sent twice at once.
 * @param {(values: Record<string, string>, form: HTMLFormElement) => unknown} action
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function form(action, attributes, ...children) {
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.target);
    if (element.ariaBusy) return;
    const values = Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, `${value}`]));
    element.ariaBusy = "true";
    await attempt(() => action(values, element));
    element.ariaBusy = null;
  }
  return html("form", { onsubmit, ...attributes }, children);
}

/**
 * A row of options, of which one is chosen.
 * @template {string | number} Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => void} choose
 */
export function choice(label, options, chosen, choose) {
  const radios = options.map(([value, text]) =>
    html(
      "label",
      { key: value },
      html("input", { type: "radio", name: label, checked: value === chosen, onchange: () => choose(value) }),
      html("span", {}, text),
    ),
  );
  return html("fieldset", { class: "choice", key: label }, html("legend", {}, label), html("div", {}, radios));
}

/**
 * As `choice`, for more options than fit in a row.
 * @type {(label: string, options: [string, string][], chosen: string, choose: (value: string) => void) => Child}
 */
export function dropDown(label, options, chosen, choose) {
  /** @param {Event} event */
  const onchange = ({ target }) => choose(/** @type {HTMLSelectElement} */ (target).value);
  const entries = options.map(([value, text]) => html("option", { value }, text));
  const select = html("select", { value: chosen, onchange, "aria-label": label }, entries);
  return html("label", { class: "field", key: label }, html("span", {}, label), select);
}

/**
 * A table of figures, which scrolls sideways on a narrow screen.
 * @type {(caption: Child, headings: string[], rows: Child[][]) => Child}
 */
export const dataTable = (caption, headings, rows) =>
  html(
    "div",
    { class: "card data", tabindex: 0 },
    html(
      "table",
      {},
      html("caption", {}, caption),
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          headings.map((heading) => html("th", { scope: "col" }, heading)),
        ),
      ),
      html(
        "tbody",
        {},
        rows.map((cells) =>
          html(
            "tr",
            {},
            cells.map((cell) => html("td", {}, cell)),
          ),
        ),
      ),
    ),
  );

/**
 * Links to the pages before and after, in a list of several.
 * @type {(page: number, hasMore: boolean, linkToPage: (page: number) => string) => Child}
 */
export const pager = (page, hasMore, linkToPage) =>
  html(
    "div",
    { class: "buttons" },
    page > 1 && html("a", { class: "button", href: linkToPage(page - 1) }, "Previous page"),
    hasMore && html("a", { class: "button", href: linkToPage(page + 1) }, "Next page"),
  );

/**
 * Text to pass on, such as a link or a token, with a button that copies it.
 * @type {(label: string, text: string) => Child}
 */
export function copyable(label, text) {
  /** @param {Event} event */
  function copy({ currentTarget }) {
    const copier = /** @type {HTMLElement} */ (currentTarget);
    copier.parentElement?.querySelector("input")?.select();
    // Unlike the clipboard API, this also works without TLS, as on a club's Wi-Fi.
    if (document.execCommand("copy")) toast("Copied.");
  }
  return html(
    "div",
    { class: "inline" },
    html("input", { readonly: true, value: text, "aria-label": label }),
    html("button", { type: "button", onclick: copy }, icon("copy"), "Copy"),
  );
}
