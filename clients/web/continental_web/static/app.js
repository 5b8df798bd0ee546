// The page's state: who the player is, and which table or record the address names.

import { BadRecord, MAX_RECORD_BYTES, readRecord } from "./game/record.js";
import { DEFAULT_SETTINGS, differences, rulesOf, tableOptions } from "./game/settings.js";
import { Connection } from "./net/connection.js";
import { fetchPresets, fetchRecord } from "./net/http.js";
import { Session } from "./net/session.js";
import { SignIn } from "./net/sign-in.js";
import { faultOfName } from "./players.js";
import { hashOf, keepBackInside, namesTable, routeOf, showAddress, tableAfterCode } from "./route.js";
import { BadAddress, ClientError, OutcomeUnknown, REPEATABLE, Refused } from "./sdk/index.js";
import { load, note, notesOn, save } from "./storage.js";
import { showMoves } from "./ui/flights.js";

/** Whether a failure only says that the server was out of reach. @param {unknown} error */
const isOutage = (error) =>
  error instanceof OutcomeUnknown || (error instanceof Refused && ["offline", "unavailable"].includes(error.code));

export class App {
  /** What is shown. @type {import("./route.js").Route} */
  route = { page: "", id: "" };
  /** @type {Session | undefined} */
  session;
  /** The game being replayed. @type {GameRecord | undefined} */
  record;
  /** A code that is being used. @type {SignIn | undefined} */
  signIn;
  /** @type {Record<string, Rules>} */
  presets = {};
  settings = { ...DEFAULT_SETTINGS, ...load("settings") };
  /** What stands in the name field, until it is the player's name. @type {string | undefined} */
  typedName;
  /** Why the player's latest request failed. @type {ClientError | BadRecord | undefined} */
  problem;
  /** Where the player is going, while they are asked about their seat. @type {import("./route.js").Route | undefined} */
  leavingFor;
  /** Whether a new table is being made. */
  busy = false;
  #wasOnline = false;

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.connection = new Connection({
      onClient: () => this.#goToTable(),
      onStatus: () => this.#connectionChanged(),
      onOtherPlayer: () => namesTable(this.route) && this.#replaceAddress("#"),
    });
    this.presetsLoaded = this.#loadPresets();
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("online", () => this.#recover());
    this.connection.open();
    keepBackInside();
    this.#followAddress();
  }

  /** The options in which a table differs from plain Continental. @param {Rules} rules */
  houseRules(rules) {
    return differences(rules, this.presets[DEFAULT_SETTINGS.preset] ?? rules);
  }

  /** What the name field shows. */
  get name() {
    return this.typedName ?? (this.connection.name || this.connection.signedOut) ?? "";
  }

  /** Gives the player the name in the name field, or makes a player of it. It gives false if that is no name. */
  confirmName() {
    if (faultOfName(this.name)) return false;
    this.connection.introduce(this.name.trim().normalize());
    this.typedName = undefined;
    this.changed();
    return true;
  }

  /** @param {string} code A code or a recovery key, or a link with one. @param {string} [table] Is opened afterwards. */
  useCode(code, table = tableAfterCode(code)) {
    const done = () => {
      this.signIn = this.typedName = undefined;
      if (table) location.hash = hashOf({ page: "table", id: table });
      this.changed();
    };
    this.signIn?.cancel();
    this.signIn = new SignIn(this.connection, code, { changed: this.changed, done });
    this.changed();
  }

  cancelSignIn() {
    this.signIn?.cancel();
    this.signIn = undefined;
    this.changed();
  }

  goHome() {
    this.#goTo(routeOf("#"));
  }

  /** Answers the question about the seat: the player does not leave after all. */
  stay() {
    this.leavingFor = undefined;
    showAddress(this.route);
    this.changed();
  }

  /** Answers the question about the seat, and goes on. @param {import("./net/session.js").Parting} parting */
  leave(parting) {
    if (!this.leavingFor) return;
    const route = this.leavingFor;
    this.leavingFor = undefined;
    this.session?.close(parting);
    this.#show(route);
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
      const options = { ...tableOptions(this.settings, solo), hosted: !solo };
      const { table, commitment } = await client.request("create_table", options);
      note(table, { commitment, wantedSeat: 0 });
      const { players } = rulesOf(this.settings, this.presets);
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
      note(table, { commitment, ...notesOn(table), wantedSeat: finished.seat });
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
      await this.presetsLoaded;
      location.hash = `table=${await make(await this.connection.online())}`;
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

  #loadReplay() {
    const { page, id } = this.route;
    if (page !== "replay" || !id) return;
    this.#attempt(async () => {
      const record = readRecord(await fetchRecord(id));
      if (this.route.page === page && this.route.id === id) this.record = record;
    });
  }

  #connectionChanged() {
    const isOnline = this.connection.status === "online";
    if (isOnline && !this.#wasOnline) this.#recover();
    this.#wasOnline = isOnline;
    this.changed();
  }

  /** Makes up for what an outage kept from the page. */
  #recover() {
    if (!Object.keys(this.presets).length) this.presetsLoaded = this.#loadPresets();
    if (!isOutage(this.problem)) return;
    this.problem = undefined;
    this.#loadReplay();
    this.changed();
  }

  /** Changes the address and the screen at once, with no way back. @param {string} hash */
  #replaceAddress(hash) {
    history.replaceState(history.state, "", hash);
    this.#show(routeOf(hash));
  }

  #followAddress() {
    const route = routeOf(location.hash);
    if (route.page === "code") {
      const table = tableAfterCode(location.hash);
      // A code must not stay in the history, or be shared with the page's address.
      history.replaceState(history.state, "", hashOf(this.route));
      this.useCode(route.id, table);
    } else if (this.leavingFor && hashOf(route) === hashOf(this.route)) {
      this.stay();
    } else {
      this.cancelSignIn();
      this.#goTo(route);
    }
  }

  /** A player whom others count on is asked first. @param {import("./route.js").Route} route */
  #goTo(route) {
    if (!this.session?.isPlaying || hashOf(route) === hashOf(this.route)) return this.#show(route);
    this.leavingFor = route;
    this.changed();
  }

  /** @param {import("./route.js").Route} route */
  #show(route) {
    showAddress(route);
    this.route = route;
    this.problem = undefined;
    if (route.page !== "replay" || route.id) this.record = undefined;
    this.#loadReplay();
    // Someone who types a name and then picks a table from a list means that name.
    if (this.typedName !== undefined && namesTable(route)) this.confirmName();
    this.#goToTable();
  }

  /** Leaves any table, and enters the one that the address names. */
  #goToTable() {
    const { page, id } = this.route;
    const { client } = this.connection;
    this.leavingFor = undefined;
    this.session?.close("keep");
    this.session = undefined;
    try {
      if (client && namesTable(this.route)) {
        this.session = new Session(client, id, {
          onlyWatches: page === "watch",
          sitsAtOnce: async (view) => !(await this.#shouldReadFirst(view)),
          changed: () => (this.leavingFor && !this.session?.isPlaying ? this.leave("keep") : this.changed()),
          happened: showMoves,
        });
      }
    } catch (error) {
      if (!(error instanceof BadAddress)) throw error;
      this.problem = new Refused({ code: "no_such_table" });
    }
    this.changed();
  }

  /** Without a host, the last guest starts the game by sitting down, so house rules are shown to them first. @param {View} view */
  async #shouldReadFirst({ seats, rules, hosted, reserved }) {
    if (hosted || reserved) return false;
    await this.presetsLoaded;
    return seats.filter((seat) => !seat).length === 1 && this.houseRules(rules).length > 0;
  }
}
