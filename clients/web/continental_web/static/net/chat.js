// What is said at one table while this browser is there, and whom the player has muted.

import { load, note, notesOn, save } from "../storage.js";

/** @import { AnyFrame, Emote, Table } from "../sdk/index.js" */
/** `name` is the speaker's at the time, since a seat can change hands. @typedef {{id: number, seat: number, name: string, own: boolean, text?: string, emote?: Emote}} ChatLine */

const LINES_KEPT = 100;
const FRESH_MS = 5_000;

export class Chat {
  /** @type {ChatLine[]} */
  #lines = [];
  /** What has just been said, for a few seconds. @type {ChatLine | undefined} */
  fresh;
  #lastId = 0;
  #lastRead = 0;
  #freshTimer = 0;

  /** @param {Table} table @param {() => void} changed */
  constructor(table, changed) {
    this.table = table;
    this.changed = changed;
    /** The seats whose players are muted at this table. */
    this.muted = notesOn(table.id).muted ?? [];
    /** Whether everyone is muted, at every table. */
    this.isOff = load("chatOff") ?? false;
  }

  /** Those that the player has not muted, oldest first. */
  get lines() {
    return this.#lines.filter((line) => this.#isHeard(line));
  }

  /** Reactions are not counted, as they are of the moment. */
  get unread() {
    return this.lines.filter(({ id, own, text }) => id > this.#lastRead && !own && text).length;
  }

  markRead() {
    this.#lastRead = this.#lastId;
  }

  /** @param {number} seat @param {boolean} isMuted */
  mute(seat, isMuted) {
    this.#setMuted([...this.muted.filter((other) => other !== seat), ...(isMuted ? [seat] : [])]);
  }

  /** @param {boolean} isOff */
  turnOff(isOff) {
    this.isOff = isOff;
    save("chatOff", isOff);
    this.changed();
  }

  /** @param {AnyFrame} frame */
  receive(frame) {
    if (frame.type === "chat") this.#add(frame.seat, { text: frame.text });
    if (frame.type === "reaction") this.#add(frame.seat, { emote: frame.emote });
    for (const event of frame.type === "update" ? frame.events : []) {
      if (event.type === "table_changed") this.#reseat((seat) => event.seats.indexOf(seat));
      if (event.type === "player_joined") this.#reseat((seat) => (seat === event.seat ? -1 : seat));
    }
  }

  /** @param {ChatLine} line */
  #isHeard({ seat, own }) {
    return own || !(this.isOff || this.muted.includes(seat));
  }

  /** @param {number} seat @param {Pick<ChatLine, "text" | "emote">} content */
  #add(seat, content) {
    const name = this.table.view.seats[seat]?.name ?? "";
    const line = { id: ++this.#lastId, seat, name, own: seat === this.table.seat, ...content };
    if (!this.#isHeard(line)) return;
    this.#lines = [...this.#lines, line].slice(-LINES_KEPT);
    this.fresh = line;
    clearTimeout(this.#freshTimer);
    this.#freshTimer = setTimeout(() => {
      this.fresh = undefined;
      this.changed();
    }, FRESH_MS);
  }

  /** A muting follows its player, and does not pass to the next one in the seat. @param {(seat: number) => number} moved Gives -1 for a player who has gone. */
  #reseat(moved) {
    this.#lines = this.lines.map((line) => ({ ...line, seat: moved(line.seat) }));
    if (this.muted.length) this.#setMuted(this.muted.map(moved).filter((seat) => seat >= 0));
  }

  /** @param {number[]} muted */
  #setMuted(muted) {
    this.muted = muted;
    note(this.table.id, { muted });
    this.changed();
  }
}
