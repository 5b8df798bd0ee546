// This browser's stay at one table: arriving, sitting down and leaving.

import { ClientError, Closed, freshEntropy, REPEATABLE, refusedWith } from "../sdk/index.js";
import { note, notesOn } from "../storage.js";
import { Play } from "./play.js";

/** @import { Client, AnyFrame, Step } from "../sdk/index.js" */

const NOTICE_MS = 6_000;

/** @typedef {{refusal: ClientError} | import("./play.js").PlayNotice} Notice */

export class Session {
  /** @type {Notice | undefined} */
  notice;
  /** Why the table cannot be shown. @type {ClientError | undefined} */
  failure;
  /** True until it is settled whether a newcomer plays or watches. */
  arriving = true;
  #hasView = false;
  #noticeTimer = 0;

  /**
   * @param {Client} client
   * @param {string} id
   * @param {object} owner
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

  /** The time on the server's clock. */
  now = () => this.table.now();

  /** Takes a seat, or comes back to the one that a bot has been playing. @param {number} [seat] */
  sit(seat) {
    return this.attempt(() => this.#join(seat));
  }

  /** @param {Level} level @param {number[]} seats */
  addBots(level, seats) {
    return this.attempt(async () => {
      for (const seat of seats) await this.table.request("add_bot", { seat, level }, REPEATABLE);
    });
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

  /** Before the start this frees the seat, and after it a house bot takes over. */
  close() {
    if (this.view?.status === "waiting") note(this.id, { seat: undefined });
    this.table.leave().catch(() => {}); // The clocks see to it otherwise.
  }

  /** Arrives at the table, and then waits for anything that makes it impossible to stay. */
  async #stay() {
    const { seat, wantedSeat, logFrom } = notesOn(this.id);
    try {
      if (seat !== undefined) {
        await this.#join(seat, logFrom);
      } else {
        // Watching first shows the commitment before the server has this player's contribution.
        await this.table.watch({ since: logFrom });
        if (wantedSeat !== undefined || (await this.owner.sitsAtOnce(this.table.view))) await this.#join(wantedSeat);
      }
      this.arriving = false;
      this.owner.changed();
      await this.table.untilOver();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.failure = error;
      if (refusedWith(error, "no_such_table") && notesOn(this.id).seat !== undefined) note(this.id, { finished: true });
      this.owner.changed();
    }
  }

  /** Takes that seat, or else any, or else watches. @param {number | undefined} seat @param {Step} [since] */
  async #join(seat, since) {
    const notes = notesOn(this.id);
    const entropy = notes.entropy ?? (notes.seat === undefined ? freshEntropy() : undefined);
    const taken = notes.seat === undefined ? this.view?.seats.map(Boolean) : [];
    note(this.id, { entropy });
    try {
      await this.table.join({ seat, entropy, since });
      const own = this.seat ?? -1;
      // A player who sat down in another browser made their contribution there.
      if (taken?.[own] && this.view?.seats[own]?.entropy !== entropy) note(this.id, { entropy: undefined });
    } catch (error) {
      if (!refusedWith(error, "table_full")) throw error;
      if (seat !== undefined) await this.#join(undefined, since);
      else if (!this.view) await this.table.watch({ since });
    }
  }

  /** @param {AnyFrame} frame */
  #receive(frame) {
    if (frame.type === "snapshot") this.#noteSnapshot(frame);
    this.play.receive(frame);
    if (this.view?.status === "finished") note(this.id, { finished: true });
    this.owner.changed();
  }

  /** @param {Snapshot} snapshot */
  #noteSnapshot({ view, seat }) {
    this.#hasView = true;
    if (seat !== undefined) this.arriving = false;
    const commitment = notesOn(this.id).commitment ?? (view.status === "waiting" ? view.commitment : undefined);
    note(this.id, { seat, commitment });
  }

  /** Shows a notice for a few seconds. @param {Notice | undefined} notice */
  tell(notice) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.tell(undefined), NOTICE_MS);
    this.owner.changed();
  }
}
