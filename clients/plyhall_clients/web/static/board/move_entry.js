// Builds one of the legal moves from steps, such as one square and then another. It holds no rules:
// the server lists each legal move with its steps.

import { topOf, withPieceMoved } from "./stacks.js";

/** The move that a player is entering: the steps so far, and the moves that they fit. */
export class MoveEntry {
  /** @type {string[]} */
  steps = [];

  /**
   * @param {Wire.LegalMove[]} choices
   * @param {Wire.Cell[]} cells
   * @param {Wire.Piece} ownPiece What a move that only names a cell is drawn as placing there.
   */
  constructor(choices, cells, ownPiece) {
    this.choices = choices;
    this.original = cells;
    this.ownPiece = ownPiece;
    this.onBoard = new Set(cells.map(({ step }) => step));
  }

  /** The cells as they would look after the steps so far. The server's next board replaces this guess. */
  get cells() {
    const path = this.steps.filter((step) => this.onBoard.has(step)).map((step) => this.cellFor(step));
    const [first, last] = [path[0], path.at(-1)];
    /** @type {Map<Wire.Cell | undefined, Wire.Piece | undefined>} */
    const changes = new Map();
    if (path.length === 1 && !first.piece && this.finished) changes.set(first, this.ownPiece);
    else if (first?.piece && last?.piece?.seat !== first.piece.seat)
      changes.set(first, undefined).set(last, first.piece);
    return this.original.map((cell) => (changes.has(cell) ? { ...cell, piece: changes.get(cell) } : cell));
  }

  /** The moves that begin on no cell, such as a pass or a bet. */
  get offBoardMoves() {
    return this.choices.filter(({ steps }) => !this.onBoard.has(steps[0]));
  }

  get candidates() {
    return [...new Set(this.continuations().map(({ choice }) => choice))];
  }

  get nextSteps() {
    return new Set(this.continuations().flatMap(({ rest }) => rest.slice(0, 1)));
  }

  /** The step of the piece that is selected, if one is. */
  get selected() {
    return this.steps.at(-1);
  }

  /** The move, once the steps make one and no other. */
  get finished() {
    const { candidates } = this;
    return candidates.length === 1 && this.continuations().some(({ rest }) => !rest.length) ? candidates[0] : null;
  }

  /** The moves to choose among where the board cannot tell them apart, as with a promotion. */
  get menu() {
    if (!this.steps.length || this.finished) return [];
    const stuck = this.continuations().filter(({ rest }) => !this.onBoard.has(rest[0]));
    return [...new Set(stuck.map(({ choice }) => choice))];
  }

  /**
   * Where the selected piece can go, each with the steps that lead there. The end of a run of
   * jumps can be chosen at once, if only one run ends there.
   * @returns {Map<string, string[]>}
   */
  get targets() {
    if (this.selected === undefined) return new Map();
    const runs = this.continuations()
      .map(({ rest }) => rest)
      .filter((rest) => this.onBoard.has(rest.at(-1) ?? ""));
    const ends = [...Map.groupBy(runs, (rest) => rest[rest.length - 1])].filter(([, all]) => all.length === 1);
    const targets = new Map(ends.map(([end, [rest]]) => [end, rest]));
    for (const step of this.nextSteps) if (this.onBoard.has(step)) targets.set(step, [step]);
    return targets;
  }

  /**
   * Enters a step. One that does not continue the move starts a new one, and repeating a step cancels it.
   * @param {string} step
   */
  pick(step) {
    const [route, wasSelected] = [this.targets.get(step), this.selected === step];
    if (route) {
      this.steps.push(...route);
    } else {
      this.deselect();
      if (!wasSelected && this.nextSteps.has(step)) this.steps.push(step);
    }
  }

  deselect() {
    this.steps = [];
  }

  undo() {
    this.deselect();
  }

  /**
   * The cell that stands for a step. Where several share one, as in a column, it is the lowest empty one.
   * @param {string} step
   */
  cellFor(step) {
    const cells = this.original.filter((cell) => cell.step === step).sort((one, other) => other.row - one.row);
    return cells.find(({ piece }) => !piece) ?? cells[0];
  }

  /**
   * The cell on which the selected piece would land.
   * @param {string} step
   */
  landingFor(step) {
    return this.cellFor(step);
  }

  /**
   * The legal move that typed text names. A start of a word such as `pass` is enough.
   * @param {string} text
   */
  named(text) {
    const lower = text.toLowerCase();
    const begun = this.offBoardMoves.filter(
      ({ label }) => /^\p{L}+$/u.test(text) && label.toLowerCase().startsWith(lower),
    );
    return (
      this.choices.find(({ move, label }) => text === move || text === label) ?? (begun.length === 1 ? begun[0] : null)
    );
  }

  /** Each move that is still possible, with the steps that it lacks. */
  continuations() {
    return this.stepOrders()
      .filter(({ steps }) => this.steps.every((step, index) => steps[index] === step))
      .map(({ choice, steps }) => ({ choice, rest: steps.slice(this.steps.length) }));
  }

  stepOrders() {
    return this.choices.flatMap((choice) =>
      [choice.steps, ...(choice.other_steps ?? [])].map((steps) => ({ choice, steps })),
    );
  }
}

/** Move entry for the `points` surface: pairs of steps (origin, target), entered in any order. */
export class StackEntry extends MoveEntry {
  get cells() {
    return pairsOf(this.steps).reduce(
      (cells, [origin, target]) => withPieceMoved(cells, origin, target),
      this.original,
    );
  }

  get nextSteps() {
    const pairs = this.continuations().flatMap(({ rest }) => pairsOf(rest));
    if (this.selected) return new Set(pairs.filter(([origin]) => origin === this.selected).map(([, target]) => target));
    const own = new Set(this.cells.filter(({ piece }) => piece?.seat === this.ownPiece.seat).map(({ step }) => step));
    return new Set(pairs.map(([origin]) => origin).filter((origin) => own.has(origin)));
  }

  get selected() {
    return this.steps.length % 2 ? this.steps.at(-1) : undefined;
  }

  get menu() {
    return [];
  }

  /** A piece may also go as far as several dice take it. */
  get targets() {
    const entered = this.steps;
    /** @type {Map<string, string[]>} */
    const targets = new Map(this.selected ? [...this.nextSteps].map((step) => [step, [step]]) : []);
    for (const [stop, route] of targets) {
      this.steps = [...entered, ...route, stop];
      for (const step of this.nextSteps) if (!targets.has(step)) targets.set(step, [...route, stop, step]);
    }
    this.steps = entered;
    return targets;
  }

  deselect() {
    if (this.selected) this.steps.pop();
  }

  undo() {
    this.steps = this.steps.slice(0, this.selected ? -1 : -2);
  }

  /** @param {string} step */
  cellFor(step) {
    return topOf(this.cells, step);
  }

  /** @param {string} step */
  landingFor(step) {
    return topOf(withPieceMoved(this.cells, this.selected ?? step, step), step);
  }

  continuations() {
    const done = pairsOf(this.steps);
    return this.stepOrders().flatMap(({ choice, steps }) => {
      const rest = pairsOf(steps);
      if (!rest.length) return [];
      for (const [origin, target] of done) {
        const index = rest.findIndex((pair) => pair[0] === origin && pair[1] === target);
        if (index < 0) return [];
        rest.splice(index, 1);
      }
      return { choice, rest: rest.flat() };
    });
  }
}

/** @param {string[]} steps */
const pairsOf = (steps) => steps.flatMap((step, index) => (index % 2 ? [[steps[index - 1], step]] : []));
