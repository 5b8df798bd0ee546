// The page's state: who the player is, and which table or record the address names.

import { BadRecord, MAX_RECORD_BYTES, readRecord } from "./game/record.js";
import { createTableCommand, DEFAULT_SETTINGS, differences } from "./game/settings.js";
import { Connection, Refusal } from "./net/connection.js";
import { fetchPresets, fetchRecord } from "./net/http.js";
import { Session } from "./net/session.js";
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
  /** Why the player's latest request failed. @type {Refusal | BadRecord | undefined} */
  problem;
  /** Whether a new table is being made. */
  busy = false;
  /** @type {(() => void)[]} */
  #awaitingHello = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.connection = new Connection({
      onStatus: () => this.#connectionChanged(),
      onFrame: (frame) => this.session?.receive(frame),
    });
    this.presetsLoaded = this.#loadPresets();
    if (this.name) this.connection.open();
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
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

  /** The options in which a table differs from plain Continental. @param {Rules} rules */
  houseRules(rules) {
    return differences(rules, this.presets[DEFAULT_SETTINGS.preset] ?? rules);
  }

  /** A new name is a new player to the server. @param {string} name */
  introduce(name) {
    if (name.normalize() === this.name) return;
    save("player", { name });
    this.connection.open();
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
    return this.#open(async () => {
      const { table, commitment } = await this.connection.ask(createTableCommand(this.settings, solo));
      note(table, { commitment, wantedSeat: 0 });
      const { players } = { ...this.presets[this.settings.preset], ...this.settings.overrides };
      const seats = solo ? Array.from({ length: players - 1 }, (_, seat) => seat + 1) : [];
      const { level } = this.settings;
      await Promise.all(seats.map((seat) => this.connection.ask({ type: "add_bot", table, seat, level })));
      return table;
    });
  }

  /** @param {Session} finished */
  rematch(finished) {
    return this.#open(async () => {
      const { table, commitment } = await this.connection.ask({ type: "rematch", table: finished.table });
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

  /** Goes to the table that `make` gives. @param {() => Promise<string>} make */
  async #open(make) {
    if (this.busy) return;
    this.busy = true;
    await this.#attempt(async () => {
      if (this.connection.status === "connecting") {
        await new Promise((resolve) => this.#awaitingHello.push(() => resolve(undefined)));
      }
      await this.presetsLoaded;
      if (!this.connection.refusal) location.hash = `table=${await make()}`;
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
      if (!(error instanceof Refusal || error instanceof BadRecord)) throw error;
      this.problem = error;
    }
    this.changed();
  }

  async #loadPresets() {
    this.presets = await fetchPresets().catch(() => this.presets);
    this.changed();
  }

  async #connectionChanged() {
    const { status } = this.connection;
    if (status === "online" && !Object.keys(this.presets).length) this.presetsLoaded = this.#loadPresets();
    if (status !== "connecting") for (const resume of this.#awaitingHello.splice(0)) resume();
    this.changed();
    this.session?.resume();
  }

  #followAddress() {
    const { page, table } = this.route;
    this.session?.close();
    this.session = this.problem = undefined;
    if (page !== "replay" || table) this.record = undefined;
    if (page === "replay" && table) {
      this.#attempt(async () => {
        const record = readRecord(await fetchRecord(table));
        if (this.route.table === table) this.record = record;
      });
    } else if (table && (page === "table" || page === "watch")) {
      this.session = new Session(this.connection, table, {
        sitsAtOnce: async (view) => page === "table" && !(await this.#shouldReadFirst(view)),
        changed: this.changed,
        happened: showMoves,
      });
      this.session.resume();
    }
    this.changed();
  }

  /** The last guest starts the game by sitting down, so house rules are shown to them first. @param {View} view */
  async #shouldReadFirst({ seats, rules }) {
    await this.presetsLoaded;
    return seats.filter((seat) => !seat).length === 1 && this.houseRules(rules).length > 0;
  }
}
