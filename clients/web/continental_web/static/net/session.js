// This browser's stay at one table: what the page keeps beside the SDK's table, and the move on its way.

import { Hand } from "../game/hand.js";
import { Log } from "../game/log.js";
import { ClientError, Closed, freshEntropy, REPEATABLE, Refused, refusedWith } from "../sdk/index.js";
import { note, notesOn } from "../storage.js";

/** @import { Client, AnyFrame, Step } from "../sdk/index.js" */

const MOVE_SILENCE_MS = 2_500;
const NOTICE_MS = 6_000;

/** @typedef {{refusal: ClientError} | {lost: LostClaim}} Notice */

export class Session {
  /** @type {Notice | undefined} */
  notice;
  /** Why the table cannot be shown. @type {ClientError | undefined} */
  failure;
  /** The lay-down that the server last refused. @type {Card[][] | undefined} */
  refusedMelds;
  /** True until it is settled whether a newcomer plays or watches. */
  arriving = true;
  log = new Log();
  /** @type {Step | undefined} */
  #lastStep;
  /** The prompt whose answer is on its way. @type {number | undefined} */
  #answering;
  /** Whether the seat has claimed the card on offer. */
  #claiming = false;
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
    this.hand = new Hand(notesOn(this.id).hand, (hand) => {
      note(this.id, { hand });
      owner.changed();
    });
    this.#stay();
  }

  /** Undefined until the first snapshot. */
  get view() {
    return this.#lastStep && this.table.view;
  }

  get seat() {
    return this.table.seat;
  }

  get offline() {
    return this.client.status === "lost";
  }

  /** The time on the server's clock. */
  now = () => this.table.now();

  /** The prompt that the player can answer now. */
  get asked() {
    const { prompt } = this.table;
    const away = this.seat !== undefined && this.view?.seats[this.seat]?.away;
    const expired = prompt?.kind === "may_i" && this.now() >= (prompt.deadline ?? 0);
    const answered = !prompt?.moves.length || prompt.id === this.#answering;
    return answered || expired || away ? undefined : prompt;
  }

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
      if (!(error instanceof Closed)) this.#tell({ refusal: error });
    }
  }

  /** Answers the open prompt. @param {Answer} move */
  async play(move) {
    const prompt = this.asked?.id;
    if (prompt === undefined) return;
    this.#answering = prompt;
    this.#tell(undefined);
    await this.attempt(async () => {
      const reply = this.table.request(move.type, { ...move, prompt }, REPEATABLE);
      this.client.probe(MOVE_SILENCE_MS);
      await reply.catch((error) => {
        if (move.type === "lay_down" && refusedWith(error, "illegal_move")) this.refusedMelds = move.melds;
        if (!(error instanceof Refused) || error.code !== "too_late") throw error;
        if (move.type === "may_i") this.#tell(error.lost ? { lost: error.lost } : { refusal: error });
      });
    });
    if (this.#answering === prompt) this.#answering = undefined;
    this.owner.changed();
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
    else if (frame.type === "update") this.#noteUpdate(frame);
    if (this.view?.hand) this.hand.follow(this.view);
    if (this.view?.status === "finished") note(this.id, { finished: true });
    this.owner.changed();
  }

  /** @param {Snapshot} snapshot */
  #noteSnapshot({ view, seat, seq, at, missed }) {
    this.#lastStep = { after: seq, at };
    if (!missed) {
      this.log = new Log();
      note(this.id, { logFrom: this.#lastStep });
    }
    for (const { events } of missed ?? []) this.log.add(events);
    this.#claiming = seat !== undefined && Boolean(view.window?.claims.includes(seat));
    if (seat !== undefined) this.arriving = false;
    const commitment = notesOn(this.id).commitment ?? (view.status === "waiting" ? view.commitment : undefined);
    note(this.id, { seat, commitment });
  }

  /** @param {Update} update */
  #noteUpdate({ seq, at, events, prompt }) {
    for (const event of events) {
      if (event.type === "deal_started") {
        const dealt = { ...notesOn(this.id).dealt, [event.deal]: event.hand ?? [] };
        note(this.id, { logFrom: this.#lastStep, dealt });
      }
      if (event.type === "deal_ended") this.#tell(undefined);
      if (event.type === "window_opened") this.#claiming = false;
      if (event.type === "may_i_claimed" && event.seat === this.seat) this.#claiming = true;
    }
    this.#lastStep = { after: seq, at };
    this.log.add(events);
    // A player who let the card go by is not told that it is lost.
    if (prompt?.lost && this.#claiming) {
      this.#claiming = false;
      this.log.add([{ type: "claim_lost", ...prompt.lost }]);
      this.#tell({ lost: prompt.lost });
    }
    if (this.table.connected) this.owner.happened(events, this.seat);
  }

  /** @param {Notice | undefined} notice */
  #tell(notice) {
    this.notice = notice;
    clearTimeout(this.#noticeTimer);
    if (notice) this.#noticeTimer = setTimeout(() => this.#tell(undefined), NOTICE_MS);
    this.owner.changed();
  }
}
