// The pages, by the first part of their address. Each is fetched when it is first visited.

/** @type {Record<string, () => Promise<{default: typeof import("./page.js").Page}>>} */
export const ROUTES = {
  "": () => import("../lobby/lobby_page.js"),
  games: () => import("../lobby/games_page.js"),
  ladders: () => import("../lobby/ladders_page.js"),
  player: () => import("../lobby/player_page.js"),
  play: () => import("../lobby/play_page.js"),
  table: () => import("../game/table_page.js"),
  review: () => import("../review/review_page.js"),
  live: () => import("../game/live_page.js"),
  match: () => import("../game/live_page.js"),
  tournaments: () => import("../tournaments/list_page.js"),
  tournament: () => import("../tournaments/tournament_page.js"),
  projector: () => import("../tournaments/projector_page.js"),
  account: () => import("../account/account_page.js"),
  organiser: () => import("../conduct/organiser_page.js"),
  "sign-in": () => import("../account/sign_in_page.js"),
  "sign-up": () => import("../account/sign_up_page.js"),
};

/** The header's links: a page's name, and its label. */
export const NAVIGATION = [
  ["", "Play"],
  ["live", "Watch"],
  ["ladders", "Ratings"],
  ["tournaments", "Tournaments"],
];
