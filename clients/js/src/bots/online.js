// Runs a bot that stays online: on the ladder, in a tournament, and for challengers.

import { BotFailure, ClientError, refusedWith } from "../errors.js";
import { Membership } from "../league/membership.js";
import { notify, Signal } from "../waiting.js";
import { play } from "./play.js";

/** @import { AnyBot } from "./driver.js" */
/** @import { Client } from "../client.js" */
/** @import { Fields } from "../connection.js" */
/** @import { Table } from "../table.js" */

/**
 * @typedef {object} OnlineOptions
 * @property {boolean} [ladder] Whether it seeks rated games.
 * @property {string} [tournament] The id or link of a tournament, which it enters and plays to the end.
 * @property {boolean | Omit<Fields<"accept_challenges">, "tables">} [challenges] Whether it accepts challenges, or the
 *   limits within which it does.
 * @property {number} [tables] At how many tables it plays at once. A seat that is already its own is always taken.
 * @property {number} [games] How many rated games it plays.
 * @property {number} [idleMs] How long a challenger's table may stand still before the bot gives its seat up.
 * @property {{readonly aborted: boolean}} [signal] An `AbortSignal`. Once it is aborted, the bot only finishes its games.
 * @property {(table: Table) => void} [onGame] Is called with each table whose game has ended.
 * @property {(late: import("./play.js").LateAnswer) => void} [onLate] As in `play`.
 * @property {(error: ClientError) => void} [onTrouble] Is told of a table that was lost, or a seek that has to wait.
 */

const LOOK_MS = 500;
const ASK_MS = 2_000;
/** How long the bot waits when the server has no room for its games. */
const FULL_MS = 60_000;
/** How long a bot that is stopping waits for an idle game to go on. */
const LAST_IDLE_MS = 10_000;
const MIN_TURN_MS = 5_000;
const TABLES_REMEMBERED = 5_000;

/**
 * Plays until there is no more to do, and gives the number of games finished. It begins by taking back the seats that
 * the player holds. The client must have a handle. If the bot fails, it finishes its other games and throws.
 * @param {Client} client @param {AnyBot} bot @param {OnlineOptions} options
 */
export function stayOnline(client, bot, options) {
  return new Stay(client, bot, options).run();
}

class Stay {
  /** Each table that it is at, with the local time of the latest step there. @type {Map<Table, number>} */
  #tables = new Map();
  /** The matches that it has been to, as the server can name one again after its end. @type {Set<string>} */
  #visited = new Set();
  /** Those of its tables that are on the ladder, by id. @type {Set<string>} */
  #rated = new Set();
  /** The challengers' tables at which another player has had a seat. @type {WeakSet<Table>} */
  #hadCompany = new WeakSet();
  /** The names of the other bots that were challenged to each table. @type {WeakMap<Table, string[]>} */
  #onlineBots = new WeakMap();
  #ratedToPlay;
  #finished = 0;
  #seeksFrom = 0;
  #askedAt = performance.now();
  #isEntrant = false;
  /** @type {unknown} */
  #failure;
  #changed = new Signal();
  #client;
  #bot;
  #options;
  #membership;

  /** @param {Client} client @param {AnyBot} bot @param {OnlineOptions} options */
  constructor(client, bot, options) {
    const { tables = 4, games = Infinity, idleMs = 600_000 } = options;
    if (!(tables >= 1 && games >= 0)) throw new RangeError("`tables` must be at least 1, and `games` at least 0");
    this.#client = client;
    this.#bot = bot;
    this.#options = { ...options, tables, idleMs };
    this.#ratedToPlay = options.ladder ? games : 0;
    this.#membership = new Membership(client, () => this.#changed.raise());
  }

  async run() {
    const stopListening = this.#client.listen((frame) => {
      if (frame.type === "challenged" && this.#roomForChallenges > 0) this.#sit(frame.table, frame.bots);
    });
    try {
      await this.#arrive().catch((error) => this.#fail(error));
      while (this.#step()) {
        await this.#changed.next(LOOK_MS);
        if (performance.now() - this.#askedAt > ASK_MS) await this.#askForNews().catch((error) => this.#fail(error));
      }
    } finally {
      stopListening();
      this.#membership.close();
    }
    if (this.#failure) throw this.#failure;
    return this.#finished;
  }

  get #isStopping() {
    return Boolean(this.#failure || this.#options.signal?.aborted);
  }

  /** At how many more tables it may sit down. */
  get #room() {
    return this.#isStopping ? 0 : Math.max(0, this.#options.tables - this.#tables.size + this.#idle.length);
  }

  /** They leave one table free for the ladder, as it does for them. */
  get #roomForChallenges() {
    const { tables, challenges } = this.#options;
    const kept = this.#ratedToPlay > 0 && tables > 1 && !this.#rated.size;
    return challenges ? Math.max(0, this.#room - Number(kept)) : 0;
  }

  /** The challengers' tables, each with the time of its latest step, the latest first. */
  get #challenges() {
    return [...this.#tables].filter(([table]) => table.connected && !table.view.contest).sort((a, b) => b[1] - a[1]);
  }

  /** Those that are paused, or where no other player is connected. They take no room. */
  get #idle() {
    const tables = this.#challenges.map(([table]) => table);
    return tables.filter(
      (table) => table.view.paused || this.#othersAt(table).every(({ away, online }) => away || !online),
    );
  }

  /** The other players at a table, without house bots and challenged ones. @param {Table} table */
  #othersAt(table) {
    const { view, seat, online } = table;
    return view.seats.flatMap((place, number) =>
      place && !place.bot && number !== seat && !this.#onlineBots.get(table)?.includes(place.name)
        ? [{ away: place.away, online: online?.includes(number) ?? true }]
        : [],
    );
  }

  /** With challenges too, the ladder leaves one table free for them. */
  get #wantsRated() {
    const { tables, challenges } = this.#options;
    const most = Math.min(this.#ratedToPlay, challenges && tables > 1 ? tables - 1 : tables);
    return this.#room > 0 && this.#rated.size < most && performance.now() >= this.#seeksFrom;
  }

  async #arrive() {
    const { tournament } = this.#options;
    for await (const { table, progress } of this.#client.allGames({ unfinished: true })) {
      if (!progress?.invited) this.#sit(table);
    }
    if (tournament) await this.#client.league.enterTournament(tournament);
    this.#isEntrant = Boolean(tournament);
  }

  async #askForNews() {
    const { tournament } = this.#options;
    this.#askedAt = performance.now();
    if (this.#membership.matches.size > this.#tables.size) this.#membership.refresh();
    if (!tournament || !this.#isEntrant || this.#isStopping) return;
    const { status, entered } = await this.#client.league.tournament(tournament);
    this.#isEntrant = entered && status !== "finished";
  }

  /** Brings the seats, the seek and the offer up to date, and gives whether there is more to wait for. */
  #step() {
    const { challenges } = this.#options;
    const membership = this.#membership;
    if (this.#client.failure) throw this.#client.failure;
    this.#mindRefusal();
    for (const { table, ladder } of membership.matches.values()) {
      if (!this.#visited.has(table)) this.#sit(table);
      if (ladder && this.#isAt(table)) this.#rated.add(table);
    }
    this.#leaveIdleTables();
    if (this.#wantsRated && membership.isKnown) membership.seek();
    else membership.cancelSeek();
    const limits = typeof challenges === "object" ? challenges : {};
    if (challenges)
      membership.acceptChallenges({ min_turn_ms: MIN_TURN_MS, ...limits, tables: this.#roomForChallenges });
    const wantsMore = this.#isEntrant || !membership.isKnown || challenges || this.#ratedToPlay > 0;
    return this.#tables.size > 0 || (wantsMore && !this.#isStopping);
  }

  #mindRefusal() {
    const { refusal } = this.#membership;
    this.#membership.refusal = undefined;
    if (!refusal) return;
    if (!refusedWith(refusal, "rate_limited")) return this.#fail(refusal);
    this.#seeksFrom = performance.now() + FULL_MS;
    notify(this.#options.onTrouble, refusal);
  }

  /** A challenger may never start, or never come back. A match goes on by itself. */
  #leaveIdleTables() {
    const { tables, idleMs } = this.#options;
    const idle = this.#idle;
    for (const [table, movedAt] of this.#challenges) {
      const others = this.#othersAt(table);
      const isDeserted = this.#hadCompany.has(table) && others.every(({ away, online }) => away && !online);
      const patienceMs = this.#isStopping && idle.includes(table) ? Math.min(idleMs, LAST_IDLE_MS) : idleMs;
      const isUnwanted = isDeserted || idle.indexOf(table) >= tables || performance.now() - movedAt > patienceMs;
      if (isUnwanted || (this.#isStopping && table.view.status === "waiting")) {
        table.giveUp().catch(() => {}); // The table may be gone already.
      }
    }
  }

  /** @param {string} id */
  #isAt(id) {
    return [...this.#tables.keys()].some((table) => table.id === id);
  }

  /** @param {string} id @param {string[]} onlineBots */
  async #sit(id, onlineBots = []) {
    if (this.#isAt(id)) return;
    this.#visited.add(id);
    if (this.#visited.size > TABLES_REMEMBERED) this.#visited.delete(this.#visited.values().next().value ?? "");
    /** @type {Table | undefined} */
    let table;
    try {
      table = this.#client.table(id, {
        onFrame: ({ type }, its) => {
          if (type === "update" && this.#tables.has(its)) this.#tables.set(its, performance.now());
          if (this.#othersAt(its).length) this.#hadCompany.add(its);
        },
      });
      this.#tables.set(table, performance.now());
      this.#onlineBots.set(table, onlineBots);
      this.#changed.raise();
      await table.join();
      if ((await play(table, this.#bot, this.#options)).status === "finished") {
        this.#finished += 1;
        if (this.#rated.delete(id)) this.#ratedToPlay -= 1;
        notify(this.#options.onGame, table);
      }
    } catch (error) {
      if (error instanceof BotFailure || !(error instanceof ClientError)) this.#fail(error);
      else notify(this.#options.onTrouble, error);
    }
    await table?.leave().catch(() => {}); // The table may be gone already.
    if (table) this.#tables.delete(table);
    this.#rated.delete(id);
    this.#changed.raise();
  }

  /** @param {unknown} error */
  #fail(error) {
    this.#failure ??= error;
  }
}
