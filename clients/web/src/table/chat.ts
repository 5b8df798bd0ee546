// What is said at one table while this browser is there, and whom the player has muted.

import type { AnyFrame, Emote, Table } from "continental-client";
import { Expiring, reactive } from "../shared/reactive";
import { load, note, notesOn, save } from "../shared/storage";

/** `name` is the speaker's at the time, since a seat can change hands. */
export type ChatLine = { id: number; seat: number; name: string; own: boolean; text?: string; emote?: Emote };

const LINES_KEPT = 100;
const FRESH_MS = 5_000;

export class Chat {
  /** What has just been said. */
  readonly fresh = new Expiring<ChatLine>(FRESH_MS);
  @reactive private accessor all: ChatLine[] = [];
  @reactive private accessor lastRead = 0;
  /** The seats whose players are muted at this table. */
  @reactive accessor muted: number[];
  /** What the player has written and not sent, which outlasts a change of screen. */
  @reactive accessor draft = "";
  /** Whether the field had the focus when its screen went. */
  wasInterrupted = false;
  #lastId = 0;

  constructor(private readonly table: Table) {
    this.muted = notesOn(table.id).muted ?? [];
  }

  /** Whether everyone is muted, at every table. */
  get isOff() {
    return load("chatOff") ?? false;
  }

  /** Those that the player has not muted, oldest first. */
  get lines() {
    return this.all.filter((line) => this.#isHeard(line));
  }

  /** Reactions are not counted, as they are of the moment. */
  get unread() {
    return this.lines.filter(({ id, own, text }) => id > this.lastRead && !own && text).length;
  }

  markRead() {
    this.lastRead = this.#lastId;
  }

  mute(seat: number, isMuted: boolean) {
    this.#setMuted([...this.muted.filter((other) => other !== seat), ...(isMuted ? [seat] : [])]);
  }

  turnOff(isOff: boolean) {
    save("chatOff", isOff);
  }

  receive(frame: AnyFrame) {
    if (frame.type === "chat") this.#add(frame.seat, { text: frame.text });
    if (frame.type === "reaction") this.#add(frame.seat, { emote: frame.emote });
    for (const event of frame.type === "update" ? frame.events : []) {
      if (event.type === "table_changed") this.#reseat((seat) => event.seats.indexOf(seat));
      if (event.type === "player_joined") this.#reseat((seat) => (seat === event.seat ? -1 : seat));
    }
  }

  #isHeard({ seat, own }: ChatLine) {
    return own || !(this.isOff || this.muted.includes(seat));
  }

  #add(seat: number, content: Pick<ChatLine, "text" | "emote">) {
    const name = this.table.view.seats[seat]?.name ?? "";
    const line = { id: ++this.#lastId, seat, name, own: seat === this.table.seat, ...content };
    if (!this.#isHeard(line)) return;
    this.all = [...this.all, line].slice(-LINES_KEPT);
    this.fresh.value = line;
  }

  /**
   * A muting follows its player, and does not pass to the next one in the seat.
   * @param moved Gives -1 for a player who has gone.
   */
  #reseat(moved: (seat: number) => number) {
    this.all = this.lines.map((line) => ({ ...line, seat: moved(line.seat) }));
    if (this.muted.length) this.#setMuted(this.muted.map(moved).filter((seat) => seat >= 0));
  }

  #setMuted(muted: number[]) {
    this.muted = muted;
    note(this.table.id, { muted });
  }
}
