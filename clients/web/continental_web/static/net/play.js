// The playing of the cards at one table: the hand, the log, and the move on its way.

import { Hand } from "../game/hand.js";
import { Log } from "../game/log.js";
import { REPEATABLE, Refused, refusedWith } from "../sdk/index.js";
import { note, notesOn } from "../storage.js";

/** @import { AnyFrame, Step } from "../sdk/index.js" */

const MOVE_SILENCE_MS = 2_500;

/** @typedef {{lost: LostClaim}} PlayNotice */

export class Play {
  /** The lay-down that the server last refused. @type {Card[][] | undefined} */
  refusedMelds;
  log = new Log();
  /** @type {Step | undefined} */
  #lastStep;
  /** The prompt whose answer is on its way. @type {number | undefined} */
  #answering;
  /** Whether the seat has claimed the card on offer. */
  #claiming = false;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.table = session.table;
    this.now = session.now;
    this.hand = new Hand(notesOn(session.id).hand, (hand) => {
      note(session.id, { hand });
      session.owner.changed();
    });
  }

  get seat() {
    return this.table.seat;
  }

  get notice() {
    return this.session.notice;
  }

  /** The prompt that the player can answer now. */
  get asked() {
    const { prompt } = this.table;
    const away = this.seat !== undefined && this.session.view?.seats[this.seat]?.away;
    const expired = prompt?.kind === "may_i" && this.now() >= (prompt.deadline ?? 0);
    const answered = !prompt?.moves.length || prompt.id === this.#answering;
    return answered || expired || away ? undefined : prompt;
  }

  /** Answers the open prompt. @param {Answer} move */
  async answer(move) {
    const prompt = this.asked?.id;
    if (prompt === undefined) return;
    this.#answering = prompt;
    this.session.tell(undefined);
    await this.session.attempt(async () => {
      const reply = this.table.request(move.type, { ...move, prompt }, REPEATABLE);
      this.session.client.probe(MOVE_SILENCE_MS);
      await reply.catch((error) => {
        if (move.type === "lay_down" && refusedWith(error, "illegal_move")) this.refusedMelds = move.melds;
        if (!(error instanceof Refused) || error.code !== "too_late") throw error;
        if (move.type === "may_i") this.session.tell(error.lost ? { lost: error.lost } : { refusal: error });
      });
    });
    if (this.#answering === prompt) this.#answering = undefined;
    this.session.owner.changed();
  }

  /** @param {AnyFrame} frame */
  receive(frame) {
    if (frame.type === "snapshot") this.#noteSnapshot(frame);
    else if (frame.type === "update") this.#noteUpdate(frame);
    if (this.session.view?.hand) this.hand.follow(this.session.view);
  }

  /** @param {Snapshot} snapshot */
  #noteSnapshot({ view, seat, seq, at, missed }) {
    this.#lastStep = { after: seq, at };
    if (!missed) {
      this.log = new Log();
      note(this.table.id, { logFrom: this.#lastStep });
    }
    for (const { events } of missed ?? []) this.log.add(events);
    this.#claiming = seat !== undefined && Boolean(view.window?.claims.includes(seat));
  }

  /** @param {Update} update */
  #noteUpdate({ seq, at, events, prompt }) {
    for (const event of events) {
      if (event.type === "deal_started") {
        const dealt = { ...notesOn(this.table.id).dealt, [event.deal]: event.hand ?? [] };
        note(this.table.id, { logFrom: this.#lastStep, dealt });
      }
      if (event.type === "deal_ended") this.session.tell(undefined);
      if (event.type === "window_opened") this.#claiming = false;
      if (event.type === "may_i_claimed" && event.seat === this.seat) this.#claiming = true;
    }
    this.#lastStep = { after: seq, at };
    this.log.add(events);
    // A player who let the card go by is not told that it is lost.
    if (prompt?.lost && this.#claiming) {
      this.#claiming = false;
      this.log.add([{ type: "claim_lost", ...prompt.lost }]);
      this.session.tell({ lost: prompt.lost });
    }
    if (this.table.connected) this.session.owner.happened(events, this.seat);
  }
}
