// The server's games as tiles, each with a picture of its board.

/** @import { Child } from "../ui/dom.js" */

import { hasPicture, thumbnail } from "../board/picture.js";
import { connection } from "../net/connection.js";
import { create, html, render } from "../ui/dom.js";
import { button } from "../ui/widgets.js";

/** @type {Map<string, HTMLElement>} Each game's picture is fetched and drawn only once. */
const pictures = new Map();

/** @param {Wire.GameInfo} game */
function pictureOf({ name, title, seats }) {
  const known = pictures.get(name);
  if (known) return known;
  const element = create(html("span", { class: "picture", "aria-hidden": "true" }));
  /** @param {Wire.Board} board */
  const draw = (board) =>
    render(
      element,
      hasPicture(board)
        ? thumbnail(
            board,
            seats.map((role) => ({ role })),
          )
        : title[0],
    );
  connection.request("get_sample_board", { game: name }).then(
    ({ board }) => draw(board),
    () => draw({}),
  );
  pictures.set(name, element);
  return element;
}

/** @type {(choose: (game: Wire.GameInfo) => unknown) => Child} */
export const gameTiles = (choose) =>
  html(
    "div",
    { class: "tiles" },
    connection.welcome?.games.map((game) =>
      button([pictureOf(game), html("span", {}, game.title)], () => choose(game), { class: "tile", key: game.name }),
    ),
  );
