// Keeps a client at a table through lost connections.

import { REPEATABLE } from "./connection.js";
import { Mirror } from "./mirror.js";
import { shareUnchanged } from "./values.js";
import { Signal } from "./waiting.js";

/** @import { Connection, Fields } from "./connection.js" */
/** @import { AnyFrame, Snapshot, Update, Waiting } from "../types/protocol.js" */

/**
 * A step of a table, as a client names the last one that it has. One that has no view, and wants history, gives no `at`.
 * @typedef {{after: number, at?: number}} Step
 */

/**
 * One of those who hold a feed.
 * @typedef {object} Holder
 * @property {boolean} hasJoined Whether it last entered by `join`, and not by `watch`.
 * @property {boolean} stays Whether it follows the table after its game has ended.
 * @property {(frame: AnyFrame, isRedundant: boolean) => void} take A redundant snapshot tells nothing that earlier frames did not.
 * @property {() => void} refresh Is called when any of the feed's fields may have changed.
 */

/** Mirrors one table, and passes its frames on: each step once and in order, across any number of reconnections. */
export class Feed {
  /** From the first snapshot on. @type {Mirror | undefined} */
  mirror;
  /** Whether the present socket has had its snapshot, and has missed no step since. */
  following = false;
  /** The seats whose players are connected, once the server has said. @type {number[] | undefined} */
  online;
  /** Whom a contest is waiting for, if anybody. @type {Waiting | undefined} */
  waiting;
  /** Each `Table` that has not left. @type {Set<Holder>} */
  holders = new Set();
  /** Why it follows the table no more. @type {Error | undefined} */
  failure;
  /** Raised by each step, and by the failure. */
  changed = new Signal();
  /** Frames that come before its first `join` or `watch` are left over from an earlier visit. */
  hasAsked = false;
  /** Entries take turns, so that a `watch` cannot undo the `join` before it. @type {Promise<unknown>} */
  #lastEntry;
  /** The newest step's time, less the local time at which it came. */
  #leastClockOffset = -Infinity;
  #connection;

  /**
   * @param {Connection} connection
   * @param {string} table
   * @param {Promise<unknown>} earlierVisit Ends when the server has seen any earlier `leave` of this table.
   */
  constructor(connection, table, earlierVisit) {
    this.#connection = connection;
    this.table = table;
    this.#lastEntry = earlierVisit;
  }

  /** Whether the connection is to be at the player's seat, and not a watcher. */
  get hasJoined() {
    return [...this.holders].some((holder) => holder.hasJoined);
  }

  /** The server's time. No step is made in the future, so it is never before the newest one's. */
  now() {
    return Math.max(this.#connection.now(), Math.round(performance.now() + this.#leastClockOffset));
  }

  /** @param {Omit<Fields<"join">, "table">} fields */
  join(fields) {
    return this.#inTurn(() => this.#ask("join", fields));
  }

  /** Enters without taking a seat, and leaves the connection at the one that a holder has joined. @param {Step} [since] */
  follow(since) {
    return this.#inTurn(() => this.#follow(since));
  }

  /** Enters again as soon as there is a connection. That takes no seat, and brings back none that is away. */
  resume() {
    if (!this.following) return;
    this.following = false;
    this.#inTurn(async () => this.following || this.#follow()).catch((error) => this.fail(error));
    this.#refresh();
  }

  /** @param {AnyFrame} frame */
  receive(frame) {
    if (this.failure || !this.hasAsked) return;
    if (frame.type === "presence") this.online = shareUnchanged(this.online, frame.online);
    if (frame.type === "waiting") this.waiting = frame.seats.length ? frame : undefined;
    if (frame.type === "snapshot") this.#catchUp(frame);
    else if (frame.type !== "update") this.#pass(frame);
    else if (!this.following || !this.mirror) return;
    else if (frame.seq === this.mirror.seq + 1) this.#apply(this.mirror, frame);
    else if (frame.seq > this.mirror.seq) this.resume();
    this.changed.raise();
  }

  /** @param {Error} failure */
  fail(failure) {
    this.failure ??= failure;
    this.following = false;
    this.#refresh();
    this.changed.raise();
    this.#connection.changed.raise();
  }

  #refresh() {
    for (const holder of [...this.holders]) holder.refresh();
  }

  /** @param {AnyFrame} frame */
  #pass(frame, isRedundant = false) {
    for (const holder of [...this.holders]) if (this.holders.has(holder)) holder.take(frame, isRedundant);
  }

  /** @param {Step} [since] */
  #follow(since) {
    return this.hasJoined ? this.#ask("join", { rejoin: true, ...since }) : this.#ask("watch", { ...since });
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
      this.hasAsked = true;
      const { mirror, table } = this;
      const isAskedFurtherBack = mirror && fields.after !== undefined && fields.after < mirror.seq;
      return { ...fields, ...(mirror && !isAskedFurtherBack && { after: mirror.seq, at: mirror.at }), table };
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
    this.mirror = new Mirror(snapshot, mirror);
    if (!continues) this.#leastClockOffset = -Infinity;
    this.#keepUpWith(snapshot.at);
    this.following = true;
    if (continues && mirror.seat !== this.mirror.seat) this.#pass({ ...snapshot, missed: [] });
    else this.#pass(snapshot, Boolean(continues));
    this.#connection.changed.raise();
  }

  /** @param {Mirror} mirror @param {Update} update */
  #apply(mirror, update) {
    mirror.apply(update);
    this.#keepUpWith(update.at);
    this.#pass(update);
  }

  /** @param {number} at */
  #keepUpWith(at) {
    this.#leastClockOffset = Math.max(this.#leastClockOffset, at - performance.now());
  }
}
