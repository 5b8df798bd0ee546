// Keeps a client at a table through lost connections.

import { REPEATABLE } from "./connection.js";
import { Mirror } from "./mirror.js";
import { Signal } from "./waiting.js";

/** @import { Connection, Fields } from "./connection.js" */
/** @import { AnyFrame, Snapshot, Update } from "../types/protocol.js" */

/** A step of a table, as a client names the last one that it has. @typedef {{after: number, at: number}} Step */

/** Mirrors one table, and passes its frames on: each step once and in order, across any number of reconnections. */
export class Feed {
  /** From the first snapshot on. @type {Mirror | undefined} */
  mirror;
  /** Whether the present socket has had its snapshot, and has missed no step since. */
  following = false;
  /** The seats whose players are connected, once the server has said. @type {number[] | undefined} */
  online;
  /** Whether it last entered by `join`, and not by `watch`. */
  hasJoined = false;
  /** Why it follows the table no more. @type {Error | undefined} */
  failure;
  /** Raised by each step, and by the failure. */
  changed = new Signal();
  /** Frames that come before its first `join` or `watch` are left over from an earlier visit. */
  #hasAsked = false;
  /** Entries take turns, so that a `watch` cannot undo the `join` before it. @type {Promise<unknown>} */
  #lastEntry;
  /** The newest step's time, less the local time at which it came. */
  #leastClockOffset = -Infinity;
  #connection;
  #table;
  #onFrame;

  /**
   * @param {Connection} connection
   * @param {string} table
   * @param {Promise<unknown>} earlierVisit Ends when the server has seen any earlier `leave` of this table.
   * @param {(frame: AnyFrame) => void} onFrame
   */
  constructor(connection, table, earlierVisit, onFrame) {
    this.#connection = connection;
    this.#table = table;
    this.#lastEntry = earlierVisit;
    this.#onFrame = onFrame;
  }

  /** The server's time. No step is made in the future, so it is never before the newest one's. */
  now() {
    return Math.max(this.#connection.now(), Math.round(performance.now() + this.#leastClockOffset));
  }

  /** Joins or watches. @param {"join" | "watch"} type @param {Omit<Fields<"join">, "table">} fields */
  enter(type, fields) {
    this.hasJoined = type === "join";
    return this.#inTurn(() => this.#ask(type, fields));
  }

  /** Enters again as soon as there is a connection. That takes no seat, and brings back none that is away. */
  resume() {
    if (!this.following) return;
    this.following = false;
    this.#inTurn(async () => {
      if (this.following) return undefined;
      return this.hasJoined ? this.#ask("join", { rejoin: true }) : this.#ask("watch", {});
    }).catch((error) => this.fail(error));
  }

  /** @param {AnyFrame} frame */
  receive(frame) {
    if (this.failure || !this.#hasAsked) return;
    if (frame.type === "presence") this.online = frame.online;
    if (frame.type === "snapshot") this.#catchUp(frame);
    else if (frame.type !== "update") this.#onFrame(frame);
    else if (!this.following || !this.mirror) return;
    else if (frame.seq === this.mirror.seq + 1) this.#apply(this.mirror, frame);
    else if (frame.seq > this.mirror.seq) this.resume();
    this.changed.raise();
  }

  /** @param {Error} failure */
  fail(failure) {
    this.failure ??= failure;
    this.following = false;
    this.changed.raise();
    this.#connection.changed.raise();
  }

  /** @template T @param {() => Promise<T>} entry */
  #inTurn(entry) {
    const done = this.#lastEntry.then(entry);
    this.#lastEntry = done.catch(() => {}); // Its own caller hears of it.
    return done;
  }

  /** @param {"join" | "watch"} type @param {Omit<Fields<"join">, "table">} fields */
  #ask(type, fields) {
    const fieldsNow = () => {
      if (this.failure) throw this.failure;
      this.#hasAsked = true;
      const since = this.mirror && { after: this.mirror.seq, at: this.mirror.at };
      return { ...fields, ...since, table: this.#table };
    };
    return this.#connection.request(type, fieldsNow, REPEATABLE);
  }

  /** @param {Snapshot} snapshot */
  #catchUp(snapshot) {
    const { mirror } = this;
    // One that comes unasked after its own step is for mirrors that do not know that step's events.
    const confirms = this.following && snapshot.re === undefined && snapshot.seq === mirror?.seq;
    const continues = mirror && (snapshot.missed || confirms);
    if (continues) {
      const isNew = JSON.stringify(snapshot.prompt) !== JSON.stringify(mirror.prompt);
      for (const update of snapshot.missed?.filter(({ seq }) => seq > mirror.seq) ?? []) {
        const prompts = isNew && snapshot.prompt && update.seq === snapshot.seq;
        this.#apply(mirror, prompts ? { ...update, prompt: snapshot.prompt } : update);
        if (this.failure) return;
      }
    }
    // The server's view also holds what events that are unknown here have done.
    this.mirror = new Mirror(snapshot);
    this.#keepUpWith(snapshot.at);
    this.following = true;
    if (!continues) this.#onFrame(snapshot);
    else if (mirror.seat !== this.mirror.seat) this.#onFrame({ ...snapshot, missed: [] });
    this.#connection.changed.raise();
  }

  /** @param {Mirror} mirror @param {Update} update */
  #apply(mirror, update) {
    mirror.apply(update);
    this.#keepUpWith(update.at);
    this.#onFrame(update);
  }

  /** @param {number} at */
  #keepUpWith(at) {
    this.#leastClockOffset = Math.max(this.#leastClockOffset, at - performance.now());
  }
}
