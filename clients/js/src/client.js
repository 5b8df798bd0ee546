// A player's session with a server.

import { DEFAULT_SERVER, parseAddress, tableIdOf } from "./address.js";
import { Connection, REPEATABLE } from "./connection.js";
import { Table } from "./table.js";
import { Visits } from "./visits.js";
import { notify } from "./waiting.js";

/** @import { ConnectionStatus, Fields, RequestOptions } from "./connection.js" */
/** @import { SeatOptions, TableOptions, WatchOptions } from "./table.js" */
/** @import { Commands, AnyFrame, GameRow, Replies } from "../types/protocol.js" */

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] A new player's name.
 * @property {string} [token] Be an earlier player again; `name` is then ignored.
 * @property {number} [patienceMs] How long to keep trying after a lost connection, `rate_limited` or `unavailable`.
 * @property {number} [heartbeatMs] The time between pings, and the time that the server has to answer one.
 * @property {(status: ConnectionStatus, client: Client) => void} [onStatus] Is called when `status` has changed.
 * @property {(frame: AnyFrame, client: Client) => void} [onFrame] Is called with every frame, as it comes off the wire.
 */

/**
 * Connects as a new player, or as the earlier one who has `token`. It tries once, since a server that has never
 * answered is more likely a wrong address than an outage.
 * @param {string} [server] @param {ClientOptions} [options]
 */
export async function connect(server = DEFAULT_SERVER, options = {}) {
  const client = new Client(server, options);
  await client.firstAttempt();
  return client;
}

/**
 * One player's connection, at any number of tables. Call `close` when done, as it keeps a Node process alive.
 * Unlike `connect`, the constructor waits for nothing and outlasts a failed first attempt, which suits a page.
 */
export class Client {
  #connection;
  #visits = new Visits();

  /** @param {string} [server] @param {ClientOptions} [options] */
  constructor(server = DEFAULT_SERVER, options = {}) {
    const { name = "Player", token, patienceMs = 600_000, heartbeatMs = 10_000, onStatus, onFrame } = options;
    this.#connection = new Connection({
      server: parseAddress(server).server,
      hello: token ? { token } : { name },
      patienceMs,
      heartbeatMs,
      onStatus: () => {
        this.#visits.connectionChanged(this.#connection);
        notify(onStatus, this.status, this);
      },
      onFrame: (frame) => {
        this.#visits.receive(frame);
        notify(onFrame, frame, this);
      },
    });
  }

  /** @returns {ConnectionStatus} */
  get status() {
    return this.#connection.status;
  }

  get connected() {
    return this.status === "online";
  }

  /** Why the client is closed. @returns {Error | undefined} */
  get failure() {
    return this.#connection.failure;
  }

  /** The player's id. Like `name` and `token`, it is empty until the server has first answered. */
  get player() {
    return this.#connection.welcome?.player ?? "";
  }

  get name() {
    return this.#connection.welcome?.name ?? "";
  }

  /** The player's only credential. Keep it to return to your seats later. */
  get token() {
    return this.#connection.welcome?.token ?? "";
  }

  /** The time on the server's clock. */
  now() {
    return this.#connection.now();
  }

  /** The invitation to a table. @param {string} table */
  link(table) {
    return this.#connection.link(tableIdOf(table));
  }

  /** Waits for the first attempt to connect. If that fails, it closes the client and throws the cause. */
  async firstAttempt() {
    while (this.status === "connecting") await this.#connection.changed.next();
    if (!this.#connection.welcome) this.#connection.giveUp();
    if (this.failure) throw this.failure;
  }

  /** Checks the connection now, as after a device has slept. @param {number} [withinMs] The time for an answer. */
  probe(withinMs) {
    this.#connection.probe(withinMs);
  }

  /** Ends the connection. Seats are kept, and the tables' clocks run on. */
  close() {
    this.#connection.close();
  }

  /**
   * Sends any command, once there is a connection, and gives the reply.
   * @template {keyof Commands} T
   * @param {T} type @param {Fields<T>} fields @param {RequestOptions} [options]
   * @returns {Promise<Replies[T]>}
   */
  request(type, fields, options) {
    return this.#connection.request(type, () => fields, options);
  }

  /** A table that is not entered yet: call its `join` or `watch`. @param {string} table @param {TableOptions} [options] */
  table(table, options = {}) {
    return new Table(this.#connection, this.#visits, tableIdOf(table), options);
  }

  /** Takes a seat, or returns to the one held. @param {string} table @param {SeatOptions & WatchOptions & TableOptions} [options] */
  async join(table, options = {}) {
    return this.#enter(this.table(table, options), (entered) => entered.join(options));
  }

  /** Follows a table without a seat. @param {string} table @param {WatchOptions & TableOptions} [options] */
  async watch(table, options = {}) {
    return this.#enter(this.table(table, options), (entered) => entered.watch(options));
  }

  /** Gives the new table's id. Nobody is seated yet. @param {Fields<"create_table">} [options] */
  async createTable(options = {}) {
    return (await this.request("create_table", options)).table;
  }

  /** Seats one house bot. @param {string} table @param {Omit<Fields<"add_bot">, "table">} [options] */
  async addBot(table, options = {}) {
    await this.request("add_bot", { ...options, table: tableIdOf(table) });
  }

  /** Gives the id of the table at which a finished game's players meet again. @param {string} table */
  async rematch(table) {
    return (await this.request("rematch", { table: tableIdOf(table) }, REPEATABLE)).table;
  }

  /** The public tables. */
  async listTables() {
    return (await this.request("list_tables", {}, REPEATABLE)).tables;
  }

  /** The player's newest finished games. `allGames` gives the older ones too. */
  async listGames() {
    return (await this.request("list_games", {}, REPEATABLE)).games;
  }

  /** Every game that the player has finished, newest first, fetched a page at a time. @returns {AsyncGenerator<GameRow, void, void>} */
  async *allGames() {
    /** @type {string | undefined} */
    let cursor;
    do {
      const page = await this.request("list_games", { cursor }, REPEATABLE);
      yield* page.games;
      cursor = page.next;
    } while (cursor);
  }

  /** @param {Table} table @param {(table: Table) => Promise<void>} entry */
  async #enter(table, entry) {
    try {
      await entry(table);
      return table;
    } catch (error) {
      this.#visits.abandon(table.id);
      throw error;
    }
  }
}
