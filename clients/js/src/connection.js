// One player's line to a server: it comes back by itself, keeps the server's time, and resends commands.

import { ServerClock } from "./clock.js";
import { CannotConnect, Closed, OutcomeUnknown, Refused } from "./errors.js";
import { Socket } from "./socket.js";
import { backoff, LONGEST_DELAY_MS, Signal } from "./waiting.js";

/** @import { Commands, AnyFrame, Replies, Welcome } from "../types/protocol.js" */

/** @typedef {"connecting" | "online" | "lost" | "closed"} ConnectionStatus */

/**
 * A command's own fields.
 * @template {keyof Commands} T
 * @typedef {Omit<Commands[T], "type" | "id">} Fields
 */

/**
 * @typedef {object} RequestOptions
 * @property {boolean} [repeatable] Whether the command does no harm if it is carried out twice. Only then is it sent
 *   again after a lost connection or `unavailable`.
 * @property {number} [patienceMs] How long to keep trying after `rate_limited` or `unavailable`, if not the client's.
 */

/** For a command that does no harm if it is carried out twice. @type {RequestOptions} */
export const REPEATABLE = { repeatable: true };

/** Outlives its sockets, and ends only when it is closed, is refused, or runs out of patience. */
export class Connection {
  /** @type {ConnectionStatus} */
  status = "connecting";
  /** Why it is closed. @type {Error | undefined} */
  failure;
  /** @type {Welcome | undefined} */
  welcome;
  /** The player's name, which may have changed since the `welcome`. */
  name = "";
  /** Whether a `hello` has been sent that may have used a code or an invitation up. */
  hasOfferedCode = false;
  /** Raised whenever a waiting command may have become able to go, or to fail. */
  changed = new Signal();
  #closed = new Signal();
  /** @type {Socket} */
  #socket;
  #settings;
  #clock = new ServerClock();
  #nextDelay = backoff();
  #statusSince = performance.now();
  /** For the next heartbeat, or while no socket lives, the next attempt. @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {object} settings
   * @param {string} settings.server
   * @param {Fields<"hello">} settings.hello
   * @param {number} settings.patienceMs
   * @param {number} settings.heartbeatMs
   * @param {() => void} settings.onStatus
   * @param {(frame: AnyFrame) => void} settings.onFrame
   */
  constructor(settings) {
    this.#settings = settings;
    this.#socket = this.#dial();
  }

  /** The time on the server's clock. */
  now() {
    return this.#clock.now();
  }

  /** A link to the web table, at the address that the operator has published if there is one. @param {Record<string, string>} route */
  link(route) {
    return `${(this.welcome?.public_url ?? this.#settings.server).replace(/\/+$/, "")}/#${new URLSearchParams(route)}`;
  }

  /**
   * Sends a command until it is answered.
   * @template {keyof Commands} T
   * @param {T} type
   * @param {() => Fields<T> | undefined} fieldsNow Is asked before each attempt. It gives undefined to wait for the
   *   next change, or throws to give up.
   * @param {RequestOptions} [options]
   * @returns {Promise<Replies[T]>}
   */
  async request(type, fieldsNow, { repeatable = false, patienceMs = this.#settings.patienceMs } = {}) {
    const [nextDelay, began] = [backoff(), performance.now()];
    while (true) {
      if (this.failure) throw this.failure;
      const fields = fieldsNow();
      if (!fields || this.status !== "online") {
        await this.changed.next();
        continue;
      }
      const reply = await this.#socket.ask({ ...fields, type });
      if (reply && reply.type !== "error") return /** @type {Replies[T]} */ (reply);
      const refusal = reply && new Refused(reply);
      if (refusal && (!refusal.isPassing || performance.now() - began >= patienceMs)) throw refusal;
      if (!repeatable && refusal?.code !== "rate_limited") {
        const cause = refusal ? "the server's storage did not answer" : "the connection was lost";
        throw new OutcomeUnknown(`\`${type}\` may or may not have been carried out: ${cause}`, { cause: refusal });
      }
      if (refusal) await this.#closed.next(nextDelay());
    }
  }

  /** Finds out now whether the socket lives, or tries for a new one without further delay. @param {number} [withinMs] */
  probe(withinMs = this.#settings.heartbeatMs) {
    if (this.status === "online") this.#ping(withinMs);
    else if (this.status === "lost" && this.#socket.loss) this.#socket = this.#dial();
  }

  /** @param {Error} [failure] */
  close(failure = new Closed("the client is closed")) {
    if (this.failure) return;
    this.failure = failure;
    clearTimeout(this.#timer);
    this.#socket.drop(failure.message);
    this.#closed.raise();
    this.#become("closed");
  }

  #dial() {
    clearTimeout(this.#timer);
    const socket = new Socket({
      onOpen: () => this.#greet(socket).catch((error) => this.close(error)),
      onFrame: (frame) => {
        if (frame.type === "welcome" || frame.type === "renamed") this.name = frame.name;
        this.#settings.onFrame(frame);
      },
      onLoss: () => this.#lose(),
    });
    socket.open(`${this.#settings.server.replace(/^http/, "ws")}/v1/ws`).catch((error) => this.close(error));
    return socket;
  }

  /** @param {Socket} socket */
  async #greet(socket) {
    const sent = Date.now();
    const hello = this.welcome ? { token: this.welcome.token } : this.#settings.hello;
    this.hasOfferedCode ||= "attempt" in hello && hello.attempt !== undefined;
    const reply = await socket.ask({ ...hello, type: "hello" });
    if (reply?.type === "error" && !new Refused(reply).isPassing) throw new Refused(reply);
    if (reply?.type !== "welcome") return socket.drop(reply?.type === "error" ? reply.message : "no `welcome` came");
    this.welcome = reply;
    this.#clock.measure(reply.at, sent);
    if (socket.loss) return;
    this.#scheduleHeartbeat();
    if (this.#clock.isRough) this.#ping(this.#settings.heartbeatMs);
    this.#become("online");
  }

  #scheduleHeartbeat() {
    const { heartbeatMs } = this.#settings;
    this.#timer = setTimeout(() => {
      this.#scheduleHeartbeat();
      this.#ping(heartbeatMs);
    }, heartbeatMs);
  }

  /** @param {number} withinMs */
  async #ping(withinMs) {
    const sent = Date.now();
    this.#socket.expectFrame(withinMs);
    const reply = await this.#socket.ask({ type: "ping" });
    if (reply?.type === "pong") this.#clock.measure(reply.at, sent);
  }

  #lose() {
    if (this.failure) return;
    clearTimeout(this.#timer);
    const lastedMs = performance.now() - this.#statusSince;
    if (this.status === "lost" && lastedMs > this.#settings.patienceMs) return this.giveUp();
    // A server that drops each new socket at once is not hammered.
    if (this.status === "online" && lastedMs > LONGEST_DELAY_MS) this.#nextDelay = backoff();
    this.#timer = setTimeout(() => this.probe(), this.#nextDelay());
    if (this.status !== "lost") this.#become("lost");
  }

  /** Closes a connection that is lost, with the cause of the loss. */
  giveUp() {
    this.close(new CannotConnect(`cannot connect to ${this.#settings.server}: ${this.#socket.loss}`));
  }

  /** @param {ConnectionStatus} status */
  #become(status) {
    this.status = status;
    this.#statusSince = performance.now();
    this.#settings.onStatus();
    this.changed.raise();
  }
}
