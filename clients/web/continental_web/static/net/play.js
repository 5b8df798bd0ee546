// The playing of the cards at one table: the hand, the log, and the move on its way.

import { Guard } from "../game/guard.js";
import { cardsOf, Hand } from "../game/hand.js";
import { Log } from "../game/log.js";
import { MELD_SIZE, REPEATABLE, Refused, refusedWith } from "../sdk/index.js";
import { note, notesOn } from "../storage.js";

/** @import { AnyFrame, Step } from "../sdk/index.js" */

const MOVE_SILENCE_MS = 2_500;
const NEWS_MS = 4_000;

/** @typedef {{lost: LostClaim} | {mishap: "tooLate" | "timedOut"}} PlayNotice */

export class Play {
  /** The lay-down that the server last refused. @type {Card[][] | undefined} */
  refusedMelds;
  log = new Log();
  guard = new Guard();
  /** Who has just got a discard, for a few seconds. @type {TableEvent | undefined} */
  news;
  /** Whether the seat's time has run out since the player last moved. */
  timedOut = false;
  /** The latest offer that went to someone else. @type {LostClaim | undefined} */
  #lost;
  /** @type {Answer | undefined} */
  #hint;
  #newsTimer = 0;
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
    return answered || expired || away || this.session.view?.paused ? undefined : prompt;
  }

  /** The lay-down that the server offers now. */
  get layDown() {
    return this.asked?.moves.find((move) => move.type === "lay_down");
  }

  /** The melds in the boxes, if every box has one. */
  get built() {
    const melds = this.hand.slots.map(cardsOf);
    return melds.every((cards) => cards.length >= MELD_SIZE.trio) ? melds : undefined;
  }

  /** What the buttons would do now. @returns {import("../game/guard.js").Offer | undefined} */
  get offer() {
    const { asked } = this;
    if (!asked) return undefined;
    const expires = asked.deadline && performance.now() + asked.deadline - this.now();
    return { kind: asked.kind, card: this.table.view.window?.card, expires };
  }

  /** What became of the card that the player has just missed. @returns {LostClaim | undefined} */
  get missed() {
    const card = this.guard.missedCard;
    return card && (this.#lost?.card === card ? this.#lost : { prompt: 0, card, reason: "time_up" });
  }

  /** Rests the buttons against a double tap. */
  pressed() {
    const { offer } = this;
    if (offer) this.guard.answered(offer, performance.now());
  }

  /** A tap on the May I buttons did nothing. One that was meant for a card that has gone is told who got it. */
  tappedInVain() {
    const { missed } = this;
    this.guard.tappedInVain(performance.now());
    if (missed) this.session.tell({ lost: missed });
    this.session.owner.changed();
  }

  /** Answers the open prompt, unless the move names another. @param {Answer} move */
  async answer(move) {
    const prompt = this.asked?.id;
    if (prompt === undefined || prompt !== (move.prompt ?? prompt)) return;
    this.pressed();
    this.#answering = prompt;
    this.timedOut = false;
    this.session.tell(undefined);
    await this.session.attempt(async () => {
      const reply = this.table.request(move.type, { ...move, prompt }, REPEATABLE);
      this.session.client.probe(MOVE_SILENCE_MS);
      await reply.catch((error) => {
        if (move.type === "lay_down" && refusedWith(error, "illegal_move")) this.refusedMelds = move.melds;
        if (!(error instanceof Refused) || error.code !== "too_late") throw error;
        if (move.type !== "pass") this.session.tell(error.lost ? { lost: error.lost } : { mishap: "tooLate" });
      });
    });
    if (this.#answering === prompt) this.#answering = undefined;
    this.session.owner.changed();
  }

  /** Takes the seat back from the house bot that plays it. */
  comeBack() {
    this.guard.answered({ kind: "back" }, performance.now());
    return this.session.sit(this.seat);
  }

  /** Whether the seat passes every discard for the rest of this deal. */
  get passesAll() {
    return Boolean(this.table.view.auto_passing?.includes(this.seat ?? -1));
  }

  /** @param {boolean} on */
  passAll(on) {
    const { deal } = this.table.view;
    return this.session.attempt(() => this.table.request("auto_pass", { on, deal }, REPEATABLE));
  }

  /** The move that `expert` would make, if the player has asked about the open prompt. */
  get hint() {
    return this.asked && this.#hint?.prompt === this.asked.id ? this.#hint : undefined;
  }

  /** Also picks out the move's cards, so that one more press makes it. */
  async askForHint() {
    if (!this.asked) return;
    await this.session.attempt(async () => {
      this.#hint = await this.table.hint();
    });
    const { hint } = this;
    if (hint?.type === "lay_down") this.hand.draft(hint.melds);
    else if (hint && "card" in hint) this.hand.point(hint.card);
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
    for (const event of events) this.#noteEvent(event);
    this.#lastStep = { after: seq, at };
    this.log.add(events);
    this.#lost = prompt?.lost ?? this.#lost;
    // A player who let the card go by is not told that it is lost.
    if (prompt?.lost && this.#claiming) {
      this.#claiming = false;
      this.log.add([{ type: "claim_lost", ...prompt.lost }]);
      this.session.tell({ lost: prompt.lost });
    }
    if (this.table.connected) this.session.owner.happened(events, this.seat);
  }

  /** @param {TableEvent} event */
  #noteEvent(event) {
    const own = "seat" in event && event.seat === this.seat;
    switch (event.type) {
      case "deal_started": {
        const dealt = { ...notesOn(this.table.id).dealt, [event.deal]: event.hand ?? [] };
        return note(this.table.id, { logFrom: this.#lastStep, dealt });
      }
      case "deal_ended":
        this.news = undefined;
        return this.session.tell(undefined);
      case "window_opened":
        this.#claiming = false;
        return;
      case "may_i_claimed":
      case "passed":
        if (own) this.#claiming = event.type === "may_i_claimed";
        // The answer may have come from another tab, or from a standing pass.
        if (own) this.guard.withdrawn(performance.now());
        return;
      case "game_paused":
        return this.guard.withdrawn(performance.now());
      case "may_i_granted":
        return this.#spread(event);
      case "drew":
        return event.source === "discard" && !own && this.#spread(event);
      case "timed_out":
        if (!own) return;
        this.timedOut = true;
        this.hand.clearSelection();
        return this.session.tell({ mishap: "timedOut" });
    }
  }

  /** @param {TableEvent | undefined} news */
  #spread(news) {
    this.news = news;
    clearTimeout(this.#newsTimer);
    if (news) this.#newsTimer = setTimeout(() => this.#spread(undefined), NEWS_MS);
    this.session.owner.changed();
  }
}
