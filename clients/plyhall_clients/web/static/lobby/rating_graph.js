// A player's rating over time.

import { svg } from "../ui/dom.js";
import { dateText } from "../ui/formatting.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 150, 36, 352, 8, 128];

/** @param {[number, number][]} history Unix times and ratings, from games at even steps. */
export function ratingGraph(history) {
  const ratings = history.map(([, rating]) => rating);
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [25, 50, 100, 200].find((size) => most - least <= 3 * size) ?? 500;
  const [low, high] = [step * Math.floor(least / step), step * (Math.floor(most / step) + 1)];
  /** @param {number} rating */
  const yOf = (rating) => BOTTOM - ((BOTTOM - TOP) * (rating - low)) / (high - low);
  // Games are spaced evenly, or an evening's games would fall on one spot.
  const heights = (ratings.length > 1 ? ratings : [least, least]).map(yOf);
  const line = heights.map((y, index) => `${LEFT + ((RIGHT - LEFT) * index) / (heights.length - 1)},${y}`);
  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const ends = [history[0], history[history.length - 1]];
  const [from, to] = ends.map(([time, rating]) => `${Math.round(rating)} on ${dateText(time)}`);
  return svg(
    "svg",
    { class: "graph", viewBox: [0, 0, WIDTH, HEIGHT], role: "img", "aria-label": `Rating from ${from} to ${to}` },
    levels.map((level) => [
      svg("path", { class: "level", d: `M${LEFT} ${yOf(level)}H${RIGHT}` }),
      svg("text", { x: LEFT - 6, y: yOf(level) + 3, "text-anchor": "end" }, level),
    ]),
    svg("polygon", { points: [`${LEFT},${BOTTOM}`, line, `${RIGHT},${BOTTOM}`] }),
    svg("polyline", { points: line }),
    svg("circle", { cx: RIGHT, cy: heights.at(-1), r: 3.5 }),
    svg("text", { x: LEFT, y: HEIGHT - 4 }, dateText(ends[0][0])),
    svg("text", { x: RIGHT, y: HEIGHT - 4, "text-anchor": "end" }, dateText(ends[1][0])),
  );
}
