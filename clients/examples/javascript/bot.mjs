// Accepts every invitation and plays random legal moves. See docs/reference/protocol.md.
import { randomInt, randomUUID } from "node:crypto";
import { decode, encode } from "@msgpack/msgpack";
import WebSocket from "ws";

const HEARTBEAT_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5_000;
const MATCH_GAMES_AT_ONCE = 8;
const TEMPORARY_ERRORS = ["unavailable", "internal", "limit"];

let [url, name, token] = process.argv.slice(2);
if (!name || !/^wss?:\/\//.test(url)) quit("usage: node bot.mjs ws://HOST:PORT NAME [TOKEN]", 2);

const tables = new Map();
let socket;
let online = false;
let retryMs = FIRST_RETRY_MS;

function quit(reason, status) {
  console.error(reason);
  process.exit(status);
}

function send(message) {
  socket.send(encode(message, { ignoreUndefined: true }));
}

function join(table, seat) {
  // Joining twice does no harm, so a new join can stand in for resending an unanswered one.
  const state = { seat, ...tables.get(table), joinId: randomUUID(), sent: false };
  tables.set(table, state);
  send({ type: "join", id: state.joinId, table, seat, after: state.lastEvent });
}

function onWelcome(welcome) {
  if (!token) console.log(`token: ${(token = welcome.token)} (pass it next time to keep this name)`);
  console.log(`${welcome.name} is online at ${url}`);
  online = true;
  retryMs = FIRST_RETRY_MS;
  for (const [table, { seat }] of tables) join(table, seat);
}

function onUpdate({ table, turn, legal, result, info, events = [] }) {
  const state = tables.get(table);
  if (!state) return;
  state.game = info?.game ?? state.game;
  state.lastEvent = events.at(-1)?.sequence ?? state.lastEvent;
  if (result) {
    const score = result.scores?.[state.seat] ?? "none";
    console.log(`${state.game} ${table} ended: ${result.reason}, score ${score}`);
    tables.delete(table);
  } else if (legal) {
    // A turn may be told twice, and its move may be lost with a connection: choose it only once.
    if (state.turn !== turn) Object.assign(state, { turn, move: legal[randomInt(legal.length)], sent: false });
    if (!state.sent) send({ type: "move", table, turn, move: state.move });
    state.sent = true;
  }
}

function onError({ id, table, code, message }) {
  if (!online && !TEMPORARY_ERRORS.includes(code)) quit(`hello refused (${code}): ${message}`, 1);
  console.error(`${code}: ${message}`);
  if (code === "displaced") tables.delete(table);
  // Reconnecting repeats every join and unacknowledged move, so it serves as the retry.
  else if (code === "unavailable") socket.terminate();
  else for (const [refused, { joinId }] of tables) if (joinId === id) tables.delete(refused);
}

function onMessage(message) {
  if (message.type === "welcome") onWelcome(message);
  else if (message.type === "invitation") join(message.info.table, message.seat);
  else if (message.type === "update") onUpdate(message);
  else if (message.type === "error") onError(message);
  else if (message.type === "notice" && message.kind === "stopped") quit(message.message, 0);
}

function connect() {
  let heartbeat;
  let ponged = true;
  socket = new WebSocket(url, { handshakeTimeout: HEARTBEAT_MS });
  socket.on("open", () => {
    send({ type: "hello", protocol: 1, name, token, capacity: MATCH_GAMES_AT_ONCE });
    // A server that loses power or its network never closes the connection.
    heartbeat = setInterval(() => {
      if (!ponged) return socket.terminate();
      ponged = false;
      socket.ping();
    }, HEARTBEAT_MS);
  });
  socket.on("pong", () => (ponged = true));
  socket.on("message", (frame) => onMessage(decode(frame)));
  socket.on("error", (error) => console.error(error.message || error.code));
  socket.on("close", () => {
    clearInterval(heartbeat);
    online = false;
    console.error(`no connection; trying again in ${retryMs / 1000} s`);
    setTimeout(connect, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
  });
}

connect();
