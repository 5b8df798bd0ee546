// The page's state: who the player is, and which table or record the address names.

import { BadRecord, MAX_RECORD_BYTES, readRecord } from "./game/record.js";
import { DEFAULT_SETTINGS, differences, tableOptions } from "./game/settings.js";
import { Connection } from "./net/connection.js";
import { fetchPresets, fetchRecord } from "./net/http.js";
import { Session } from "./net/session.js";
import { BadAddress, ClientError, REPEATABLE, Refused } from "./sdk/index.js";
import { load, note, notesOn, save } from "./storage.js";
import { showMoves } from "./ui/flights.js";

export class App {
  /** @type {Session | undefined} */
  session;
  /** The game being replayed. @type {GameRecord | undefined} */
  record;
  /** @type {Record<string, Rules>} */
  presets = {};
  settings = { ...DEFAULT_SETTINGS, ...load("settings") };
  /** Why the player's latest request failed. @type {ClientError | BadRecord | undefined} */
  problem;
  /** Whether a new table is being made. */
  busy = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.connection = new Connection({
      onClient: () => this.#goToTable(),
      onStatus: () => this.#connectionChanged(),
    });
    this.presetsLoaded = this.#loadPresets();
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
    this.connection.open();
  }

  get name() {
    return load("player")?.name ?? "";
  }

  /** The address is `#table=ID`, `#watch=ID`, `#replay=ID`, or `#replay` for a file. */
  get route() {
    const [page = "", table = ""] = new URLSearchParams(location.hash.slice(1)).entries().next().value ?? [];
    // A link pasted into a sentence often picks up the full stop.
    return { page, table: table.replace(/[^\w-]+$/, "") };
  }

  /** Whether the address is that of a table to sit at or to watch. */
  get namesTable() {
    const { page, table } = this.route;
    return table !== "" && (page === "table" || page === "watch");
  }

  /** The options in which a table differs from plain Continental. @param {Rules} rules */
  houseRules(rules) {
    return differences(rules, this.presets[DEFAULT_SETTINGS.preset] ?? rules);
  }

  /** A new name is a new player to the server. @param {string} name */
  introduce(name) {
    const isNew = name.normalize() !== this.name;
    if (isNew) save("player", { name });
    if (isNew || this.connection.status === "closed") this.connection.open();
  }

  /** @param {import("./game/settings.js").Settings} settings */
  choose(settings) {
    this.settings = settings;
    this.problem = undefined;
    save("settings", settings);
    this.changed();
  }

  /** @param {boolean} solo Whether house bots take the other seats at once. */
  createTable(solo) {
    return this.#open(async (client) => {
      const { table, commitment } = await client.request("create_table", tableOptions(this.settings, solo));
      note(table, { commitment, wantedSeat: 0 });
      const { players } = { ...this.presets[this.settings.preset], ...this.settings.overrides };
      const seats = solo ? Array.from({ length: players - 1 }, (_, seat) => seat + 1) : [];
      const { level } = this.settings;
      await Promise.all(seats.map((seat) => client.addBot(table, { seat, level })));
      return table;
    });
  }

  /** @param {Session} finished */
  rematch(finished) {
    return this.#open(async (client) => {
      const { table, commitment } = await client.request("rematch", { table: finished.id }, REPEATABLE);
      note(table, { commitment, wantedSeat: finished.seat, ...notesOn(table) });
      return table;
    });
  }

  /** @param {File} file */
  async openFile(file) {
    await this.#attempt(async () => {
      if (file.size > MAX_RECORD_BYTES) throw new BadRecord("too_big");
      this.record = readRecord(await file.text());
      location.hash = "replay";
    });
  }

  /** Goes to the table that `make` gives. @param {(client: import("./sdk/index.js").Client) => Promise<string>} make */
  async #open(make) {
    if (this.busy) return;
    this.busy = true;
    await this.#attempt(async () => {
      await this.connection.settled();
      await this.presetsLoaded;
      const { client } = this.connection;
      if (client && !client.connected) throw client.failure ?? new Refused({ code: "offline" });
      if (client) location.hash = `table=${await make(client)}`;
    });
    this.busy = false;
    this.changed();
  }

  /** @param {() => Promise<void>} action */
  async #attempt(action) {
    this.problem = undefined;
    this.changed();
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ClientError || error instanceof BadRecord)) throw error;
      this.problem = error;
    }
    this.changed();
  }

  async #loadPresets() {
    this.presets = await fetchPresets().catch(() => this.presets);
    this.changed();
  }

  #connectionChanged() {
    const lacksPresets = !Object.keys(this.presets).length;
    if (this.connection.status === "online" && lacksPresets) this.presetsLoaded = this.#loadPresets();
    this.changed();
  }

  #followAddress() {
    const { page, table } = this.route;
    this.problem = undefined;
    if (page !== "replay" || table) this.record = undefined;
    if (page === "replay" && table) {
      this.#attempt(async () => {
        const record = readRecord(await fetchRecord(table));
        if (this.route.table === table) this.record = record;
      });
    }
    this.#goToTable();
  }

  /** Leaves any table, and enters the one that the address names. */
  #goToTable() {
    const { page, table } = this.route;
    const { client } = this.connection;
    this.session?.close();
    this.session = undefined;
    try {
      if (client && this.namesTable) {
        this.session = new Session(client, table, {
          sitsAtOnce: async (view) => page === "table" && !(await this.#shouldReadFirst(view)),
          changed: this.changed,
          happened: showMoves,
        });
      }
    } catch (error) {
      if (!(error instanceof BadAddress)) throw error;
      this.problem = new Refused({ code: "no_such_table" });
    }
    this.changed();
  }

  /** The last guest starts the game by sitting down, so house rules are shown to them first. @param {View} view */
  async #shouldReadFirst({ seats, rules }) {
    await this.presetsLoaded;
    return seats.filter((seat) => !seat).length === 1 && this.houseRules(rules).length > 0;
  }
}
