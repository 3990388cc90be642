// Who the visitor is. This browser keeps one token, which all its tabs share.

/** @import { Credentials } from "../net/connection.js" */

import { connection, RequestError, randomId, tryHello } from "../net/connection.js";

const KEY = "plyhall.token";

/** A token or a link's secret. The page makes its own, so that a lost answer loses nothing. */
export const newSecret = () => randomId(20);

class Session {
  /** Why the server admits neither this browser's token nor a visitor. @type {RequestError | null} */
  refusal = null;
  /** @type {string | undefined} */
  name;
  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    connection.listen((event) => {
      if (event.type === "welcome") {
        const isSomeoneElse = this.name && this.name !== event.name;
        this.name = event.name;
        if (isSomeoneElse) this.#changed();
      } else if (event.type === "refused" && event.error.code === "bad_token") {
        this.forget();
      } else if (event.type === "refused") {
        [this.refusal, this.name] = [event.error, undefined];
        this.#changed();
      }
    });
    addEventListener("storage", ({ key }) => key === KEY && this.connect());
  }

  get isGuest() {
    return Boolean(connection.welcome?.guest);
  }

  /** Whether the visitor has an account of their own, which rated games need. */
  get isMember() {
    return Boolean(this.name) && !this.isGuest;
  }

  /**
   * Adds a listener for the moment at which every page must start afresh.
   * @param {() => void} listener
   */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  connect() {
    if (this.refusal) queueMicrotask(() => this.#changed());
    this.refusal = null;
    connection.open({ token: localStorage.getItem(KEY) ?? undefined });
  }

  /**
   * Signs this browser in, and resolves once it has reconnected. A refusal changes nothing.
   * @param {Credentials} credentials
   * @param {string} [destination] The address to go on to.
   */
  async signIn({ token = newSecret(), ...credentials }, destination) {
    await tryHello({ token, device: deviceName(), ...credentials });
    localStorage.setItem(KEY, token);
    await this.reconnect(destination);
  }

  /** @type {(destination?: string) => Promise<void>} */
  reconnect(destination) {
    this.connect();
    if (destination) location.replace(destination);
    return new Promise((resolve) => {
      const stop = connection.listen(({ type }) => type === "welcome" && resolve(stop()));
    });
  }

  /** Makes a visitor a guest, who can play. A closed server has no guests. */
  async ensureName() {
    if (this.name) return;
    if (connection.welcome?.closed) {
      location.replace("#/sign-in");
      throw new RequestError({ code: "not_allowed", message: "sign in to play here" });
    }
    await this.signIn({ guest: true });
  }

  /** Drops this browser's token, and goes on as a visitor. */
  forget() {
    localStorage.removeItem(KEY);
    this.connect();
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}

/** Such as `Firefox on Android`, for the account's list of devices. */
function deviceName() {
  /** @param {string[]} names */
  const among = (names) => names.find((name) => navigator.userAgent.includes(name));
  const browser = among(["Firefox", "Edg", "Chrome", "Safari"])?.replace("Edg", "Edge") ?? "A browser";
  const system = among(["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"]);
  return system ? `${browser} on ${system}` : browser;
}

export const session = new Session();
