// The playing of the cards at one table: the hand, the log, and the move on its way.

import { computed, effect, untracked } from "@preact/signals";
import type {
  Advice,
  Answer,
  AnyEvent,
  AnyFrame,
  Card,
  LostClaim,
  Prompt,
  Snapshot,
  Step,
  Update,
} from "continental-client";
import { MELD_SIZE, REPEATABLE, Refused, refusedWith } from "continental-client";
import { TICK_MS } from "../shared/clock";
import { noteScreenChange } from "../shared/input-guard";
import { Expiring, reactive } from "../shared/reactive";
import { note, notesOn } from "../shared/storage";
import { showMoves } from "./card-animations";
import { cardsOf, Hand } from "./hand";
import type { Line } from "./log";
import { logged, namesAt } from "./log";
import type { Offer } from "./move-guard";
import { MoveGuard } from "./move-guard";
import type { Session } from "./session";

const MOVE_SILENCE_MS = 2_500;
const NEWS_MS = 4_000;
const CHANGE_A_SEATS_OWNER = ["player_joined", "player_removed"];
const CHANGE_THE_SCREEN = ["deal_started", "deal_ended", "game_ended"];

export type PlayNotice = { lost: LostClaim } | { mishap: "tooLate" | "timedOut" };

export class Play {
  /** The lay-down that the server last refused. */
  @reactive private accessor refusedMelds: Card[][] | undefined;
  @reactive accessor log: Line[] = [];
  readonly hand: Hand;
  readonly guard = new MoveGuard();
  /** Who has just got a discard. */
  readonly news = new Expiring<AnyEvent>(NEWS_MS);
  /** Whether the seat's time has run out since the player last moved. */
  @reactive accessor timedOut = false;
  /** The latest offer that went to someone else. */
  @reactive private accessor lost: LostClaim | undefined;
  @reactive private accessor latestHint: Advice | undefined;
  /** The May I prompt whose time has run out. */
  @reactive private accessor expired: number | undefined;
  #lastStep: Step | undefined;
  /** Who had the seats before the newest frame. */
  #names: string[] = [];
  /** The prompt whose answer is on its way. */
  @reactive private accessor answering: number | undefined;
  /** Whether the seat has claimed the card on offer. */
  #claiming = false;

  readonly #stops: (() => void)[];

  constructor(readonly session: Session) {
    this.hand = new Hand(undefined, (hand) => note(session.id, { hand }));
    const savedHand = computed(() => JSON.stringify(notesOn(session.id).hand ?? null));
    this.#stops = [
      effect(() => this.#adoptHand(savedHand.value)),
      effect(() => this.#watchDeadline(session.prompt)),
      effect(() => this.#watchOffer()),
    ];
  }

  close() {
    for (const stop of this.#stops) stop();
  }

  get table() {
    return this.session.table;
  }

  now = () => this.session.now();

  get seat() {
    return this.session.seat;
  }

  /** The prompt that the player can answer now. */
  get asked() {
    const { prompt } = this.session;
    const away = this.seat !== undefined && this.session.view?.seats[this.seat]?.away;
    const expired = prompt?.kind === "may_i" && (prompt.id === this.expired || this.now() >= (prompt.deadline ?? 0));
    const answered = !prompt?.moves.length || prompt.id === this.answering;
    return answered || expired || away || this.session.standsStill ? undefined : prompt;
  }

  /** The lay-down that the server offers now. */
  get layDown() {
    return this.asked?.moves.find((move) => move.type === "lay_down");
  }

  mayDraw(source: "stock" | "discard") {
    return Boolean(this.asked?.moves.some((move) => move.type === "draw" && move.source === source));
  }

  /** The melds in the boxes, if every box has one. */
  get built() {
    const melds = this.hand.slots.map(cardsOf);
    return melds.every((cards) => cards.length >= MELD_SIZE.trio) ? melds : undefined;
  }

  /** Whether the server has refused the melds that are in the boxes. */
  get isBuiltRefused() {
    return Boolean(this.built) && JSON.stringify(this.built) === JSON.stringify(this.refusedMelds);
  }

  /** What the buttons would do now. */
  get offer(): Offer | undefined {
    const { asked } = this;
    if (!asked) return undefined;
    const expires = asked.deadline && performance.now() + asked.deadline - this.now();
    return { kind: asked.kind, card: this.session.view?.window?.card, expires };
  }

  /** What became of the card that the player has just missed. */
  get missed(): LostClaim | undefined {
    const card = this.guard.missedCard;
    return card && (this.lost?.card === card ? this.lost : { prompt: 0, card, reason: "time_up" });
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
  }

  /** Answers the open prompt, unless the move names another. */
  async answer(move: Answer) {
    const prompt = this.asked?.id;
    if (prompt === undefined || prompt !== (move.prompt ?? prompt)) return;
    this.pressed();
    this.answering = prompt;
    this.timedOut = false;
    this.latestHint = undefined;
    this.session.tell(undefined);
    // A move waits for a lost connection, since its prompt keeps it from being made too late.
    await this.session.report(async () => {
      const reply = this.table.request(move.type, { ...move, prompt }, REPEATABLE);
      this.session.client.probe(MOVE_SILENCE_MS);
      await reply.catch((error) => {
        if (move.type === "lay_down" && refusedWith(error, "illegal_move")) this.refusedMelds = move.melds;
        if (!(error instanceof Refused) || error.code !== "too_late") throw error;
        if (move.type !== "pass") this.session.tell(error.lost ? { lost: error.lost } : { mishap: "tooLate" });
      });
    });
    if (this.answering === prompt) this.answering = undefined;
  }

  /** Takes the seat back from the house bot that plays it. */
  comeBack() {
    this.guard.answered({ kind: "back" }, performance.now());
    return this.session.sit(this.seat);
  }

  /** Whether the seat passes every discard for the rest of this deal. */
  get passesAll() {
    return Boolean(this.session.view?.auto_passing?.includes(this.seat ?? -1));
  }

  passAll(on: boolean) {
    const { deal } = this.table.view;
    return this.session.attempt(() => this.table.request("auto_pass", { on, deal }, REPEATABLE));
  }

  /** The move that `expert` would make and why, if the player has asked about the open prompt. */
  get hint() {
    return this.asked && this.latestHint?.move.prompt === this.asked.id ? this.latestHint : undefined;
  }

  /** Also picks out the move's cards, so that one more press makes it. */
  async askForHint() {
    if (!this.asked) return;
    await this.session.attempt(async () => {
      this.latestHint = await this.table.advice();
      this.session.tell(undefined);
    });
    const hint = this.hint?.move;
    if (hint?.type === "lay_down") this.hand.draft(hint.melds);
    else if (hint && "card" in hint) this.hand.point(hint.card);
  }

  receive(frame: AnyFrame) {
    if (frame.type === "snapshot") this.#noteSnapshot(frame);
    else if (frame.type === "update") this.#noteUpdate(frame);
    this.#names = namesAt(this.session.view);
    this.#followHand();
  }

  #followHand() {
    const { view, seat } = this.session;
    if (view?.hand && seat !== undefined) this.hand.follow(view, seat);
  }

  /** Takes up the order that the player has made, before a reload or in another tab. */
  #adoptHand(saved: string) {
    untracked(() => {
      if (saved === "null" || saved === JSON.stringify(this.hand.saved)) return;
      this.hand.restore(JSON.parse(saved));
      this.#followHand();
    });
  }

  #noteSnapshot({ view, seat, seq, at, missed }: Snapshot) {
    if (this.#lastStep && !missed) noteScreenChange();
    const { logFrom, logNames = [], logBefore = [] } = notesOn(this.table.id);
    const wasHere = this.#lastStep ?? logFrom;
    const names = this.#lastStep ? this.#names : logNames;
    if (!this.#lastStep) this.log = logBefore;
    // The snapshot that follows the taking over of a seat lists nothing as missed, though the log lacks nothing.
    const isWhole = seq === this.#lastStep?.after && at === this.#lastStep.at;
    this.#lastStep = { after: seq, at };
    if (!missed && !isWhole) this.log = [];
    if (!missed && !isWhole && wasHere) this.session.recall();
    else if (!missed) this.#saveLog();
    this.log = logged(this.log, missed?.flatMap(({ events }) => events) ?? [], names);
    this.#claiming = seat !== undefined && Boolean(view.window?.claims.includes(seat));
  }

  /** Tells the log afresh from all the table's steps. */
  recount(steps: Update[]) {
    const events = steps.flatMap((step) => step.events);
    this.log = logged([], events, []);
    this.#saveLog();
  }

  /** For a reload, after a step that the server looks behind only by reading the whole game. */
  #saveLog() {
    note(this.table.id, { logFrom: this.#lastStep, logNames: namesAt(this.session.view), logBefore: this.log });
  }

  #noteUpdate({ seq, at, events, prompt }: Update) {
    for (const event of events) this.#noteEvent(event);
    this.#lastStep = { after: seq, at };
    this.log = logged(this.log, events, this.#names);
    if (events.some(({ type }) => CHANGE_A_SEATS_OWNER.includes(type))) this.#saveLog();
    this.lost = prompt?.lost ?? this.lost;
    // A player who let the card go by is not told that it is lost.
    if (prompt?.lost && this.#claiming) {
      this.#claiming = false;
      this.log = logged(this.log, [{ type: "claim_lost", ...prompt.lost }], this.#names);
      this.session.tell({ lost: prompt.lost });
    }
    if (this.table.connected) showMoves(events, this.seat);
    if (events.some(({ type }) => CHANGE_THE_SCREEN.includes(type))) noteScreenChange();
  }

  #noteEvent(event: AnyEvent) {
    const own = "seat" in event && event.seat === this.seat;
    switch (event.type) {
      case "deal_started": {
        const dealt = { ...notesOn(this.table.id).dealt, ...(event.hand && { [event.deal]: event.hand }) };
        return note(this.table.id, { logFrom: this.#lastStep, logNames: this.#names, logBefore: undefined, dealt });
      }
      case "deal_ended":
        this.news.value = undefined;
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

  #spread(news: AnyEvent) {
    this.news.value = news;
  }

  /** Polled, since the server's time is corrected as the page runs. */
  #watchDeadline(prompt: Prompt | undefined) {
    if (prompt?.kind !== "may_i") return undefined;
    const timer = setInterval(() => {
      this.expired = this.now() >= (prompt.deadline ?? 0) ? prompt.id : undefined;
    }, TICK_MS);
    return () => clearInterval(timer);
  }

  /** Tells the guard what the buttons offer, and again when its rest is over. */
  #watchOffer() {
    const { guard, offer } = this;
    guard.follow(offer, performance.now());
    const timer = guard.rest && setTimeout(() => guard.wake(), guard.rest.until - performance.now());
    return () => clearTimeout(timer);
  }
}
