// The chessmen, each drawn in a square of 100. `parts` are filled from back to front, and `lines` are engraved.

const BASE = "M24 89h52a2 2 0 0 0 2-2v-2c0-5-3-8-8-8H30c-5 0-8 3-8 8v2a2 2 0 0 0 2 2z";
const BAND = "M32 68h36a4.500 4.500 0 0 1 0 9H32a4.500 4.500 0 0 1 0-9z";

/** @type {(x: number, y: number, r: number) => string} */
const ball = (x, y, r) => `M${x} ${y - r}a${r} ${r} 0 0 1 0 ${2 * r}a${r} ${r} 0 0 1 0 ${-2 * r}z`;

const KING = {
  letter: "k",
  name: "king",
  parts: [
    "M46.500 7h7v6h6v7h-6v12h-7V20h-6v-7h6z",
    "M50 27c6 0 10 4 10 10 0 7-6 13-10 21-4-8-10-14-10-21 0-6 4-10 10-10z",
    "M32 69c-2-8-16-12-16-23 0-8 6-13 14-13 10 0 17 9 20 20 3-11 10-20 20-20 8 0 14 5 14 13 0 11-14 15-16 23z",
    BAND,
    BASE,
  ],
  lines: "M50 55v9M40 60c-1-9-5-18-11-18M60 60c1-9 5-18 11-18M34 68h32M32 77h36",
};

const QUEEN = {
  letter: "q",
  name: "queen",
  parts: [
    "M31 69 16 31l18 19-2-30 12.500 27L50 16l5.500 31L68 20l-2 30 18-19-15 38z",
    [ball(15, 28, 5), ball(31.5, 18, 5), ball(50, 13.5, 5), ball(68.5, 18, 5), ball(85, 28, 5)].join(""),
    BAND,
    BASE,
  ],
  lines: "M34 60c10-3 22-3 32 0M34 68h32M32 77h36",
};

const ROOK = {
  letter: "r",
  name: "rook",
  parts: ["M32 70l3-31h30l3 31z", "M26 16h11v8h7.500v-8h11v8H63v-8h11v16l-8 8H34l-8-8z", BAND, BASE],
  lines: "M31 32h38M38 40h24M35 68h30M32 77h36",
};

const BISHOP = {
  letter: "b",
  name: "bishop",
  parts: [
    "M32 78c6-3 9-7 10-13h16c1 6 4 10 10 13z",
    "M50 18c11 7 19 17 19 27 0 6-3 11-8 15H39c-5-4-8-9-8-15 0-10 8-20 19-27z",
    ball(50, 13.5, 5.5),
    "M37 59h26a3.750 3.750 0 0 1 0 7.500H37a3.750 3.750 0 0 1 0-7.500z",
    BASE,
  ],
  lines: "M58 32 48 46M40 59h20M35 77h30",
};

const KNIGHT = {
  letter: "n",
  name: "knight",
  parts: [
    "M30 78c0-12 8-18 14-24 2-2 4-5 4-9-4 4-8 5-12 6-3 1-4 5-8 7-3 1-6 0-7-2-4-1-6-5-4-9 3-6 8-12 11-18 2-4 5-7 9-9" +
      "l1-10 8 8 5-7 3 9c19 4 24 27 19 58z",
    BASE,
  ],
  lines: `M56 28c10 7 13 22 11 41M33 77h36M23 48l.500 1${ball(36, 32, 1.3)}`,
};

const PAWN = {
  letter: "p",
  name: "pawn",
  parts: [
    "M34 78c7-6 9-14 9.500-25h13c.5 11 2.500 19 9.500 25z",
    ball(50, 34, 13),
    "M38 46h24a3.750 3.750 0 0 1 0 7.500H38a3.750 3.750 0 0 1 0-7.500z",
    "M28 89h44a2 2 0 0 0 2-2v-2c0-5-3-8-8-8H34c-5 0-8 3-8 8v2a2 2 0 0 0 2 2z",
  ],
  lines: "M42 46h16M37 77h26",
};

const IN_UNICODE_ORDER = [KING, QUEEN, ROOK, BISHOP, KNIGHT, PAWN];

/** The artwork for each of Unicode's chess symbols, hollow or solid. */
export const CHESSMEN = new Map([..."♔♕♖♗♘♙♚♛♜♝♞♟"].map((symbol, index) => [symbol, IN_UNICODE_ORDER[index % 6]]));
