// The page's one websocket, which comes back by itself after any outage.

import { decode, encode } from "./msgpack.js";

const PROTOCOL = 1;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const HEARTBEAT_MS = 10_000;
const PASSING_REFUSALS = ["unavailable", "limit"];

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Connection {
  #socket = null;
  #token;
  #listener;
  #unanswered = new Map();
  #requestsSent = 0;
  #wait = FIRST_WAIT_MS;
  #isOverdue = false;
  welcome = null;

  // The listener has `up()`, `down()`, `refused(refusal)` and `hear(message)`.
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#checkPulse(), HEARTBEAT_MS);
  }

  // Without a token the visitor is a guest, who claims no name and may only look.
  open(token) {
    const address = new URL(".", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#token = token;
    this.#isOverdue = false;
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(encode({ type: "hello", protocol: PROTOCOL, token }));
    socket.onmessage = ({ data }) => this.#receive(decode(data));
    socket.onclose = () => this.#tryAgain();
  }

  // Rejects with a `Refusal`. An outage leaves it unsettled, as `up()` then has all asked anew.
  request(type, fields = {}) {
    const asker = {};
    asker.answer = new Promise((resolve, reject) => Object.assign(asker, { resolve, reject }));
    if (this.welcome) {
      const id = `${++this.#requestsSent}`;
      this.#unanswered.set(id, asker);
      this.#socket.send(encode({ type, id, ...fields }));
    }
    return asker.answer;
  }

  // Settles once the requests made so far have been answered.
  answered() {
    return Promise.allSettled([...this.#unanswered.values()].map(({ answer }) => answer));
  }

  #receive(message) {
    this.#isOverdue = false;
    const asker = this.#unanswered.get(message.id);
    this.#unanswered.delete(message.id);
    if (asker && message.type === "error") {
      asker.reject(new Refusal(message));
    } else if (asker) {
      asker.resolve(message);
    } else if (message.type === "welcome") {
      this.welcome = message;
      this.#wait = FIRST_WAIT_MS;
      this.#listener.up();
    } else if (this.welcome) {
      this.#listener.hear(message);
    } else if (message.type === "error" && !PASSING_REFUSALS.includes(message.code)) {
      this.#hangUp();
      this.#listener.refused(new Refusal(message));
    }
  }

  // A page cannot send a ping. Leaving no table is the request that costs the server least.
  #checkPulse() {
    if (!this.#socket) return;
    if (this.#isOverdue) {
      this.#tryAgain();
    } else {
      this.#isOverdue = true;
      this.request("leave", { table: "" });
    }
  }

  #tryAgain() {
    this.#hangUp();
    this.#listener.down();
    // At random within the wait, so that a whole class does not come back in one instant.
    setTimeout(() => this.open(this.#token), this.#wait * (0.5 + Math.random() / 2));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
  }

  #hangUp() {
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = this.welcome = null;
    this.#unanswered.clear();
  }
}
