// The page's websocket, which reconnects after any outage.

import { decode, encode } from "./msgpack.js";

const PROTOCOL = 1;
const MIN_RETRY_MS = 250;
const MAX_RETRY_MS = 5000;
const HEARTBEAT_MS = 10_000;
const TEMPORARY_ERRORS = ["unavailable", "limit"];

export class RequestError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

export class Connection {
  #socket = null;
  #token;
  #listener;
  #pending = new Map();
  #requestsSent = 0;
  #retryMs = MIN_RETRY_MS;
  #isOverdue = false;
  welcome = null;

  // The listener has `onUp()`, `onDown()`, `onRefused(error)` and `onMessage(message)`.
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#heartbeat(), HEARTBEAT_MS);
  }

  // Without a token the visitor connects as a guest, who has no name and can only watch.
  open(token) {
    const address = new URL(".", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    this.#token = token;
    this.#isOverdue = false;
    const socket = (this.#socket = new WebSocket(address));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(encode({ type: "hello", protocol: PROTOCOL, token }));
    socket.onmessage = ({ data }) => this.#receive(decode(data));
    socket.onclose = () => this.#reconnect();
  }

  // Rejects with a `RequestError`. After an outage it never settles: `onUp()` asks again.
  request(type, fields = {}) {
    const call = {};
    call.answer = new Promise((resolve, reject) => Object.assign(call, { resolve, reject }));
    if (this.welcome) {
      const id = `${++this.#requestsSent}`;
      this.#pending.set(id, call);
      this.#socket.send(encode({ type, id, ...fields }));
    }
    return call.answer;
  }

  // Settles once the requests made so far have been answered.
  answered() {
    return Promise.allSettled([...this.#pending.values()].map(({ answer }) => answer));
  }

  #receive(message) {
    this.#isOverdue = false;
    const call = this.#pending.get(message.id);
    this.#pending.delete(message.id);
    if (call && message.type === "error") {
      call.reject(new RequestError(message));
    } else if (call) {
      call.resolve(message);
    } else if (message.type === "welcome") {
      this.welcome = message;
      this.#retryMs = MIN_RETRY_MS;
      this.#listener.onUp();
    } else if (this.welcome) {
      this.#listener.onMessage(message);
    } else if (message.type === "error" && !TEMPORARY_ERRORS.includes(message.code)) {
      this.#disconnect();
      this.#listener.onRefused(new RequestError(message));
    }
  }

  // Browsers cannot send a ping, so the heartbeat is the cheapest request: leaving no table.
  #heartbeat() {
    if (!this.#socket) return;
    if (this.#isOverdue) {
      this.#reconnect();
    } else {
      this.#isOverdue = true;
      this.request("leave", { table: "" });
    }
  }

  #reconnect() {
    this.#disconnect();
    this.#listener.onDown();
    // Jitter keeps a restarted server's clients from all reconnecting at once.
    setTimeout(() => this.open(this.#token), this.#retryMs * (0.5 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
  }

  #disconnect() {
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = this.welcome = null;
    this.#pending.clear();
  }
}
