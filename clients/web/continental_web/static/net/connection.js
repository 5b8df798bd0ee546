// The SDK's client for the player whom this browser remembers.

import * as players from "../players.js";
import { Client, ClientError, Refused, refusedWith } from "../sdk/index.js";
import { DEVICE } from "./device.js";
import { fetchCookiePlayers } from "./http.js";

/** @import { AnyFrame, ClientOptions } from "../sdk/index.js" */

const HEARTBEAT_MS = 4_400;
const OFFLINE_SILENCE_MS = 750;
const RECALL_AGAIN_MS = 2_000;

/** A client of the server in the page's own folder, so that it also works under a proxy's prefix. @param {ClientOptions} options */
export const newClient = (options) =>
  new Client(new URL(".", location.href).href, {
    device: DEVICE,
    patienceMs: Infinity,
    heartbeatMs: HEARTBEAT_MS,
    ...options,
  });

export class Connection {
  /** Undefined until the player has a name. @type {Client | undefined} */
  client;
  /** Why the latest name was not accepted. @type {ClientError | undefined} */
  nameRefusal;
  /** The name of the player whose token this browser has just lost. @type {string | undefined} */
  signedOut;
  /** While the cookie is being asked for an earlier player: how that goes. @type {"connecting" | "lost" | undefined} */
  recalling;
  /** Ends when it is known whether this browser has a player. @type {Promise<void>} */
  recalled = Promise.resolve();
  /** Whom `client` connects as. @type {players.KeptPlayer} */
  #player = { name: "" };
  /** A name that the server has not confirmed yet. @type {string | undefined} */
  #wantedName;
  /** @type {Set<(frame: AnyFrame, client: Client) => void>} */
  #frameListeners = new Set();
  /** @type {(() => void)[]} */
  #awaitingHello = [];

  /**
   * @param {object} listener
   * @param {() => void} listener.onClient Is told when `client` is another.
   * @param {() => void} listener.onStatus
   * @param {() => void} listener.onOtherPlayer Is told just before another player takes the place of the present one.
   */
  constructor(listener) {
    this.listener = listener;
    // A phone that slept wakes with a socket that may only look open.
    document.addEventListener("visibilitychange", () => document.hidden || this.client?.probe());
    addEventListener("online", () => this.client?.probe());
    // A server on this machine still answers when the network has gone.
    addEventListener("offline", () => this.client?.probe(OFFLINE_SILENCE_MS));
    // Another tab may get a player first.
    addEventListener("storage", () => this.client || this.recalling || !players.keptPlayers().length || this.open());
  }

  get status() {
    return this.recalling ?? this.client?.status ?? "closed";
  }

  get name() {
    return this.#wantedName ?? (this.client?.name || this.#player.name);
  }

  /** The token by which this tab connects, also before the server has answered. */
  get token() {
    return this.#player.token;
  }

  /** Whether the server's operator has shut this player out. */
  get banned() {
    return refusedWith(this.client?.failure, "not_allowed");
  }

  /** Tells of every frame from now on, whichever player is connected. A `welcome` begins each connection. @param {(frame: AnyFrame, client: Client) => void} listener */
  listen(listener) {
    this.#frameListeners.add(listener);
    return () => void this.#frameListeners.delete(listener);
  }

  /** Connects as the kept player. The browser may have purged its storage, so with none the cookie is asked. */
  open() {
    if (players.keptPlayers().length) this.#connect();
    else this.recalled = this.#recall().then(() => this.#connect());
  }

  /** Makes a player of this name, or renames the present one. @param {string} name */
  async introduce(name) {
    const isNew = name !== this.name;
    this.nameRefusal = this.signedOut = undefined;
    if (isNew) this.#wantedName = name;
    if (this.recalling) await this.recalled;
    if (this.status === "closed") this.#connect(name);
    if (!isNew) return;
    try {
      if (name !== (this.client?.name || this.#player.name)) await this.client?.rename(name);
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.nameRefusal = error;
    }
    if (this.#wantedName === name) this.#wantedName = undefined;
    this.listener.onStatus();
  }

  /** Plays as another player from now on. The present one stays in the browser. @param {players.KeptPlayer} player */
  switchTo(player) {
    if (this.client) this.listener.onOtherPlayer();
    this.signedOut = this.nameRefusal = this.#wantedName = undefined;
    players.putFirst(player);
    this.#connect();
  }

  /** Waits until the first attempt to connect has ended, well or not. */
  async settled() {
    while (this.status === "connecting") await new Promise((resolve) => this.#awaitingHello.push(() => resolve(0)));
  }

  /** The client, if it is online once the first attempt has ended. Otherwise it throws the cause. */
  async online() {
    await this.settled();
    if (this.client?.connected) return this.client;
    throw this.client?.failure ?? this.nameRefusal ?? new Refused({ code: "offline" });
  }

  /** No answer is not the same as no player, so it asks until it has one. */
  async #recall() {
    this.recalling = "connecting";
    while (true) {
      try {
        return players.addMissing(await fetchCookiePlayers());
      } catch (error) {
        if (!(error instanceof Refused && (error.isPassing || error.code === "offline"))) return undefined;
        this.recalling = "lost";
        this.#tell();
        await new Promise((resolve) => setTimeout(resolve, RECALL_AGAIN_MS));
      }
    }
  }

  /** Connects as the kept player, or else as a new one if there is a name. @param {string} [name] */
  #connect(name = this.#wantedName ?? "") {
    const earlier = this.client;
    this.recalling = undefined;
    this.#player = players.keptPlayers()[0] ?? { name };
    this.client = undefined;
    earlier?.close();
    if (this.#player.name) {
      this.client = newClient({
        name: this.#player.name,
        token: this.#player.token,
        onStatus: (_, client) => client === this.client && this.#statusChanged(client),
        onFrame: (frame, client) => this.#receive(frame, client),
      });
    }
    this.listener.onClient();
    this.#tell();
  }

  /** @param {AnyFrame} frame @param {Client} client */
  #receive(frame, client) {
    if (frame.type === "welcome" || frame.type === "renamed") {
      const { player, token } = frame.type === "welcome" ? frame : client;
      this.#player = { player, token, name: frame.name };
      players.update(this.#player);
      this.listener.onStatus();
    }
    // A failure here is made good at the next connection.
    if (frame.type === "welcome") fetchCookiePlayers({ remember: frame.token }).catch(() => {});
    for (const listener of this.#frameListeners) listener(frame, client);
  }

  /** @param {Client} client */
  #statusChanged({ failure }) {
    if (refusedWith(failure, "bad_token")) this.recalled = this.#loseToken();
    if (refusedWith(failure, "bad_message") && !this.#player.token) {
      this.nameRefusal = failure;
      this.#connect("");
    }
    this.#tell();
  }

  /** The device was signed out, or the server has forgotten it. Nobody new is made unasked. */
  async #loseToken() {
    const lost = this.#player;
    players.forget(lost.token);
    await this.#recall();
    const same = players.keptPlayers().find(({ player }) => player === lost.player);
    if (same) players.putFirst(same);
    else this.signedOut = lost.name;
    if (!same && players.keptPlayers().length) this.listener.onOtherPlayer();
    this.#connect("");
  }

  #tell() {
    for (const resume of this.#awaitingHello.splice(0)) resume();
    this.listener.onStatus();
  }
}
