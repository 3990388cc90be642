// A connect four bot that wins at once if it can, blocks if it must, and else likes the centre.
//
//     plyhall match connect4 "cmd:node connect4_bot.mjs" random

import { createInterface } from "node:readline";

const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];

/** Each column's discs from the bottom up, as seats. `position` is the columns played so far. */
function boardOf(position) {
  const board = Array.from({ length: 7 }, () => []);
  [...position].forEach((column, ply) => board[column - 1].push(ply % 2));
  return board;
}

function makesFour(board, move, seat) {
  const column = move - 1;
  const row = board[column].length;
  const run = (across, up) => {
    let length = 0;
    while (board[column + across * (length + 1)]?.[row + up * (length + 1)] === seat) length++;
    return length;
  };
  return DIRECTIONS.some(([across, up]) => run(across, up) + run(-across, -up) >= 3);
}

function choose({ position, legal_moves: moves, seat }) {
  const board = boardOf(position);
  const win = moves.find((move) => makesFour(board, move, seat));
  if (win) return { move: win, score: 1000 };
  const block = moves.find((move) => makesFour(board, move, 1 - seat));
  const [central] = [...moves].sort((a, b) => Math.abs(a - 4) - Math.abs(b - 4));
  return { move: block ?? central, score: 0 };
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(choose(JSON.parse(line))));
}
