// This browser's stay at one table: arriving, sitting down and leaving.

import { batch } from "@preact/signals";
import type {
  AnyEvent,
  AnyFrame,
  Client,
  Level,
  RematchOffered,
  Snapshot,
  Step,
  Table,
  View,
} from "continental-client";
import { ClientError, Closed, freshEntropy, REPEATABLE, Refused, refusedWith } from "continental-client";
import { account } from "../account/account";
import { SeatRequests } from "../room/seat-requests";
import { houseRulesOf } from "../shared/presets";
import { Expiring, reactive } from "../shared/reactive";
import { router } from "../shared/router";
import { note, notesOn } from "../shared/storage";
import { preferences } from "../shared/stored-preferences";
import { Chat } from "./chat";
import type { PlayNotice } from "./play";
import { Play } from "./play";
import { noteMissedSteps, noteSeat } from "./seat-notes";

const NOTICE_MS = 6_000;
/** With an `at`, the server would take the asker for one who has a view to bring up to date. */
const WHOLE_GAME: Step = { after: 0 };

export type Notice = { refusal: ClientError } | PlayNotice;

/** What becomes of the seat: it stays the player's, it is left if no other tab is there, or it is given up. */
export type Parting = "keep" | "leave" | "giveUp";

/** Without a host, the last guest starts the game by sitting down, so house rules are shown to them first. */
const shouldReadFirst = ({ seats, rules, hosted, reserved }: View) =>
  !hosted && !reserved && seats.filter((seat) => !seat).length === 1 && houseRulesOf(rules).length > 0;

export class Session {
  readonly table: Table;
  readonly id: string;
  readonly play: Play;
  readonly chat: Chat;
  readonly seatRequests: SeatRequests;
  readonly notice = new Expiring<Notice>(NOTICE_MS);
  /** Whether any seat that the player holds is let be, until they sit down. */
  @reactive accessor onlyWatches: boolean;
  /** Why the table cannot be shown. */
  @reactive accessor failure: ClientError | undefined;
  /** True until it is settled whether a newcomer plays or watches. */
  @reactive accessor arriving = true;
  /** Whether the player asked for a seat, and there was none. */
  @reactive accessor wasTurnedAway = false;
  /** Whether the host has changed the rules or the pace since the player came. */
  @reactive accessor sawChange = false;
  @reactive accessor rematch: RematchOffered | undefined;
  @reactive private accessor state: Table["state"];
  /** The seat as it was before the newest frame. */
  #lastSeat: number | undefined;
  #lastSettings = "";
  /** A second hold on the table, while `recall` waits for its answer. */
  #recalling: Table | undefined;

  constructor(
    readonly client: Client,
    id: string,
    onlyWatches: boolean,
  ) {
    this.onlyWatches = onlyWatches;
    this.table = client.table(id, {
      comeBack: false,
      stay: true,
      onFrame: (frame) => batch(() => this.#receive(frame)),
    });
    this.state = this.table.state;
    this.table.subscribe(() => {
      this.state = this.table.state;
    });
    this.id = this.table.id;
    this.play = new Play(this);
    this.chat = new Chat(this.table);
    this.seatRequests = new SeatRequests(this);
    this.#stay();
  }

  /** Undefined until the first snapshot. */
  get view() {
    return this.state.view;
  }

  get seat() {
    return this.state.seat;
  }

  get prompt() {
    return this.state.prompt;
  }

  /** The seats whose players are connected, once the server has said. */
  get online() {
    return this.state.online;
  }

  /** Whom a ladder or tournament table is waiting for. */
  get waiting() {
    return this.state.waiting;
  }

  /** Whether the game is paused, or waits for those whom an outage cut off. */
  get standsStill() {
    return Boolean(this.view?.paused || this.waiting?.outage);
  }

  get offline() {
    return account.status === "lost";
  }

  get isHost() {
    return this.seat !== undefined && this.view?.host === this.seat;
  }

  /** Why the server has just turned down a command of the player's. */
  get refusal() {
    const notice = this.notice.value;
    return notice && "refusal" in notice ? notice.refusal : undefined;
  }

  /** Whether others count on this player, so that leaving needs a question. */
  get isPlaying() {
    const own = this.view?.seats[this.seat ?? -1];
    return Boolean(own && !own.away && this.view?.status !== "finished" && !this.failure);
  }

  /** Whether another person, who is not connected, has the seat. */
  isAbsent(seat: number) {
    const other = seat !== this.seat && this.view?.seats[seat];
    return Boolean(other && !other.bot && this.online && !this.online.includes(seat));
  }

  /** The time on the server's clock. */
  now = () => this.table.now();

  /** Takes a seat, or comes back to the one that a bot has been playing. */
  sit(seat?: number) {
    return this.attempt(async () => {
      await this.#join(seat);
      if (this.seat === undefined || !this.onlyWatches) return;
      this.onlyWatches = false;
      // A reload must come back to the seat.
      if (router.route.id === this.id) router.replace({ page: "table", id: this.id });
    });
  }

  addBot(level: Level, seat: number) {
    return this.attempt(() => this.table.request("add_bot", { seat, level }, REPEATABLE));
  }

  /** Gives every house bot in the waiting room this level. */
  async relevelBots(level: Level) {
    for (const seat of this.table.view.seats.keys()) {
      const occupant = this.table.view.seats[seat];
      if (!occupant?.level || occupant.level === level) continue;
      await this.table.remove(seat);
      await this.addBot(level, seat);
    }
  }

  /** Gives the free seats to house bots, and starts the game. */
  start(level: Level) {
    return this.attempt(async () => {
      await this.table.fillWithBots(level);
      if (this.table.view.hosted) await this.table.start();
    });
  }

  async openRematch() {
    const client = await account.online();
    const { table, commitment } = await client.request("rematch", { table: this.id }, REPEATABLE);
    note(table, { commitment, ...notesOn(table), wantedSeat: this.seat });
    router.go({ page: "table", id: table });
  }

  declineRematch() {
    const table = this.rematch?.rematch;
    this.rematch = undefined;
    return table && this.attempt(() => this.client.giveUp(table));
  }

  /** Runs commands of the player's, and tells the player if one fails. None is kept for a connection that is lost. */
  attempt(action: () => Promise<unknown>) {
    return this.report(() => (this.offline ? Promise.reject(new Refused({ code: "offline" })) : action()));
  }

  /** Tells the player if the action fails. */
  async report(action: () => Promise<unknown>) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      if (!(error instanceof Closed)) this.tell({ refusal: error });
    }
  }

  /** With no connection, the server is told when there is one again. */
  close(parting: Parting) {
    this.#stopRecalling(); // The server is told nothing while the table has another holder.
    this.play.close();
    this.seatRequests.close();
    const isSeated = this.seat !== undefined;
    if (parting === "giveUp") note(this.id, { entropy: undefined });
    const told =
      parting === "giveUp" ? this.table.giveUp() : this.table.leave({ keepSeat: parting === "keep" || !isSeated });
    told.catch(() => {}); // The others can then hand the seat to a bot.
  }

  /** Asks for the whole game. The server lists no missed steps across a new owner of a seat, new rules or a failover. */
  async recall() {
    if (this.#recalling) return;
    const onFrame = (frame: AnyFrame) => {
      this.#stopRecalling();
      if (frame.type !== "snapshot" || !frame.missed) return;
      this.play.recount(frame.missed);
      this.chat.followMuted(frame.missed);
    };
    this.#recalling = this.client.table(this.id, { comeBack: false, onFrame });
    try {
      await this.#recalling.watch({ since: WHOLE_GAME });
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.#stopRecalling();
    }
  }

  #stopRecalling() {
    this.#recalling?.leave({ keepSeat: true }).catch(() => {});
    this.#recalling = undefined;
  }

  /** Arrives at the table, and then waits for anything that makes it impossible to stay. */
  async #stay() {
    const { wantedSeat, logFrom: since } = notesOn(this.id);
    try {
      // Looking first shows the commitment before the server has this player's contribution.
      await (this.onlyWatches ? this.table.watch({ since }) : this.table.join({ rejoin: true, since }));
      const { view, seat } = this.table;
      if (!this.onlyWatches && view.status !== "finished") {
        const sits = seat === undefined && (wantedSeat !== undefined || !shouldReadFirst(view));
        if (sits || view.seats[seat ?? -1]?.away) await this.#join(wantedSeat);
      }
      this.arriving = false;
      await this.table.untilOver();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.failure = error;
    }
  }

  /** Takes that seat, or else any, or else goes on watching. */
  async #join(seat: number | undefined): Promise<void> {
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
      if (preferences().usefulOnly && !this.view?.contest) this.attempt(() => this.table.askUsefulOnly());
    } catch (error) {
      if (!refusedWith(error, "table_full")) throw error;
      if (seat !== undefined) return this.#join(undefined);
      note(this.id, { entropy: undefined });
      this.wasTurnedAway = true;
    }
  }

  #receive(frame: AnyFrame) {
    this.state = this.table.state;
    if (frame.type === "snapshot") this.#noteSnapshot(frame);
    if (frame.type === "update") for (const event of frame.events) this.#noteEvent(event);
    if (frame.type === "rematch_offered") this.rematch = frame;
    this.#lastSeat = this.seat;
    if (this.view && !this.failure && (this.seat !== undefined || !this.onlyWatches))
      noteSeat(this.id, this.view, this.seat);
    this.play.receive(frame);
    this.chat.receive(frame);
    this.seatRequests.receive(frame);
    if (this.view?.status === "finished") note(this.id, { finished: true });
  }

  #noteSnapshot({ view, seat, missed = [] }: Snapshot) {
    noteMissedSteps(this.id, missed);
    this.#noteSettings(view);
    if (seat !== undefined) this.arriving = false;
    const commitment = notesOn(this.id).commitment ?? (view.status === "waiting" ? view.commitment : undefined);
    note(this.id, { commitment });
  }

  #noteEvent(event: AnyEvent) {
    if (event.type === "table_changed") this.#noteSettings(event);
    if (event.type === "player_joined" && !event.bot && this.seat === undefined && !this.onlyWatches) {
      // It may be this player, in another tab.
      if (!this.arriving && event.name.startsWith(this.client.name))
        this.attempt(() => this.table.join({ rejoin: true }));
    }
    if (event.type === "player_removed" && event.seat === this.#lastSeat) {
      this.failure = new Refused({ code: "not_allowed", cause: "removed" });
      note(this.id, { playing: false });
      this.close("keep");
    }
  }

  #noteSettings({ rules, timing }: Pick<View, "rules" | "timing">) {
    const settings = JSON.stringify([rules, timing]);
    if (this.#lastSettings && settings !== this.#lastSettings && !this.isHost) this.sawChange = true;
    this.#lastSettings = settings;
  }

  /** Shows a notice for a few seconds. */
  tell(notice: Notice | undefined) {
    this.notice.value = notice;
  }
}
