// This browser's stay at one table: its seat, its copy of the table, and the move on its way.

import { Hand } from "../game/hand.js";
import { Log } from "../game/log.js";
import { applyEvent } from "../game/mirror.js";
import { note, notesOn } from "../storage.js";
import { Refusal, refusedWith } from "./connection.js";

const RESEND_MS = 600;
const MOVE_SILENCE_MS = 2_500;
const NOTICE_MS = 6_000;
const PASSING_TROUBLE = ["offline", "unavailable", "rate_limited"];

const pause = () => new Promise((resolve) => setTimeout(resolve, RESEND_MS));

/** `getRandomValues` is the part of `crypto` that a page served over plain HTTP has too. */
const freshEntropy = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @typedef {{refusal: Refusal} | {lost: import("../game/log.js").LostClaim}} Notice */

export class Session {
  /** @type {View | undefined} */
  view;
  /** @type {number | undefined} */
  seat;
  /** @type {Prompt | undefined} */
  prompt;
  /** When the active player's time, or the pause between deals, runs out. @type {number | undefined} */
  deadline;
  /** @type {Notice | undefined} */
  notice;
  /** Why the table cannot be shown. @type {Refusal | undefined} */
  failure;
  /** The lay-down that the server last refused. @type {Card[][] | undefined} */
  refusedMelds;
  /** True until it is settled whether a newcomer plays or watches. */
  arriving = true;
  log = new Log();
  /** @type {{after: number, at: number} | undefined} */
  #lastStep;
  /** The prompt whose answer is on its way. @type {number | undefined} */
  #answering;
  /** Whether the present connection has had its snapshot. */
  #following = false;
  #closed = false;
  #noticeTimer = 0;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string} table
   * @param {object} owner
   * @param {(view: View) => Promise<boolean>} owner.sitsAtOnce Whether a newcomer takes a seat unasked.
   * @param {() => void} owner.changed
   * @param {(events: TableEvent[], seat: number | undefined) => void} owner.happened Told of live steps only.
   */
  constructor(connection, table, owner) {
    this.connection = connection;
    this.table = table;
    this.owner = owner;
    this.hand = new Hand(notesOn(table).hand, (hand) => {
      note(table, { hand });
      owner.changed();
    });
  }

  /** The prompt that the player can answer now. */
  get asked() {
    const away = this.seat !== undefined && this.view?.seats[this.seat]?.away;
    const expired = this.prompt?.kind === "may_i" && this.connection.now() >= (this.view?.window?.closes_at ?? 0);
    const answered = this.prompt?.kind === "wait" || this.prompt?.id === this.#answering;
    return answered || expired || away ? undefined : this.prompt;
  }

  /** Follows the table again whenever the connection is back. */
  async resume() {
    this.#following = false;
    if (this.connection.status !== "online" || this.#closed) return;
    const { seat, wantedSeat, logFrom } = notesOn(this.table);
    const since = this.#lastStep ?? logFrom;
    try {
      if (seat !== undefined) {
        await this.#join(seat, since);
      } else {
        // Watching first shows the commitment before the server has this player's contribution.
        const { view } = await this.connection.ask({ type: "watch", table: this.table, ...since });
        const sits = this.arriving && (wantedSeat !== undefined || (await this.owner.sitsAtOnce(view)));
        if (sits && !this.#closed) await this.#join(wantedSeat, this.#lastStep);
      }
      this.arriving = false;
      this.owner.changed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "offline") return;
      if (PASSING_TROUBLE.includes(error.code)) pause().then(() => this.resume());
      else this.failure = error;
      if (error.code === "no_such_table" && seat !== undefined) note(this.table, { finished: true });
      this.owner.changed();
    }
  }

  /** Takes a seat, or comes back to the one that a bot has been playing. @param {number} [seat] */
  sit(seat) {
    return this.#join(seat, this.#lastStep).catch((error) => this.#tell({ refusal: error }));
  }

  /** @param {Level} level @param {number[]} seats */
  async addBots(level, seats) {
    try {
      for (const seat of seats) await this.connection.ask({ type: "add_bot", table: this.table, seat, level });
    } catch (error) {
      if (error instanceof Refusal) this.#tell({ refusal: error });
    }
  }

  /** Answers the open prompt. The move is sent until the server replies, which is always safe. @param {Move} move */
  async play(move) {
    const prompt = this.asked?.id;
    if (prompt === undefined) return;
    const offered = this.view?.window?.card;
    this.#answering = prompt;
    this.#tell(undefined);
    while (this.#answering === prompt && !this.#closed) {
      try {
        if (!this.#following) throw new Refusal({ code: "offline" });
        await this.connection.ask({ ...move, table: this.table, prompt }, MOVE_SILENCE_MS);
        break;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (PASSING_TROUBLE.includes(error.code)) {
          await pause();
          continue;
        }
        if (move.type === "lay_down" && error.code === "illegal_move") this.refusedMelds = move.melds;
        if (error.code !== "too_late") this.#tell({ refusal: error });
        else if (move.type === "may_i" && offered) this.#tell({ lost: this.log.whyLate(offered) });
        break;
      }
    }
    if (this.#answering === prompt) this.#answering = undefined;
    this.owner.changed();
  }

  /** Before the start this frees the seat, and after it a house bot takes over. */
  close() {
    this.#closed = true;
    if (this.view?.status === "waiting") note(this.table, { seat: undefined });
    this.connection.ask({ type: "leave", table: this.table }).catch(() => {}); // The clocks see to it otherwise.
  }

  /** @param {Update | Snapshot} frame */
  receive(frame) {
    if (frame.table !== this.table) return;
    if (frame.type === "snapshot") this.#adopt(frame);
    else if (!this.#following || !this.view || !this.#lastStep) return;
    else if (frame.seq === this.#lastStep.after + 1) this.#apply(this.view, frame);
    else if (frame.seq > this.#lastStep.after) this.resume();
    if (this.view?.hand) this.hand.follow(this.view);
    if (this.view?.status === "finished") note(this.table, { finished: true });
    this.owner.changed();
  }

  /** @param {number | undefined} seat @param {{after: number, at: number} | undefined} since */
  async #join(seat, since) {
    const notes = notesOn(this.table);
    const entropy = notes.entropy ?? (notes.seat === undefined ? freshEntropy() : undefined);
    const taken = notes.seat === undefined ? this.view?.seats.map(Boolean) : [];
    note(this.table, { entropy });
    try {
      const { view, seat: own = -1 } = await this.connection.ask({
        type: "join",
        table: this.table,
        seat,
        entropy,
        ...since,
      });
      // A player who sat down in another browser made their contribution there.
      if (taken?.[own] && view.seats[own]?.entropy !== entropy) note(this.table, { entropy: undefined });
    } catch (error) {
      if (!refusedWith(error, "table_full")) throw error;
      if (seat !== undefined) await this.#join(undefined, since);
      else if (!this.#following) await this.connection.ask({ type: "watch", table: this.table, ...since });
    }
  }

  /** @param {Snapshot} snapshot */
  #adopt({ view, seat, prompt, seq, at, missed }) {
    Object.assign(this, { view, seat: seat ?? undefined, prompt });
    if (!missed) {
      this.log = new Log();
      this.deadline = undefined;
      note(this.table, { logFrom: { after: seq, at } });
    }
    const told = this.#lastStep?.after ?? -1;
    for (const update of missed ?? []) if (update.seq > told) this.#chronicle(view, update);
    this.#lastStep = { after: seq, at };
    this.#following = true;
    if (this.seat !== undefined) this.arriving = false;
    const commitment = notesOn(this.table).commitment ?? (view.status === "waiting" ? view.commitment : undefined);
    note(this.table, { seat: this.seat, commitment });
  }

  /** @param {View} view @param {Update} update */
  #apply(view, update) {
    for (const event of update.events) {
      applyEvent(view, event, this.seat);
      if (event.type === "deal_started") {
        const dealt = { ...notesOn(this.table).dealt, [event.deal]: event.hand ?? [] };
        note(this.table, { logFrom: this.#lastStep, dealt });
      }
      if (event.type === "deal_ended") this.#tell(undefined);
      if (event.type === "player_left" && event.seat === this.seat) this.seat = undefined;
    }
    this.prompt = update.prompt ?? this.prompt;
    this.#lastStep = { after: update.seq, at: update.at };
    const lost = this.#chronicle(view, update);
    if (lost) this.#tell({ lost });
    this.owner.happened(update.events, this.seat);
  }

  /** Keeps the log and the clock, and gives the claim that this step lost. @param {View} view @param {Update} update */
  #chronicle({ timing, rules, ended }, { events, at }) {
    for (const event of events) {
      const drew = event.type === "drew" && event.source !== "penalty";
      if (drew || event.type === "turn_started") this.deadline = at + timing.turn_ms;
      if (event.type === "deal_ended") this.deadline = at + timing.pause_ms;
      if (event.type === "clocks_restarted") this.deadline = at + (ended ? timing.pause_ms : timing.turn_ms);
    }
    return this.log.add(events, this.seat, rules);
  }

  /** @param {Notice | undefined} notice */
  #tell(notice) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.#tell(undefined), NOTICE_MS);
    this.owner.changed();
  }
}
