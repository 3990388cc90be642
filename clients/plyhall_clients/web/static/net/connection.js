// The page's websocket. After an outage it reconnects, and sends unanswered requests again.

const PROTOCOL = 1;
const SUBPROTOCOL = "plyhall.json";
const MIN_RETRY_MS = 250;
const MAX_RETRY_MS = 5000;
const HEARTBEAT_MS = 10_000;
const WAKE_UP_PATIENCE_MS = 3000;
const TEMPORARY_ERRORS = ["unavailable", "limit"];

/**
 * @typedef {Wire.ServerMessage | {type: "down"} | {type: "refused", error: RequestError}} ConnectionEvent
 *   A message that answers no request, or a change of state. `welcome` says that the connection is up.
 * @typedef {Omit<Wire.Hello, "type" | "protocol">} Credentials
 */

/** The server's refusal of a request. */
export class RequestError extends Error {
  /** @param {{code: string, message: string}} refusal */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** Random hexadecimal text. The server remembers request ids, so a counter would not do. */
export function randomId(bytes = 12) {
  return [...crypto.getRandomValues(new Uint8Array(bytes))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Credentials} credentials */
function openSocket(credentials) {
  const address = new URL(".", location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const socket = new WebSocket(address, SUBPROTOCOL);
  socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, ...credentials }));
  return socket;
}

/**
 * Says hello on a socket of its own, so that a wrong password does not end the page's connection.
 * @type {(credentials: Credentials) => Promise<void>}
 */
export const tryHello = (credentials) =>
  new Promise((resolve, reject) => {
    const socket = openSocket(credentials);
    socket.onclose = () => reject(new RequestError({ code: "unavailable", message: "the server cannot be reached" }));
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.type === "error") reject(new RequestError(answer));
      else resolve();
      socket.close();
    };
  });

class Connection {
  /** The latest `welcome`, which is kept during an outage. @type {Wire.Welcome | null} */
  welcome = null;
  isUp = false;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Credentials | null} */
  #credentials = null;
  /** @type {Set<(event: ConnectionEvent) => void>} */
  #listeners = new Set();
  /** @type {Map<string, {message: object, settle: (answer: Wire.ServerMessage) => void}>} */
  #unanswered = new Map();
  #retryMs = MIN_RETRY_MS;
  /** Runs while waiting to reconnect, or to hear from the server. */
  #timer = 0;

  constructor() {
    setInterval(() => this.#probe(HEARTBEAT_MS), HEARTBEAT_MS);
    // A phone that has slept may hold a socket that is dead, and not know it.
    const wake = () => {
      if (document.hidden || !this.#credentials) return;
      if (this.#socket) this.#probe(WAKE_UP_PATIENCE_MS);
      else this.open(this.#credentials);
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
  }

  /**
   * Connects, in place of any earlier connection. Without credentials the visitor can only watch.
   * @param {Credentials} credentials
   */
  open(credentials) {
    this.#disconnect();
    this.#credentials = credentials;
    const socket = openSocket(credentials);
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#reconnect();
    this.#socket = socket;
    this.#timer = setTimeout(() => this.#reconnect(), HEARTBEAT_MS);
  }

  /**
   * Adds a listener, and returns a function that removes it.
   * @param {(event: ConnectionEvent) => void} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Resolves with the answer, however many outages come first. Rejects with a `RequestError`.
   * @template {keyof Wire.Requests} Type
   * @param {Type} type
   * @param {Omit<Wire.Requests[Type], "type">} fields
   * @returns {Promise<Wire.Answers[Type]>}
   */
  request(type, fields) {
    const message = { ...fields, type, id: randomId() };
    this.send(message);
    return new Promise((resolve, reject) => {
      /** @param {Wire.ServerMessage} answer */
      const settle = (answer) =>
        answer.type === "error" ? reject(new RequestError(answer)) : resolve(/** @type {never} */ (answer));
      this.#unanswered.set(message.id, { message, settle });
    });
  }

  /**
   * Sends a message once, or not at all during an outage.
   * @param {object} message
   */
  send(message) {
    if (this.isUp) this.#socket?.send(JSON.stringify(message));
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (message.id) {
      this.#unanswered.get(message.id)?.settle(message);
      this.#unanswered.delete(message.id);
    } else if (message.type === "welcome") {
      this.welcome = message;
      this.isUp = true;
      this.#retryMs = MIN_RETRY_MS;
      for (const request of this.#unanswered.values()) this.send(request.message);
      this.#tell(message);
    } else if (this.isUp) {
      this.#tell(message);
    } else if (message.type === "error" && !TEMPORARY_ERRORS.includes(message.code)) {
      this.#disconnect();
      this.#credentials = this.welcome = null;
      this.#tell({ type: "refused", error: new RequestError(message) });
    }
  }

  /**
   * Browsers cannot send a ping, so this sends the cheapest request: leaving no table.
   * @param {number} patienceMs
   */
  #probe(patienceMs) {
    if (!this.isUp || (this.#timer && patienceMs === HEARTBEAT_MS)) return;
    this.send({ type: "leave", id: "heartbeat", table: "" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#reconnect(), patienceMs);
  }

  #reconnect() {
    this.#disconnect();
    // Jitter keeps a restarted server's clients from all reconnecting at once.
    const delayMs = this.#retryMs * (0.5 + Math.random() / 2);
    this.#timer = setTimeout(() => this.open(this.#credentials ?? {}), delayMs);
    this.#retryMs = Math.min(2 * this.#retryMs, MAX_RETRY_MS);
    this.#tell({ type: "down" });
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (this.#socket) this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket?.close();
    this.#socket = null;
    this.isUp = false;
  }

  /** @param {ConnectionEvent} event */
  #tell(event) {
    for (const listener of [...this.#listeners]) listener(event);
  }
}

/** The page's one connection. */
export const connection = new Connection();
