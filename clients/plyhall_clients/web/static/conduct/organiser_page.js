// #/organiser/NAME: reports, silences and bans, and sign-in and sign-up links. NAME is optional.

import { Page } from "../app/page.js";
import { newSecret } from "../app/session.js";
import { connection } from "../net/connection.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { html } from "../ui/dom.js";
import { counted, dateText } from "../ui/formatting.js";
import { shareBox } from "../ui/share.js";
import { toast } from "../ui/toasts.js";
import { button, choice, field, form, linkTo, note, panel } from "../ui/widgets.js";

const POLL_MS = 15_000;
const PAST_TENSES = { silence: "silenced", ban: "banned" };

/** @param {string} name */
const playerLink = (name) => html("a", { href: linkTo("player", name) }, name);

export default class OrganiserPage extends Page {
  pollMs = POLL_MS;
  /** @type {Wire.Report[]} */
  #reports = [];
  /** @type {Wire.Sanction[]} */
  #sanctions = [];
  /** How many pages of each list are shown, and whether the server has more. */
  #pages = 1;
  #hasMore = false;

  async load() {
    const pages = Array.from({ length: this.#pages }, (_, index) => ({ page: index + 1 }));
    const [reports, sanctions] = await Promise.all([
      Promise.all(pages.map((page) => connection.request("get_reports", page))),
      Promise.all(pages.map((page) => connection.request("get_sanctions", page))),
    ]);
    this.#reports = reports.flatMap((each) => each.reports);
    this.#sanctions = sanctions.flatMap((each) => each.sanctions);
    this.#hasMore = Boolean(reports.at(-1)?.more || sanctions.at(-1)?.more);
  }

  title() {
    return "Organising";
  }

  view() {
    const showMore = () => {
      this.#pages += 1;
      return this.#reload();
    };
    return html(
      "div",
      { class: "narrow stack" },
      html("h1", {}, this.title()),
      this.#playerPanel(),
      panel("Reports", this.#reports.length ? this.#reports.map(this.#report) : note("No report is open.")),
      panel(
        "Silences and bans",
        this.#sanctions.length ? this.#sanctions.map(this.#sanction) : note("There are none."),
      ),
      this.#hasMore && button("Show older ones", showMore),
      signUpPanel(),
    );
  }

  #playerPanel() {
    /** @type {(act: (name: string) => unknown) => () => unknown} */
    const withName = (act) => async () => {
      const input = /** @type {HTMLInputElement} */ (this.element.querySelector("[name=player]"));
      if (!input.reportValidity()) return;
      await act((await connection.request("get_profile", { name: input.value.trim() })).name);
    };
    const name = { name: "player", value: this.parts[0], required: true, maxlength: 32, autocapitalize: "none" };
    return panel(
      "A player",
      field("Name", name),
      html(
        "div",
        { class: "buttons fill" },
        button("Sign-in link", withName(showSignInLink)),
        button(
          "Silence",
          withName((player) => this.#askForTerms(player, "silence")),
        ),
        button(
          "Ban",
          withName((player) => this.#askForTerms(player, "ban")),
        ),
      ),
    );
  }

  /** @param {Wire.Report} report */
  #report = ({ report, name, by, text, table, created }) =>
    html(
      "article",
      { class: "case stack", key: report },
      html(
        "div",
        {},
        html("strong", {}, playerLink(name)),
        html("small", { class: "muted" }, ` reported by ${by}, ${dateText(created)}`),
      ),
      html("p", {}, text),
      html(
        "div",
        { class: "buttons fill" },
        table && html("a", { class: "button", href: linkTo("table", table) }, "Game"),
        button("Silence", () => this.#askForTerms(name, "silence"), { "aria-label": `Silence ${name}` }),
        button("Ban", () => this.#askForTerms(name, "ban"), { "aria-label": `Ban ${name}` }),
        button("Close the report", () => connection.request("close_report", { report }).then(() => this.#reload())),
      ),
    );

  /** @param {Wire.Sanction} sanction */
  #sanction = ({ name, kind: anyKind, by, reason, until }) => {
    const kind = /** @type {Wire.LiftSanction["kind"]} */ (anyKind);
    const terms = `${PAST_TENSES[kind]} by ${by}${until ? ` until ${dateText(until)}` : ""}`;
    return html(
      "div",
      { class: "case heading", key: `${name} ${kind}` },
      html("div", {}, html("strong", {}, playerLink(name)), ` ${terms}`, reason && note(reason)),
      button("Lift", () => connection.request("lift_sanction", { name, kind }).then(() => this.#reload())),
    );
  };

  /** @type {(name: string, kind: Wire.AddSanction["kind"]) => Promise<void>} */
  #askForTerms(name, kind) {
    const verb = kind === "ban" ? "Ban" : "Silence";
    let days = 7;
    return openDialog(`${verb} ${name}`, ({ close }) => {
      /** @param {Record<string, string>} values */
      const impose = async ({ reason }) => {
        await connection.request("add_sanction", { name, kind, reason, days: days || undefined });
        close();
        toast(`Done: ${name} is ${PAST_TENSES[kind]}.`);
        await this.#reload();
      };
      /** @type {[number, string][]} */
      const lengths = [
        [1, "A day"],
        [7, "A week"],
        [30, "A month"],
        [0, "Until lifted"],
      ];
      return form(
        impose,
        { class: "stack" },
        note(kind === "ban" ? "Their games and pairings end at once." : "They can still play, but not chat."),
        choice("How long", lengths, days, (chosen) => {
          days = chosen;
        }),
        field("Reason", { name: "reason", maxlength: 1024, autocomplete: "off" }, "The player is shown this."),
        html("button", { class: "danger" }, `${verb} this player`),
      );
    });
  }

  async #reload() {
    await this.load();
    this.redraw();
  }
}

/** @param {string} name */
async function showSignInLink(name) {
  const link = await connection.request("add_link", { kind: "sign-in", secret: newSecret(), name });
  const advice = `Give this only to ${name}. It works once, until ${dateText(link.expires)}, and lets them set a password.`;
  const box = await shareBox(link.path, "Sign-in link");
  await openDialog(`Sign in ${name}`, () => [note(advice), box]);
}

function signUpPanel() {
  /** @param {Record<string, string>} values */
  const add = async (values) => {
    const [uses, days] = [Number(values.uses), Number(values.days)];
    const link = await connection.request("add_link", { kind: "sign-up", secret: newSecret(), uses, days });
    const box = await shareBox(link.path, "Sign-up link");
    openDialog("Sign-up link", () => [
      note(`It gives out ${counted(uses, "name")}, until ${dateText(link.expires)}.`),
      box,
    ]);
  };
  const revoke = async () => {
    if (!(await confirmed("Revoke every sign-up link?", "Revoke"))) return;
    await connection.request("revoke_sign_up_links", {});
    toast("No sign-up link works any longer.");
  };
  /** @type {(name: string, value: number, max: number) => Record<string, unknown>} */
  const count = (name, value, max) => ({ name, value, type: "number", min: 1, max, required: true });
  return panel(
    "Sign-up links",
    note(
      connection.welcome?.closed
        ? "A new player needs one to take a name."
        : "This server is open, so nobody needs one.",
    ),
    form(
      add,
      { class: "stack" },
      html(
        "div",
        { class: "inline" },
        field("People", count("uses", 30, 10_000)),
        field("Days", count("days", 7, 365)),
      ),
      html("div", { class: "buttons fill" }, html("button", {}, "Make a link"), button("Revoke all links", revoke)),
    ),
  );
}
