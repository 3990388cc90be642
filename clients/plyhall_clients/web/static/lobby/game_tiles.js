// The server's games, each with a picture of its board if it has one.

import { hasPicture, thumbnail } from "../board/picture.js";
import { connection } from "../net/connection.js";
import { create, html, render } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/**
 * Each game's picture, which is fetched and drawn only once. It is `null` for a game without a board.
 * @type {Map<string, Promise<Element | null>>}
 */
const pictures = new Map();

/** @param {Wire.GameInfo} game */
async function fetchPicture({ name, seats }) {
  const { board } = await connection.request("get_sample_board", { game: name }).catch(() => ({ board: {} }));
  const roles = seats.map((role) => ({ role }));
  return hasPicture(board) ? create(thumbnail(board, roles)) : null;
}

/**
 * An element that fills itself in as the pictures arrive.
 * @param {(game: Wire.GameInfo) => unknown} choose
 */
export function createGameTiles(choose) {
  const element = create(html("div", { class: "stack" }));
  const games = connection.welcome?.games ?? [];
  /** @type {Map<Wire.GameInfo, Element | null>} */
  const arrived = new Map();
  /** @param {Wire.GameInfo} game */
  function tile(game) {
    const label = [html("span", { class: "picture" }, arrived.get(game)), html("span", {}, game.title)];
    return button(label, () => choose(game), { class: "tile", key: game.name });
  }
  function draw() {
    const plain = games.filter((game) => arrived.get(game) === null);
    const buttons = plain.map((game) => button(game.title, () => choose(game), { class: "chip", key: game.name }));
    render(
      element,
      html("div", { class: "tiles" }, games.filter((game) => !plain.includes(game)).map(tile)),
      html("div", { class: "buttons" }, buttons),
    );
  }
  for (const game of games) {
    const picture = pictures.get(game.name) ?? fetchPicture(game);
    pictures.set(game.name, picture);
    picture.then((drawn) => arrived.set(game, drawn)).then(draw);
  }
  draw();
  return element;
}
