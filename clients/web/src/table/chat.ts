// What is said at one table while this browser is there, and whom the player has muted.

import type { AnyFrame, Emote, Table, Update } from "continental-client";
import { Expiring, reactive } from "../shared/reactive";
import { load, note, notesOn, save } from "../shared/storage";

/** `name` is the speaker's at the time, since a seat can change hands. */
export type ChatLine = { id: number; seat: number; name: string; own: boolean; text?: string; emote?: Emote };

const LINES_KEPT = 100;
const FRESH_MS = 5_000;

/** For each event that changes who sits where: from a player's old seat to their new one, or to -1 if they have gone. */
const reseatingsIn = ({ events }: Update) =>
  events.flatMap((event) => {
    if (event.type === "table_changed") return (seat: number) => event.seats.indexOf(seat);
    return event.type === "player_joined" ? (seat: number) => (seat === event.seat ? -1 : seat) : [];
  });

export class Chat {
  /** What has just been said. */
  readonly fresh = new Expiring<ChatLine>(FRESH_MS);
  @reactive private accessor all: ChatLine[] = [];
  @reactive private accessor lastRead = 0;
  /** What the player has written and not sent, which outlasts a change of screen. */
  @reactive accessor draft = "";
  /** Whether the field had the focus when its screen went. */
  wasInterrupted = false;
  #lastId = 0;
  /** The number of the table's newest step. */
  #seq = 0;

  constructor(private readonly table: Table) {}

  /** The seats whose players are muted at this table. */
  get muted() {
    return notesOn(this.table.id).muted ?? [];
  }

  /** Whether everyone is muted, at every table. */
  get isOff() {
    return load("chatOff") ?? false;
  }

  /** Those that the player has not muted, oldest first. */
  get lines() {
    return this.#heard(this.all);
  }

  /** Reactions are not counted, as they are of the moment. */
  get unread() {
    return this.lines.filter(({ id, own, text }) => id > this.lastRead && !own && text).length;
  }

  markRead() {
    this.lastRead = this.#lastId;
  }

  mute(seat: number, isMuted: boolean) {
    const muted = [...this.muted.filter((other) => other !== seat), ...(isMuted ? [seat] : [])];
    note(this.table.id, { muted, mutedAt: this.#seq });
  }

  turnOff(isOff: boolean) {
    save("chatOff", isOff);
  }

  receive(frame: AnyFrame) {
    if (frame.type === "chat") this.#add(frame.seat, { text: frame.text });
    if (frame.type === "reaction") this.#add(frame.seat, { emote: frame.emote });
    if (frame.type === "update") {
      for (const moved of reseatingsIn(frame)) {
        this.all = this.lines.map((line) => ({ ...line, seat: moved(line.seat) }));
      }
      this.followMuted([frame]);
    }
    if (frame.type === "update" || frame.type === "snapshot") this.#seq = frame.seq;
    if (frame.type === "snapshot") this.followMuted(frame.missed ?? []);
  }

  /** A muting follows its player, and does not pass to the next one in the seat. Another tab may have seen to that. */
  followMuted(steps: Update[]) {
    const { muted = [], mutedAt = this.#seq } = notesOn(this.table.id);
    const moves = steps.filter(({ seq }) => seq > mutedAt).flatMap(reseatingsIn);
    if (!muted.length || !moves.length) return;
    const stillMuted = moves.reduce((seats, moved) => seats.map(moved).filter((seat) => seat >= 0), muted);
    note(this.table.id, { muted: stillMuted, mutedAt: steps.at(-1)?.seq });
  }

  #heard(lines: ChatLine[]) {
    const { isOff, muted } = this;
    return lines.filter(({ seat, own }) => own || !(isOff || muted.includes(seat)));
  }

  #add(seat: number, content: Pick<ChatLine, "text" | "emote">) {
    const name = this.table.view.seats[seat]?.name ?? "";
    const line = { id: ++this.#lastId, seat, name, own: seat === this.table.seat, ...content };
    if (!this.#heard([line]).length) return;
    this.all = [...this.all, line].slice(-LINES_KEPT);
    this.fresh.value = line;
  }
}
