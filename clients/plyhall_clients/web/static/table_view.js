// Shows one table, live or finished, with controls to step through its moves.

import { drawBoard } from "./board.js";
import { fill, html, linkTo } from "./dom.js";
import { moveRows, seatRows, evaluationParts } from "./panels.js";
import { playerName, playersText, resultText, termsText } from "./formatting.js";

const TICK_MS = 100;
const KEYS = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };

// The pieces, commonest first, so that each chess player's badge is a pawn.
function commonestFirst(cells) {
  const pieces = cells.flatMap(({ piece }) => piece ?? []);
  const counts = new Map();
  for (const { symbol } of pieces) counts.set(symbol, (counts.get(symbol) ?? 0) + 1);
  return pieces.sort((one, other) => counts.get(other.symbol) - counts.get(one.symbol));
}

export class TableView {
  #connection;
  #onStep;
  #wanted = null; // How many moves to show. `null` follows the game.
  #past = null;
  #isFetching = false;
  #isDrawDue = false;
  #flipped = false;
  #samples = new Map();
  #timer = setInterval(() => this.#drawSeats(), TICK_MS);
  // A list cannot be scrolled until it is on the page, which gives it a size.
  #sizes = new ResizeObserver(() => {
    this.#showCurrentMove();
    this.#showLatestChat();
  });
  #parts = {
    heading: html("h1"),
    board: html("div", { class: "board" }),
    notes: html("div", { class: "notes" }),
    seats: html("ul", { class: "seats" }),
    status: html("p", { class: "status", role: "status" }),
    searchInfo: html("div", { class: "evaluation" }),
    moves: html("ol", { class: "moves", onclick: (event) => this.#onMoveClicked(event) }),
    chat: html("ul", { class: "chat" }),
  };

  // `onStep` is called with the number of moves shown, whenever the visitor changes that.
  constructor(connection, table, onStep) {
    this.table = table;
    this.#connection = connection;
    this.#onStep = onStep;
    const { heading, board, notes, seats, status, searchInfo, moves, chat } = this.#parts;
    this.side = html("div", { class: "side" }, seats, status, searchInfo, this.#controls(), moves, chat);
    this.element = html(
      "section",
      { class: "table" },
      heading,
      html("div", { class: "stage" }, board, notes),
      this.side,
    );
    this.#draw();
    this.#sizes.observe(moves);
    this.#sizes.observe(chat);
  }

  get isLookingBack() {
    return this.#wanted !== null;
  }

  close() {
    clearInterval(this.#timer);
    this.#sizes.disconnect();
    if (!this.table.isOver) this.#connection.request("leave", { table: this.table.id });
  }

  // Fetches the events that were missed during an outage.
  async catchUp() {
    const query = { table: this.table.id, after: this.table.lastEvent, view: true };
    this.handleMessage(await this.#connection.request("watch", query));
    this.#isFetching = false;
    this.goTo(this.#wanted ?? Infinity);
  }

  handleMessage(message) {
    if (message.table !== this.table.id) return;
    this.table.handleMessage(message);
    if (message.events?.some((event) => event.type === "took_back")) this.goTo(Infinity);
    this.#drawSoon();
  }

  press(key) {
    if (Object.hasOwn(KEYS, key)) this.#step(KEYS[key]);
    if (key === "f") this.#flip();
    return Object.hasOwn(KEYS, key);
  }

  goTo(plies) {
    this.#wanted = plies < this.table.moves.length ? Math.max(plies, 0) : null;
    if (this.#wanted === null) this.#past = null;
    this.#drawSoon();
    this.#fetchPast();
  }

  #step(change) {
    this.goTo((this.#wanted ?? this.table.moves.length) + change);
    this.#onStep(this.#wanted);
  }

  #flip() {
    this.#flipped = !this.#flipped;
    this.#drawSoon();
  }

  #onMoveClicked(event) {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.goTo(Number(link.hash.split("/").at(-1)));
    this.#onStep(this.#wanted);
  }

  // One request at a time, so that a held key does not queue up boards that nobody will see.
  async #fetchPast() {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      while (this.#wanted !== null && this.#wanted !== this.#past?.plies) {
        const query = { table: this.table.id, plies: this.#wanted };
        const { board } = await this.#connection.request("get_board", query);
        if (this.#wanted !== null) this.#past = { plies: query.plies, board };
        this.#drawSoon();
      }
    } finally {
      this.#isFetching = false;
    }
  }

  #controls() {
    const button = (sign, title, onclick) =>
      html("button", { title, "aria-label": title, onclick }, sign);
    return html(
      "div",
      { class: "controls" },
      button("|‹", "The start", () => this.#step(-Infinity)),
      button("‹", "One move back", () => this.#step(-1)),
      button("›", "One move on", () => this.#step(1)),
      button("›|", "The latest move", () => this.#step(Infinity)),
      this.table.state.board?.flips && button("⇅", "Turn the board round", () => this.#flip()),
    );
  }

  // Draws at most once a frame, since bots can move far more often.
  #drawSoon() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  #draw() {
    const { id, info, moves, state, chat } = this.table;
    const parts = this.#parts;
    const { plies, board = {} } = this.#past ?? { plies: moves.length, board: state.board };
    const terms = termsText(info);
    document.title = `${playersText(info)} - plyhall`;
    fill(parts.heading, info.match ? html("a", { href: linkTo("match", info.match) }, terms) : terms);
    this.#drawStage(board, this.table.movedCells(plies));
    this.#drawSeats();
    fill(parts.status, this.#status(plies));
    fill(parts.searchInfo, evaluationParts(info, this.table.searchInfo(plies)));
    if (fill(parts.moves, moveRows(this.table, plies, (ply) => linkTo("table", id, ply)))) {
      this.#showCurrentMove();
    }
    const lines = chat.map(({ text, isChat }) => html("li", { class: !isChat && "muted" }, text));
    if (fill(parts.chat, lines)) this.#showLatestChat();
  }

  #showCurrentMove() {
    const { moves } = this.#parts;
    const top = moves.querySelector("[aria-current]")?.offsetTop ?? 0;
    moves.scrollTop = top - moves.clientHeight / 2;
  }

  #showLatestChat() {
    this.#parts.chat.scrollTop = this.#parts.chat.scrollHeight;
  }

  #drawStage(board, moved) {
    const options = { seats: this.table.info.seats, moved, flipped: this.#flipped };
    fill(this.#parts.board, drawBoard(board, options));
    fill(this.#parts.notes, (board.notes ?? []).join("\n"));
    if (board.surface === "cards") return;
    for (const piece of commonestFirst(board.cells ?? [])) {
      if (!this.#samples.has(piece.seat)) this.#samples.set(piece.seat, piece);
    }
  }

  // Two seats are listed as they sit at the board, and more in order of play.
  #drawSeats() {
    const order = [...this.table.info.seats.keys()];
    if (order.length === 2 && !this.#flipped) order.reverse();
    const isConnected = Boolean(this.#connection.welcome);
    fill(this.#parts.seats, seatRows(this.table, { order, isConnected, samples: this.#samples }));
  }

  #status(plies) {
    const { info, moves, state } = this.table;
    if (plies < moves.length) return `After ${plies} of ${moves.length} moves.`;
    if (state.result) return html("strong", {}, resultText(info, state.result));
    if (state.status === "waiting") return "Waiting for the seats to be taken.";
    return state.to_move === undefined ? "Chance is to move." : `${playerName(info, state.to_move)} is to move.`;
  }
}
