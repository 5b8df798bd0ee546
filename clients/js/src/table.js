// A table on a server, as one client follows it.

import { TableCommands } from "./commands.js";
import { REPEATABLE } from "./connection.js";
import { ClientError, Closed, OutcomeUnknown, Refused, refusedWith } from "./errors.js";
import { Feed } from "./feed.js";
import { notify } from "./waiting.js";

/** @import { Connection } from "./connection.js" */
/** @import { Step } from "./feed.js" */
/** @import { AnyEvent, AnyFrame, Level, Move, Snapshot, Update } from "../types/protocol.js" */

/**
 * @template M
 * @typedef {M extends unknown ? Omit<M, "table" | "prompt"> & {table?: string, prompt?: number} : never} Unaddressed
 */
/** A move that may leave out its `table` and `prompt`. A `note` says why, for `continental`. @typedef {Unaddressed<Move> & {note?: string}} Answer */

/**
 * @typedef {object} TableOptions
 * @property {(frame: AnyFrame, table: Table) => void} [onFrame] Is called with the snapshot, each update, and any other
 *   frame that names the table, when `view` and `prompt` have just taken it in.
 * @property {boolean} [comeBack] Whether a seat that is lost to timeouts is taken back at once. The default is true.
 * @property {boolean} [stay] Whether the table is followed after its game has ended, until `leave`.
 */

/**
 * @typedef {object} WatchOptions
 * @property {Step} [since] A step from an earlier visit. The first snapshot's `missed` then lists those after it.
 */

/**
 * @typedef {object} SeatOptions
 * @property {number} [seat] The default is the seat held, or else the lowest free one.
 * @property {string} [entropy] Goes into the shuffle. The default is 128 fresh bits.
 * @property {boolean} [rejoin] Changes nothing at the table: a seat that is away stays so, and without one you watch.
 */

/** 128 random bits as text. `getRandomValues` is the part of `crypto` that a page served over plain HTTP has too. */
export const freshEntropy = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * One table: its `view` and `prompt` as they are now, its frames, and the commands that concern it. Get one from a
 * `Client`. Iterating gives a snapshot and then each update; a later snapshot replaces all that came before it.
 */
export class Table extends TableCommands {
  /** Whether the seat is away because its time ran out, rather than because its player left. */
  timedAway = false;
  /** @type {(Snapshot | Update)[]} */
  #unread = [];
  #hasLeft = false;
  /** The contribution of a player who was at their seat when the last frame came. @type {{entropy?: string} | undefined} */
  #seated;
  #connection;
  #feed;
  #options;
  #visits;

  /** @param {Connection} connection @param {import("./visits.js").Visits} visits @param {string} id @param {TableOptions} options */
  constructor(connection, visits, id, options) {
    const feed = new Feed(connection, id, visits.lastDeparture(id), (frame) => this.#take(frame));
    super(connection, feed, id);
    /** Whether a seat that is lost to timeouts is taken back at once. */
    this.comeBack = options.comeBack ?? true;
    this.#connection = connection;
    this.#options = options;
    this.#visits = visits;
    this.#feed = feed;
    visits.begin(id, this.#feed);
  }

  /** The invitation to the table. */
  get link() {
    return this.#connection.link({ table: this.id });
  }

  /** The table after the newest step. It changes in place, so copy what you keep. */
  get view() {
    if (!this.#feed.mirror) throw new ClientError(`table ${this.id} has no view yet: await \`join\` or \`watch\``);
    return this.#feed.mirror.view;
  }

  /** Undefined for a watcher. */
  get seat() {
    return this.#feed.mirror?.seat;
  }

  /** The seat's newest prompt. */
  get prompt() {
    return this.#feed.mirror?.prompt;
  }

  /** The seats whose players are connected. It is undefined until just after the first snapshot. */
  get online() {
    return this.#feed.online;
  }

  /** Whether the table is being followed right now. It is false while missed updates are given. */
  get connected() {
    return this.#feed.following;
  }

  /** How many frames have arrived that iterating has not given yet. */
  get backlog() {
    return this.#unread.length;
  }

  /** The time on the server's clock, to compare with a `deadline` or `closes_at`. */
  now() {
    return this.#feed.now();
  }

  /** Never negative. @param {number} deadline */
  secondsUntil(deadline) {
    return Math.max(0, deadline - this.now()) / 1000;
  }

  /** Takes a seat, or takes the one held back from the house bot that plays it. @param {SeatOptions & WatchOptions} [options] */
  async join({ seat, entropy = freshEntropy(), since, rejoin } = {}) {
    await this.#feed.enter("join", rejoin ? { rejoin, ...since } : { seat, entropy, ...since });
  }

  /** Follows the table without a seat. @param {WatchOptions} [options] */
  async watch({ since } = {}) {
    await this.#feed.enter("watch", { ...since });
  }

  /** Gives whether the move was made: false if its prompt had closed. An illegal one throws `Refused`. @param {Answer} move */
  async move({ type, note: _notForTheServer, ...fields }) {
    if (!this.prompt) return false;
    try {
      await this.request(type, { ...fields, prompt: fields.prompt ?? this.prompt.id }, REPEATABLE);
      return true;
    } catch (error) {
      const isMoot = this.view.status === "finished" && (error instanceof Refused || error instanceof Closed);
      if (isMoot || refusedWith(error, "too_late")) return false;
      throw error;
    }
  }

  /** The move that the house bot `expert` would make, or undefined if no prompt is open. Only against house bots alone. */
  async hint() {
    try {
      return (await this.request("hint", {}, REPEATABLE)).move;
    } catch (error) {
      if (refusedWith(error, "too_late")) return undefined;
      throw error;
    }
  }

  /** Seats a house bot wherever there is room, which starts the game unless it has a host. @param {Level} [level] */
  async fillWithBots(level) {
    for (const seat of this.view.seats.flatMap((taken, number) => (taken ? [] : [number]))) {
      // With the seat named, a repeat can do no harm.
      await this.request("add_bot", { seat, level }, REPEATABLE).catch((error) => {
        if (!refusedWith(error, "table_full")) throw error;
      });
    }
  }

  /**
   * Ends the frames. Before the start this frees the seat, and after it a house bot plays on, unless another connection
   * of the player's is at the seat.
   * @param {{keepSeat?: boolean}} [options] With `keepSeat`, the seat stays as it does when a connection is lost.
   */
  leave({ keepSeat = !this.#feed.hasJoined } = {}) {
    return this.#depart(() => (keepSeat ? this.#detach() : this.#tellServer("leave")));
  }

  /** Leaves, and gives the seat up whatever other connections the player has. */
  giveUp() {
    return this.#depart(() => this.#tellServer("give_up"));
  }

  /** Waits until the game has ended or the table is left. It throws if the table can be followed no more. */
  async untilOver() {
    while (!this.#hasLeft && !this.#isFinished) await this.#nextChange();
  }

  /** @returns {AsyncGenerator<Snapshot | Update, void, void>} */
  async *[Symbol.asyncIterator]() {
    while (true) {
      const frame = this.#unread.shift();
      if (frame) yield frame;
      else if (this.#hasLeft || this.#isFinished) return;
      else await this.#nextChange();
    }
  }

  /** The events of each update, for a client that has no use for the frames around them. @returns {AsyncGenerator<AnyEvent, void, void>} */
  async *events() {
    for await (const frame of this) if (frame.type === "update") yield* frame.events;
  }

  /** @param {() => Promise<unknown>} tellServer */
  async #depart(tellServer) {
    if (this.#hasLeft) return;
    this.#hasLeft = true;
    this.#feed.fail(new Closed(`the client has left table ${this.id}`));
    await this.#visits.end(this.id, this.#feed, tellServer);
  }

  /** @param {"leave" | "give_up"} type */
  #tellServer(type) {
    return this.#connection.request(type, () => ({ table: this.id }), REPEATABLE);
  }

  /** Only a watcher's `leave` is sure to keep the seat. A new socket is no watcher, and has nothing to leave. */
  async #detach() {
    const { welcome } = this.#connection;
    const onThisSocket = () => {
      if (this.#connection.status === "online" && this.#connection.welcome === welcome) return { table: this.id };
      throw new OutcomeUnknown("the connection was lost");
    };
    try {
      await this.#connection.request("watch", onThisSocket, REPEATABLE);
      await this.#connection.request("leave", onThisSocket, REPEATABLE);
    } catch (error) {
      if (!(error instanceof OutcomeUnknown)) throw error;
    }
  }

  get #isFinished() {
    return this.#feed.mirror?.view.status === "finished";
  }

  async #nextChange() {
    if (this.#feed.failure) throw this.#feed.failure;
    await this.#feed.changed.next();
  }

  /** @param {AnyFrame} frame */
  #take(frame) {
    if (frame.type === "snapshot" || frame.type === "update") this.#unread.push(frame);
    if (frame.type === "update") this.#mindAbsence(frame.events);
    if (frame.type === "snapshot" || frame.type === "update") this.#mindLostSteps(frame);
    if (this.#isFinished && !this.#options.stay) this.#visits.end(this.id, this.#feed);
    notify(this.#options.onFrame, frame, this);
  }

  /** A snapshot does not tell why a seat was lost. It may be that the server has lost the `join`. @param {Snapshot | Update} frame */
  #mindLostSteps(frame) {
    const [before, own] = [this.#seated, this.view.seats[this.seat ?? -1]];
    this.#seated = own && !own.away ? { entropy: own.entropy } : undefined;
    const isUnexplained = frame.type === "snapshot" && !frame.missed && this.#feed.hasJoined && !this.#isFinished;
    if (isUnexplained && before && !this.#seated && this.comeBack) {
      this.join(before).catch((error) => refusedWith(error, "table_full") || this.#feed.fail(error));
    }
  }

  /** @param {AnyEvent[]} events */
  #mindAbsence(events) {
    const own = events.filter((event) => "seat" in event && event.seat === this.seat).map(({ type }) => type);
    if (own.includes("player_back")) this.timedAway = false;
    if (!own.includes("timed_out") || !own.includes("player_away")) return;
    this.timedAway = true;
    if (this.comeBack) this.join().catch((error) => this.#feed.fail(error));
  }
}
