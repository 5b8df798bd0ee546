// One WebSocket that says hello, keeps the server's time, and mends itself.

import { load, save } from "../storage.js";

const HEARTBEAT_MS = 4_000;
const SILENCE_MS = 5_000;
const OFFLINE_SILENCE_MS = 750;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4_000;

/** An `error` frame, or the code "offline" when the connection went before the reply came. */
export class Refusal extends Error {
  /** @param {{code: string, message?: string, reason?: string}} frame */
  constructor({ code, message, reason }) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const refusedWith = (error, ...codes) => error instanceof Refusal && codes.includes(error.code);

export class Connection {
  /** @type {"idle" | "connecting" | "online" | "lost"} */
  status = "idle";
  /** Why the server would not have this player. @type {Refusal | undefined} */
  refusal;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {resolve: (frame: any) => void, reject: (error: Refusal) => void}>} */
  #waiting = new Map();
  #lastId = 0;
  #clockOffset = 0;
  #retryMs = FIRST_RETRY_MS;
  #retryTimer = 0;
  /** The first of these to run out loses the connection, and any frame stops them all. @type {number[]} */
  #silenceTimers = [];

  /** @param {{onStatus: () => void, onFrame: (frame: Update | Snapshot) => void}} listener */
  constructor(listener) {
    this.listener = listener;
    setInterval(() => this.#ping(), HEARTBEAT_MS);
    // A phone that slept wakes with a socket that may only look open.
    const wake = () => (this.status === "lost" && !this.#socket ? this.open() : this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || wake());
    addEventListener("online", wake);
    // A server on this machine still answers when the network has gone.
    addEventListener("offline", () => this.#ping(OFFLINE_SILENCE_MS));
  }

  /** The time on the server's clock. */
  now = () => Date.now() + this.#clockOffset;

  /** Connects as the stored player, in place of any connection that is open. */
  open() {
    this.#close();
    this.refusal = undefined;
    const url = new URL("v1/ws", location.href);
    url.protocol = url.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(url, "continental.v1.json");
    this.#socket = socket;
    socket.onopen = () => this.#greet();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#expectFrame(2 * SILENCE_MS);
    if (this.status !== "lost") this.#become("connecting");
  }

  /**
   * Gives the command's reply, or rejects with a `Refusal`.
   * @template {string} T
   * @param {{type: T, [field: string]: unknown}} command
   * @param {number} [silenceMs] How long the server may stay silent before the connection counts as lost.
   * @returns {Promise<T extends keyof Replies ? Replies[T] : unknown>}
   */
  ask(command, silenceMs) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new Refusal({ code: "offline" });
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      this.#socket.send(JSON.stringify({ ...command, id }));
      if (silenceMs) this.#expectFrame(silenceMs);
    });
  }

  async #greet() {
    const { name = "", token } = load("player") ?? {};
    try {
      const welcome = await this.ask(token ? { type: "hello", token } : { type: "hello", name });
      save("player", { name: welcome.name, token: welcome.token });
      this.#clockOffset = welcome.at - Date.now();
      this.#retryMs = FIRST_RETRY_MS;
      this.#become("online");
      this.#ping();
    } catch (error) {
      if (refusedWith(error, "bad_token")) {
        save("player", { name });
        this.open();
      } else if (error instanceof Refusal && error.code === "bad_message") {
        this.#close();
        save("player", { name: "" });
        this.refusal = error;
        this.#become("idle");
      } else if (!refusedWith(error, "offline")) {
        this.#lose();
      }
    }
  }

  #ping(silenceMs = SILENCE_MS) {
    if (this.status !== "online") return;
    const sent = Date.now();
    this.ask({ type: "ping" }, silenceMs).then(
      ({ at }) => {
        this.#clockOffset = at - (sent + Date.now()) / 2;
      },
      () => {}, // The next heartbeat asks again.
    );
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#expectNothing();
    if (frame.type === "update" || frame.type === "snapshot") this.listener.onFrame(frame);
    const asker = this.#waiting.get(frame.re);
    this.#waiting.delete(frame.re);
    if (frame.type === "error") asker?.reject(new Refusal(frame));
    else asker?.resolve(frame);
  }

  /** @param {number} withinMs */
  #expectFrame(withinMs) {
    this.#silenceTimers.push(setTimeout(() => this.#lose(), withinMs));
  }

  #expectNothing() {
    for (const timer of this.#silenceTimers.splice(0)) clearTimeout(timer);
  }

  #lose() {
    this.#close();
    // The jitter keeps a restarted server's clients from all coming back at once.
    this.#retryTimer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(LAST_RETRY_MS, this.#retryMs * 2);
    this.#become("lost");
  }

  #close() {
    clearTimeout(this.#retryTimer);
    this.#expectNothing();
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    for (const { reject } of this.#waiting.values()) reject(new Refusal({ code: "offline" }));
    this.#waiting.clear();
  }

  /** @param {Connection["status"]} status */
  #become(status) {
    this.status = status;
    this.listener.onStatus();
  }
}
