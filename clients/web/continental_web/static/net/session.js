// This browser's stay at one table: arriving, sitting down and leaving.

import { ClientError, Closed, freshEntropy, REPEATABLE, Refused, refusedWith } from "../sdk/index.js";
import { note, notesOn } from "../storage.js";
import { Chat } from "./chat.js";
import { Play } from "./play.js";

/** @import { AnyFrame, Client, RematchOffered } from "../sdk/index.js" */

const NOTICE_MS = 6_000;

/** @typedef {{refusal: ClientError} | import("./play.js").PlayNotice} Notice */
/** What becomes of the seat: it stays the player's, it is left if no other tab is there, or it is given up. @typedef {"keep" | "leave" | "giveUp"} Parting */

export class Session {
  /** @type {Notice | undefined} */
  notice;
  /** Why the table cannot be shown. @type {ClientError | undefined} */
  failure;
  /** True until it is settled whether a newcomer plays or watches. */
  arriving = true;
  /** Whether the player asked for a seat, and there was none. */
  wasTurnedAway = false;
  /** Whether the host has changed the rules or the pace since the player came. */
  sawChange = false;
  /** @type {RematchOffered | undefined} */
  rematch;
  /** The seat as it was before the newest frame. @type {number | undefined} */
  #lastSeat;
  #lastSettings = "";
  #hasView = false;
  #noticeTimer = 0;

  /**
   * @param {Client} client
   * @param {string} id
   * @param {object} owner
   * @param {boolean} owner.onlyWatches Whether any seat that the player holds is to be let be.
   * @param {(view: View) => Promise<boolean>} owner.sitsAtOnce Whether a newcomer takes a seat unasked.
   * @param {() => void} owner.changed
   * @param {(events: TableEvent[], seat: number | undefined) => void} owner.happened Told of live steps only.
   */
  constructor(client, id, owner) {
    this.client = client;
    this.owner = owner;
    this.table = client.table(id, { comeBack: false, stay: true, onFrame: (frame) => this.#receive(frame) });
    this.id = this.table.id;
    this.play = new Play(this);
    this.chat = new Chat(this.table, owner.changed);
    this.#stay();
  }

  /** Undefined until the first snapshot. */
  get view() {
    return this.#hasView ? this.table.view : undefined;
  }

  get seat() {
    return this.table.seat;
  }

  get offline() {
    return this.client.status === "lost";
  }

  get isHost() {
    return this.seat !== undefined && this.view?.host === this.seat;
  }

  /** Whether others count on this player, so that leaving needs a question. */
  get isPlaying() {
    const own = this.view?.seats[this.seat ?? -1];
    return Boolean(own && !own.away && this.view?.status !== "finished" && !this.failure);
  }

  /** Whether another person, who is not connected, has the seat. @param {number} seat */
  isAbsent(seat) {
    const other = seat !== this.seat && this.view?.seats[seat];
    return Boolean(other && !other.bot && this.table.online && !this.table.online.includes(seat));
  }

  /** The time on the server's clock. */
  now = () => this.table.now();

  /** Takes a seat, or comes back to the one that a bot has been playing. @param {number} [seat] */
  sit(seat) {
    return this.attempt(() => this.#join(seat));
  }

  /** @param {Level} level @param {number} seat */
  addBot(level, seat) {
    return this.attempt(() => this.table.request("add_bot", { seat, level }, REPEATABLE));
  }

  /** Gives the free seats to house bots, and starts the game. @param {Level} level */
  start(level) {
    return this.attempt(async () => {
      await this.table.fillWithBots(level);
      if (this.table.view.hosted) await this.table.start();
    });
  }

  declineRematch() {
    const table = this.rematch?.rematch;
    this.rematch = undefined;
    this.owner.changed();
    return table && this.attempt(() => this.client.giveUp(table));
  }

  /** Runs commands of the player's, and tells the player if one fails. @param {() => Promise<unknown>} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      if (!(error instanceof Closed)) this.tell({ refusal: error });
    }
  }

  /** With no connection, the server is told when there is one again. @param {Parting} parting */
  close(parting) {
    const isSeated = this.seat !== undefined;
    if (parting === "giveUp") note(this.id, { entropy: undefined });
    const told =
      parting === "giveUp" ? this.table.giveUp() : this.table.leave({ keepSeat: parting === "keep" || !isSeated });
    told.catch(() => {}); // The others can then hand the seat to a bot.
  }

  /** Arrives at the table, and then waits for anything that makes it impossible to stay. */
  async #stay() {
    const { wantedSeat, logFrom: since } = notesOn(this.id);
    try {
      // Looking first shows the commitment before the server has this player's contribution.
      await (this.owner.onlyWatches ? this.table.watch({ since }) : this.table.join({ rejoin: true, since }));
      const { view, seat } = this.table;
      if (!this.owner.onlyWatches && view.status !== "finished") {
        const sits = seat === undefined && (wantedSeat !== undefined || (await this.owner.sitsAtOnce(view)));
        if (sits || view.seats[seat ?? -1]?.away) await this.#join(wantedSeat);
      }
      this.arriving = false;
      this.owner.changed();
      await this.table.untilOver();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.failure = error;
      this.owner.changed();
    }
  }

  /** Takes that seat, or else any, or else goes on watching. @param {number | undefined} seat @returns {Promise<void>} */
  async #join(seat) {
    if (this.seat !== undefined) return this.table.join();
    const { status, seats } = this.table.view;
    const taken = seats.map((other) => other && !other.bot);
    // Once the game has started, the cards have been shuffled without this player.
    const entropy = status === "waiting" ? (notesOn(this.id).entropy ?? freshEntropy()) : undefined;
    note(this.id, { entropy, wantedSeat: undefined });
    try {
      await this.table.join({ seat: (seat ?? 0) < seats.length ? seat : undefined, entropy });
      const own = this.seat ?? -1;
      // A player who sat down in another browser made their contribution there.
      if (taken[own] && this.view?.seats[own]?.entropy !== entropy) note(this.id, { entropy: undefined });
      this.wasTurnedAway = false;
    } catch (error) {
      if (!refusedWith(error, "table_full")) throw error;
      if (seat !== undefined) return this.#join(undefined);
      note(this.id, { entropy: undefined });
      this.wasTurnedAway = true;
    }
    this.owner.changed();
  }

  /** @param {AnyFrame} frame */
  #receive(frame) {
    if (frame.type === "snapshot") this.#noteSnapshot(frame);
    if (frame.type === "update") for (const event of frame.events) this.#noteEvent(event);
    if (frame.type === "rematch_offered") this.rematch = frame;
    if (this.seat !== this.#lastSeat) this.#noteSeat();
    this.play.receive(frame);
    this.chat.receive(frame);
    if (this.view?.status === "finished") note(this.id, { finished: true });
    this.owner.changed();
  }

  /** @param {Snapshot} snapshot */
  #noteSnapshot({ view, seat }) {
    this.#hasView = true;
    this.#noteSettings(view);
    if (seat !== undefined) this.arriving = false;
    const commitment = notesOn(this.id).commitment ?? (view.status === "waiting" ? view.commitment : undefined);
    note(this.id, { commitment });
  }

  /** @param {TableEvent} event */
  #noteEvent(event) {
    if (event.type === "table_changed") this.#noteSettings(event);
    if (event.type === "player_joined" && !event.bot && this.seat === undefined && !this.owner.onlyWatches) {
      // It may be this player, in another tab.
      if (!this.arriving && event.name.startsWith(this.client.name))
        this.attempt(() => this.table.join({ rejoin: true }));
    }
    if (event.type === "player_removed" && event.seat === this.#lastSeat) {
      this.failure = new Refused({ code: "not_allowed", cause: "removed" });
      this.close("keep");
    }
  }

  /** @param {Pick<View, "rules" | "timing">} table */
  #noteSettings({ rules, timing }) {
    const settings = JSON.stringify([rules, timing]);
    if (this.#lastSettings && settings !== this.#lastSettings && !this.isHost) this.sawChange = true;
    this.#lastSettings = settings;
  }

  /** A seat that was lost before the game takes its contribution with it. */
  #noteSeat() {
    this.#lastSeat = this.seat;
    const isLost = this.seat === undefined && this.view?.status === "waiting";
    note(this.id, isLost ? { seat: undefined, entropy: undefined } : { seat: this.seat });
  }

  /** Shows a notice for a few seconds. @param {Notice | undefined} notice */
  tell(notice) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.tell(undefined), NOTICE_MS);
    this.owner.changed();
  }
}
