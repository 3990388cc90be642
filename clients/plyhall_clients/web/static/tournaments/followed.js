// The base of the pages that show one tournament, and keep up with it.

import { Page } from "../app/page.js";
import { connection } from "../net/connection.js";
import { attempt } from "../ui/toasts.js";
import { progressText } from "./wording.js";

export class FollowedTournament extends Page {
  /** It is set before the first `view`. */
  report = /** @type {Wire.TournamentReport} */ ({});
  /** What to fetch, besides the standings and the latest round. @type {{round?: number, log?: boolean}} */
  wanted = {};
  #reportedAt = 0;
  #fetches = 0;
  #timer = setInterval(() => this.#reportedAt && this.tick(), 1000);
  #stopListening = connection.listen((event) => {
    // The server says this once for each request, and may say it before answering the first.
    if (event.type === "tournament_changed") attempt(() => this.refresh());
  });

  /** The field that names this tournament in a request. */
  get address() {
    return { tournament: this.parts[0] ?? "" };
  }

  get progress() {
    return progressText(this.report.info, (performance.now() - this.#reportedAt) / 1000);
  }

  async load() {
    const fetch = ++this.#fetches;
    const report = await connection.request("get_tournament", { ...this.address, ...this.wanted, follow: true });
    // Answers can overtake each other. The first is always taken, as `view` may be called next.
    if (fetch === this.#fetches || !this.#reportedAt) [this.report, this.#reportedAt] = [report, performance.now()];
  }

  async refresh() {
    await this.load();
    this.redraw();
  }

  /** Called every second. */
  tick() {
    if (this.report.info.seconds_left !== undefined) this.redraw();
  }

  title() {
    return this.report.info.name;
  }

  close() {
    super.close();
    clearInterval(this.#timer);
    this.#stopListening();
  }
}
