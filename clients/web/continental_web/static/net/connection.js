// The SDK's client for the player whom this browser remembers.

import { Client, refusedWith } from "../sdk/index.js";
import { load, save } from "../storage.js";

const HEARTBEAT_MS = 4_400;
const OFFLINE_SILENCE_MS = 750;

export class Connection {
  /** Undefined until the player has a name. @type {Client | undefined} */
  client;
  /** Whether the server would not have the name. */
  nameRefused = false;
  /** @type {(() => void)[]} */
  #awaitingHello = [];

  /** @param {{onClient: () => void, onStatus: () => void}} listener `onClient` is told when `client` is another. */
  constructor(listener) {
    this.listener = listener;
    // A phone that slept wakes with a socket that may only look open.
    document.addEventListener("visibilitychange", () => document.hidden || this.client?.probe());
    addEventListener("online", () => this.client?.probe());
    // A server on this machine still answers when the network has gone.
    addEventListener("offline", () => this.client?.probe(OFFLINE_SILENCE_MS));
  }

  get status() {
    return this.client?.status ?? "closed";
  }

  /** Whether the server's operator has shut this player out. */
  get banned() {
    return refusedWith(this.client?.failure, "not_allowed");
  }

  /** Connects as the stored player, if there is one, in place of any client that is open. */
  open() {
    const { name, token } = load("player") ?? {};
    this.client?.close();
    this.client = undefined;
    if (name) {
      this.nameRefused = false;
      // The page's own folder, so that it also works under a proxy's prefix.
      this.client = new Client(new URL(".", location.href).href, {
        name,
        token,
        patienceMs: Infinity,
        heartbeatMs: HEARTBEAT_MS,
        onStatus: (_, client) => this.#statusChanged(client),
      });
    }
    this.listener.onClient();
  }

  /** Waits until the first attempt to connect has ended, well or not. */
  async settled() {
    while (this.status === "connecting") await new Promise((resolve) => this.#awaitingHello.push(() => resolve(0)));
  }

  /** @param {Client} client */
  #statusChanged({ connected, name, token, failure }) {
    const stored = load("player");
    if (connected && !stored?.token) save("player", { name, token });
    if (refusedWith(failure, "bad_token", "bad_message")) {
      this.nameRefused = refusedWith(failure, "bad_message");
      save("player", { name: this.nameRefused ? "" : (stored?.name ?? "") });
      this.open();
    }
    for (const resume of this.#awaitingHello.splice(0)) resume();
    this.listener.onStatus();
  }
}
