// A player's session with a server.

import { DEFAULT_SERVER, parseAddress, tableIdOf } from "./address.js";
import { Connection, REPEATABLE } from "./connection.js";
import { League } from "./league/league.js";
import { freshEntropy, Table } from "./table.js";
import { Opaque } from "./values.js";
import { Visits } from "./visits.js";
import { notify } from "./waiting.js";

/** @import { ConnectionStatus, Fields, RequestOptions } from "./connection.js" */
/** @import { SeatOptions, TableOptions, WatchOptions } from "./table.js" */
/** @import { Commands, AnyFrame, GameRow, Replies } from "../types/protocol.js" */

const CODE_PATIENCE_MS = 60_000;

/** By code or invitation, until it has given a token. Clients that overlap, as under React's StrictMode, thus get the same one. @type {Map<string, string>} */
const attempts = new Map();

/** @param {string} code */
function attemptFor(code) {
  if (!attempts.has(code)) attempts.set(code, freshEntropy());
  return attempts.get(code);
}

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] A new player's name.
 * @property {string} [token] Be an earlier player again; `name` is then ignored.
 * @property {string} [code] Be an earlier player on a new device: a code, a recovery key, or a link with one.
 * @property {string} [invitation] What a new player needs at a club: an invitation's code or link. The link also does as the server.
 * @property {string} [device] This device's label among the player's devices.
 * @property {number} [patienceMs] How long to keep trying after a lost connection, `rate_limited` or `unavailable`.
 * @property {number} [heartbeatMs] The time between pings, and the time that the server has to answer one.
 * @property {(status: ConnectionStatus, client: Client) => void} [onStatus] Is called when `status` has changed.
 * @property {(frame: AnyFrame, client: Client) => void} [onFrame] Is called with every frame, as it comes off the wire.
 */

/**
 * Connects as a new player, or as the earlier one who has `token` or `code`. It tries once, since a server that has never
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
export class Client extends Opaque {
  #connection;
  #visits = new Visits();
  /** @type {Set<(frame: AnyFrame) => void>} */
  #listeners = new Set();

  /** @param {string} [server] @param {ClientOptions} [options] */
  constructor(server = DEFAULT_SERVER, options = {}) {
    super();
    const { name = "Player", token, code, device, onStatus, onFrame } = options;
    const { patienceMs = 600_000, heartbeatMs = 10_000 } = options;
    const { invitation = String(server).includes("#invite=") ? server : undefined } = options;
    const secret = code ?? invitation;
    const newcomer = code === undefined ? { name, invitation } : { code };
    const who = token ? { token } : { ...newcomer, attempt: secret === undefined ? undefined : attemptFor(secret) };
    this.#connection = new Connection({
      server: parseAddress(server).server,
      hello: { ...who, device },
      patienceMs,
      heartbeatMs,
      onStatus: () => {
        this.#visits.connectionChanged(this.#connection);
        notify(onStatus, this.status, this);
      },
      onFrame: (frame) => {
        if (frame.type === "welcome" && secret !== undefined) attempts.delete(secret);
        this.#visits.receive(frame);
        notify(onFrame, frame, this);
        for (const listener of this.#listeners) notify(listener, frame);
      },
    });
    /** Handles, challenges and tournaments. */
    this.league = new League(this.#connection);
  }

  /** Tells of every frame, as `onFrame` does, until the function that it gives is called. @param {(frame: AnyFrame) => void} listener */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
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
    return this.#connection.name;
  }

  /** This device's credential. Keep it to return to your seats later. */
  get token() {
    return this.#connection.welcome?.token ?? "";
  }

  /** The club's name, if the server is one. */
  get club() {
    return this.#connection.welcome?.club;
  }

  /** The time on the server's clock. */
  now() {
    return this.#connection.now();
  }

  /** The invitation to a table. @param {string} table */
  link(table) {
    return this.#connection.link({ table: tableIdOf(table) });
  }

  /** The link for others to any page of the web table. @param {string} page @param {string} id */
  linkTo(page, id) {
    return this.#connection.link({ [page]: id });
  }

  /** The link by which a browser uses a code, and then opens the table if one is named. @param {string} code @param {string} [table] */
  linkForCode(code, table) {
    return this.#connection.link(table ? { code, table: tableIdOf(table) } : { code });
  }

  /** The link to a club for the code that `invite` has given. @param {string} code */
  linkForInvitation(code) {
    return this.#connection.link({ invite: code });
  }

  /** Waits for the first attempt to connect. If that fails, it closes the client and throws the cause. */
  async firstAttempt() {
    while (this.status === "connecting") await this.#connection.changed.next();
    // Only this client can ask again for a token whose `welcome` was lost.
    const until = performance.now() + CODE_PATIENCE_MS;
    while (this.status === "lost" && this.#connection.hasOfferedCode && performance.now() < until) {
      await this.#connection.changed.next(until - performance.now());
    }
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

  /** Changes the player's name. Seats and games are kept. @param {string} name */
  async rename(name) {
    await this.request("rename", { name }, REPEATABLE);
    this.#connection.name = name.trim().normalize();
  }

  /** Gives a code by which one more device becomes this player, and the time at which it expires. */
  linkDevice() {
    return this.request("link_device", {}, REPEATABLE);
  }

  /** Tells whose a code or a recovery key is, without using it up. @param {string} code */
  inspectCode(code) {
    return this.request("inspect_code", { code }, REPEATABLE);
  }

  /** The player's devices, and when the recovery key was made. */
  listDevices() {
    return this.request("list_devices", {}, REPEATABLE);
  }

  /** The rule sets that the player has saved, on any device. */
  async listRules() {
    return (await this.request("list_rules", {}, REPEATABLE)).rule_sets;
  }

  /** Replaces any rule set of that name, and gives them all. @param {string} name @param {Fields<"save_rules">["rules"]} rules */
  async saveRules(name, rules) {
    return (await this.request("save_rules", { name, rules }, REPEATABLE)).rule_sets;
  }

  /** Gives those that are left. @param {string} name */
  async deleteRules(name) {
    return (await this.request("delete_rules", { name }, REPEATABLE)).rule_sets;
  }

  /** Voids a device's token. If the device is this one, the client then closes. @param {string} device */
  async signOut(device) {
    await this.request("sign_out", { device }, REPEATABLE);
  }

  /** Gives a recovery key, which replaces the earlier one and is never shown again. */
  async newRecoveryKey() {
    return (await this.request("new_recovery_key", {}, REPEATABLE)).key;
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

  /** Gives up a seat, or one that is kept for the player, without going to its table. @param {string} table */
  async giveUp(table) {
    await this.request("give_up", { table: tableIdOf(table) }, REPEATABLE);
  }

  /** A club's notice and rules, and who is online. */
  showClub() {
    return this.request("show_club", {}, REPEATABLE);
  }

  /** The public tables. */
  async listTables() {
    return (await this.request("list_tables", {}, REPEATABLE)).tables;
  }

  /** The player's newest finished games, or unfinished ones. `allGames` gives the older ones too. @param {{unfinished?: boolean}} [which] */
  async listGames({ unfinished } = {}) {
    return (await this.request("list_games", { unfinished }, REPEATABLE)).games;
  }

  /**
   * Every game that the player has finished, or every unfinished one, newest first and fetched a page at a time.
   * @param {{unfinished?: boolean}} [which] @returns {AsyncGenerator<GameRow, void, void>}
   */
  async *allGames({ unfinished } = {}) {
    /** @type {string | undefined} */
    let cursor;
    do {
      const page = await this.request("list_games", { cursor, unfinished }, REPEATABLE);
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
      await table.abandon();
      throw error;
    }
  }
}
