// Keeps a player's place in the league through lost connections.

import { REPEATABLE } from "../connection.js";
import { ClientError, OutcomeUnknown, Refused } from "../errors.js";
import { Opaque } from "../values.js";
import { backoff, notify, Signal } from "../waiting.js";

/** @import { Client } from "../client.js" */
/** @import { Fields } from "../connection.js" */
/** @import { AnyFrame, Forfeited, KeptApart, Ladder, MatchRow, RatingChanged } from "../../types/protocol.js" */

/**
 * A table at which the player is expected. It has `join_by` if this client has been called, and there is a limit.
 * It is `waiting` if the client has been called, and there is none because of an outage.
 * @typedef {MatchRow & {join_by?: number, waiting?: boolean}} Match
 */

/** What the server may have to be told, most urgent first. Only after `check_in` is it known whether a seek was served. */
const ERRANDS = /** @type {const} */ (["check_in", "seek", "offer"]);
/** @typedef {typeof ERRANDS[number]} Errand */

/** A failed errand is weighed again before it is sent again. */
const ONCE = { patienceMs: 0 };
/** Longer than any seek waits. After it the seek is made again, in case a failover has lost its match. */
const SEEK_MS = 20_000;
const LOOK_MS = 500;

/** Seeks, through any lost connections, and gives the id of the table to `join`. @param {Client} client */
export async function findRatedGame(client) {
  const changed = new Signal();
  const membership = new Membership(client, () => changed.raise());
  /** @param {() => unknown} isDone */
  const until = async (isDone) => {
    while (!isDone()) {
      if (client.failure || membership.refusal) throw client.failure ?? membership.refusal;
      await changed.next(LOOK_MS);
    }
  };
  try {
    await until(() => membership.isKnown);
    const earlier = new Set(membership.matches.keys());
    const found = () => [...membership.matches.values()].find(({ table, ladder }) => ladder && !earlier.has(table));
    membership.seek();
    await until(found);
    return /** @type {Match} */ (found()).table;
  } finally {
    membership.close();
  }
}

/**
 * Follows a player's handle and matches, and holds their seek and their offer to accept challenges, which on the server
 * end with each connection. Make one for a client, and join each of its `matches` yourself.
 */
export class Membership extends Opaque {
  /** Whether the server has answered yet. Until then there is no `handle`, and there are no `matches`. */
  isKnown = false;
  /** @type {string | undefined} */
  handle;
  /** Whether the handle is a bot's. */
  bot = false;
  /** By table, oldest first. One that is over stays until `refresh`. @type {Map<string, Match>} */
  matches = new Map();
  /** The ladder on which a game is sought. @type {Ladder | undefined} */
  seeking;
  /** Why the latest seek or offer was dropped. @type {ClientError | undefined} */
  refusal;
  /** Set if the latest seek could not meet others from the same network address. @type {KeptApart | undefined} */
  keptApart;
  /** The latest forfeit that the server has told of. @type {Forfeited | undefined} */
  lastForfeit;
  /** The latest change of rating that the server has told of. @type {RatingChanged | undefined} */
  lastRating;
  /** @type {Fields<"accept_challenges"> | undefined} */
  #offer;
  /** @type {Set<Errand>} */
  #due = new Set();
  #isRunning = false;
  #soughtAt = 0;
  #client;
  #onChange;
  #stopListening;

  /** @param {Client} client @param {() => void} [onChange] Is called when any field may have changed. */
  constructor(client, onChange) {
    super();
    this.#client = client;
    this.#onChange = onChange;
    this.#stopListening = client.listen((frame) => this.#receive(frame));
    this.refresh();
  }

  /** Asks the server for the handle and the matches again. */
  refresh() {
    this.#schedule("check_in");
  }

  /** Seeks one rated game on the handle's ladder, until a new ladder match is in `matches`. */
  seek() {
    if (this.seeking) return;
    this.seeking = this.bot ? "bots" : "people";
    this.refusal = this.keptApart = undefined;
    this.#schedule("seek");
  }

  /** A match may be on its way all the same. */
  cancelSeek() {
    if (!this.seeking) return;
    this.seeking = undefined;
    this.#schedule("seek");
  }

  /** Lists the bot as online. Call it again when its room for `tables` changes. @param {Fields<"accept_challenges">} offer */
  acceptChallenges(offer) {
    if (JSON.stringify(offer) === JSON.stringify(this.#offer)) return;
    this.#offer = offer;
    this.#schedule("offer");
  }

  /** Ends any seek, and follows the player no more. */
  close() {
    this.cancelSeek();
    this.#stopListening();
  }

  /** @param {AnyFrame} frame */
  #receive(frame) {
    const isOverdue = frame.type === "pong" && this.seeking && performance.now() - this.#soughtAt > SEEK_MS;
    if (frame.type === "welcome" || isOverdue) {
      this.refresh();
      if (this.seeking) this.#schedule("seek");
      if (this.#offer) this.#schedule("offer");
    } else if (frame.type === "matched") {
      const { table, ladder, tournament, join_by, waiting } = frame;
      this.#add({ table, ladder, tournament, waiting, join_by: waiting ? undefined : join_by });
    } else if (frame.type === "forfeited") {
      this.lastForfeit = frame;
      this.matches.delete(frame.table);
    } else if (frame.type === "rating_changed") this.lastRating = frame;
    else if (frame.type === "kept_apart") this.keptApart = frame;
    else return;
    notify(this.#onChange);
  }

  /** A seek that was sent again after a lost connection may be a second one, so a served seek is cancelled too. @param {Match} match */
  #add(match) {
    if (match.ladder && this.isKnown && !this.matches.has(match.table)) this.cancelSeek();
    this.matches.set(match.table, { ...this.matches.get(match.table), ...match });
  }

  /** @param {Errand} errand */
  #schedule(errand) {
    this.#due.add(errand);
    if (!this.#isRunning) this.#runErrands();
  }

  async #runErrands() {
    const nextDelay = backoff();
    this.#isRunning = true;
    while (!this.#client.failure && this.#due.size) {
      if (!this.#client.connected) this.#due.add("check_in");
      const errand = /** @type {Errand} */ (ERRANDS.find((one) => this.#due.has(one)));
      this.#due.delete(errand);
      try {
        await this.#run(errand);
      } catch (error) {
        if (!(error instanceof ClientError)) throw error;
        if (error instanceof OutcomeUnknown || (error instanceof Refused && error.isPassing)) {
          this.#due.add(errand);
          await new Signal().next(nextDelay());
        } else {
          this.refusal = error;
          if (errand === "seek") this.seeking = undefined;
          if (errand === "offer") this.#offer = undefined;
        }
      }
      notify(this.#onChange);
    }
    this.#isRunning = false;
  }

  /** @param {Errand} errand */
  #run(errand) {
    const client = this.#client;
    if (errand === "check_in") return this.#checkIn();
    if (errand === "offer")
      return this.#offer && client.request("accept_challenges", { any_rules: true, ...this.#offer }, ONCE);
    if (!this.seeking) return client.request("cancel_seek", {}, ONCE);
    this.seeking = this.bot ? "bots" : "people";
    this.#soughtAt = performance.now();
    return client.request("seek", { ladder: this.seeking }, ONCE);
  }

  async #checkIn() {
    // A match that is announced meanwhile may be newer than the answer.
    const earlier = new Set(this.matches.keys());
    const { handle, bot = false, matches } = await this.#client.request("check_in", {}, REPEATABLE);
    for (const match of matches) {
      earlier.delete(match.table);
      this.#add(match);
    }
    for (const table of earlier) this.matches.delete(table);
    Object.assign(this, { handle, bot, isKnown: true });
  }
}
