// A table on a server, as one client follows it.

import { TableCommands } from "./commands.js";
import { REPEATABLE } from "./connection.js";
import { ClientError, Closed, OutcomeUnknown, Refused, refusedWith } from "./errors.js";
import { FrameQueue } from "./frame-queue.js";
import { notify } from "./waiting.js";

/** @import { Connection } from "./connection.js" */
/** @import { Holder, Step } from "./feed.js" */
/** @import { AnyEvent, AnyFrame, Level, Move, Prompt, Snapshot, Update, View, Waiting } from "../types/protocol.js" */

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

/**
 * All of a table that can change, as one value. Each field means what the table's own does.
 * @typedef {object} TableState
 * @property {View | undefined} view Undefined until the table has been entered.
 * @property {number | undefined} seat
 * @property {Prompt | undefined} prompt
 * @property {number[] | undefined} online
 * @property {Waiting | undefined} waiting
 * @property {boolean} connected
 * @property {Error | undefined} failure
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
  #unread = new FrameQueue();
  #readers = 0;
  /** @type {Set<() => void>} */
  #subscribers = new Set();
  /** How far it has come. It takes frames from its first snapshot on. @type {"made" | "entering" | "entered"} */
  #stage = "made";
  /** Set when it has left. @type {Closed | undefined} */
  #departure;
  /** @type {Holder} */
  #holder;
  /** @type {TableState} */
  #state;
  /** The state of which the subscribers were last told. */
  #told;
  /** The contribution of a player who was at their seat when the last frame came. @type {{entropy?: string} | undefined} */
  #seated;
  #connection;
  #feed;
  #options;
  #visits;

  /** @param {Connection} connection @param {import("./visits.js").Visits} visits @param {string} id @param {TableOptions} options */
  constructor(connection, visits, id, options) {
    const feed = visits.begin(connection, id);
    super(connection, feed);
    /** Whether a seat that is lost to timeouts is taken back at once. */
    this.comeBack = options.comeBack ?? true;
    this.#connection = connection;
    this.#options = options;
    this.#visits = visits;
    this.#feed = feed;
    this.#state = this.#told = this.#currentState();
    this.#holder = {
      hasJoined: false,
      stays: options.stay ?? false,
      take: (frame, isRedundant) => this.#take(frame, isRedundant),
      refresh: () => this.#refresh(),
    };
    feed.holders.add(this.#holder);
    this.#openOrCloseQueue();
  }

  /** The invitation to the table. */
  get link() {
    return this.#connection.link({ table: this.id });
  }

  /** It is the same object until something in it changes. @returns {TableState} */
  get state() {
    const now = this.#currentState();
    if (Object.entries(now).some(([name, value]) => value !== Reflect.get(this.#state, name))) this.#state = now;
    return this.#state;
  }

  /**
   * Calls the listener after each change of `state`, until the function that it gives is called. It needs no `this`.
   * @param {() => void} listener
   */
  subscribe = (listener) => {
    const subscriber = () => listener(); // so that each subscription of one function counts
    this.#subscribers.add(subscriber);
    this.#openOrCloseQueue();
    return () => {
      this.#subscribers.delete(subscriber);
      this.#openOrCloseQueue();
    };
  };

  /** The table after the newest step. A step makes a new view, in which the unchanged parts are the same objects. */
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

  /** Whom a ladder or tournament table is waiting for, and until when. */
  get waiting() {
    return this.#feed.waiting;
  }

  /** Whether the table is being followed right now. It is false while missed updates are given. */
  get connected() {
    return this.#feed.following && !this.#departure;
  }

  /** Why the table is followed no more: `Closed` once it is left. @returns {Error | undefined} */
  get failure() {
    return this.#departure ?? super.failure;
  }

  /** How many frames have arrived that iterating has not given yet. */
  get backlog() {
    return this.#unread.frames.length;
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
    this.#beginEntry(true);
    await this.#feed.join(rejoin ? { rejoin, ...since } : { seat, entropy, ...since });
  }

  /** Follows the table without a seat. @param {WatchOptions} [options] */
  async watch({ since } = {}) {
    this.#beginEntry(false);
    await this.#feed.follow(since);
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

  /** The move that the house bot `expert` would make, or undefined if no prompt is open. It is refused where hints are not allowed. */
  async hint() {
    return (await this.advice())?.move;
  }

  /** As `hint`, with the reason: the `move`, and `why`. */
  async advice() {
    try {
      return await this.request("hint", {}, REPEATABLE);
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
   * of the player's is at the seat. While another `Table` of this client's has the same table, the server is told nothing.
   * @param {{keepSeat?: boolean}} [options] With `keepSeat`, the seat stays as it does when a connection is lost.
   */
  leave({ keepSeat = !this.#holder.hasJoined } = {}) {
    return this.#depart(() => (keepSeat ? this.#detach() : this.#tellServer("leave")));
  }

  /** Leaves, and gives the seat up whatever other connections and `Table`s the player has. */
  giveUp() {
    return this.#depart(() => this.#tellServer("give_up"), { forAll: true });
  }

  /** Forgets a table that could not be entered. @internal */
  abandon() {
    return this.#depart(undefined);
  }

  /** Waits until the game has ended or the table is left. It throws if the table can be followed no more. */
  async untilOver() {
    while (!this.#isOver) await this.#nextChange();
  }

  /** Frames are kept from this call until the loop ends. @returns {AsyncGenerator<Snapshot | Update, void, void>} */
  [Symbol.asyncIterator]() {
    this.#readers += 1;
    this.#openOrCloseQueue();
    return this.#read();
  }

  /** The events of each update, for a client that has no use for the frames around them. @returns {AsyncGenerator<AnyEvent, void, void>} */
  async *events() {
    for await (const frame of this) if (frame.type === "update") yield* frame.events;
  }

  /** @returns {AsyncGenerator<Snapshot | Update, void, void>} */
  async *#read() {
    try {
      while (true) {
        const frame = this.#unread.frames.shift();
        if (frame) yield frame;
        else if (this.#isOver) return;
        else await this.#nextChange();
      }
    } finally {
      this.#readers -= 1;
      this.#openOrCloseQueue();
    }
  }

  /** Somebody who is told of each change, and reads no frames, would otherwise keep them all. */
  #openOrCloseQueue() {
    const isHeard = this.#options.onFrame || this.#subscribers.size;
    if (isHeard && !this.#readers) this.#unread.close();
    else this.#unread.open(() => /** @type {import("./mirror.js").Mirror} */ (this.#feed.mirror).snapshot());
  }

  /** @param {boolean} joins */
  #beginEntry(joins) {
    if (this.failure) throw this.failure;
    this.#holder.hasJoined = joins;
    if (this.#stage === "made") this.#stage = "entering";
  }

  /** @param {(() => Promise<unknown>) | undefined} tellServer Is called by the last holder of the feed to leave. */
  async #depart(tellServer, { forAll = false } = {}) {
    if (this.#departure) return;
    const feed = this.#feed;
    this.#departure = new Closed(`the client has left table ${this.id}`);
    feed.holders.delete(this.#holder);
    const isLast = forAll || !feed.holders.size;
    if (isLast) feed.fail(this.#departure);
    else feed.changed.raise();
    const told = isLast && this.#visits.end(feed, tellServer);
    this.#refresh();
    await told;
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

  get #isOver() {
    return Boolean(this.#departure) || this.#isFinished;
  }

  async #nextChange() {
    if (this.failure) throw this.failure;
    await this.#feed.changed.next();
  }

  /** @returns {TableState} */
  #currentState() {
    const { seat, prompt, online, waiting, connected, failure } = this;
    return { view: this.#feed.mirror?.view, seat, prompt, online, waiting, connected, failure };
  }

  #refresh() {
    if (this.#told === this.state) return;
    this.#told = this.state;
    for (const subscriber of [...this.#subscribers]) if (this.#subscribers.has(subscriber)) notify(subscriber);
  }

  /** @param {AnyFrame} frame @param {boolean} isRedundant */
  #take(frame, isRedundant) {
    const isFirst = this.#stage === "entering" && frame.type === "snapshot";
    if (isFirst) this.#stage = "entered";
    if (isFirst || (this.#stage === "entered" && !isRedundant)) {
      if (frame.type === "snapshot" || frame.type === "update") this.#takeStep(frame);
      notify(this.#options.onFrame, frame, this);
    }
    this.#refresh();
  }

  /** @param {Snapshot | Update} frame */
  #takeStep(frame) {
    this.#unread.push(frame);
    if (frame.type === "update") this.#mindAbsence(frame.events);
    this.#mindLostSteps(frame);
    if (this.#isFinished && ![...this.#feed.holders].some((holder) => holder.stays)) this.#visits.end(this.#feed);
  }

  /** A snapshot does not tell why a seat was lost. It may be that the server has lost the `join`. @param {Snapshot | Update} frame */
  #mindLostSteps(frame) {
    const [before, own] = [this.#seated, this.view.seats[this.seat ?? -1]];
    this.#seated = own && !own.away ? { entropy: own.entropy } : undefined;
    const isUnexplained = frame.type === "snapshot" && !frame.missed && this.#holder.hasJoined && !this.#isFinished;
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
