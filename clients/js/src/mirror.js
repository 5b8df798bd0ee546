// Keeps a view up to date, so that it equals the one that a new snapshot would hold.

import { ClientError } from "./errors.js";
import { remember } from "./memory.js";
import { takeOut } from "./rules/cards.js";
import { extended } from "./rules/melds.js";
import { copyOf, shareUnchanged } from "./values.js";

/** @import { Card, DealStarted, AnyEvent, SeatView, Snapshot, Update, View, Window } from "../types/protocol.js" */

/** A copy of a table, made from a snapshot and the updates after it. Its views share nothing with the frames. */
export class Mirror {
  /** @param {Snapshot} snapshot @param {Mirror} [earlier] The one that it replaces, whose unchanged parts it takes over. */
  constructor({ table, seat, seq, at, view, prompt }, earlier) {
    this.table = table;
    this.seat = seat;
    this.seq = seq;
    this.at = at;
    /** Each step replaces it by a new one, in which the parts that did not change are the same objects. */
    this.view = shareUnchanged(earlier?.view, copyOf(view));
    this.prompt = shareUnchanged(earlier?.prompt, prompt);
  }

  /** Takes in the next step. @param {Update} update */
  apply(update) {
    if (update.seq !== this.seq + 1) throw new ClientError(`step ${update.seq} cannot follow step ${this.seq}`);
    const { rules, ...changing } = this.view; // rules are only ever replaced whole
    const draft = { ...copyOf(changing), rules };
    for (const event of update.events) {
      applyEvent(draft, event, this.seat);
      if (this.seat === undefined) continue;
      if (event.type === "table_changed") this.seat = event.seats.indexOf(this.seat);
      if ((event.type === "player_left" || event.type === "player_removed") && event.seat === this.seat) {
        this.seat = undefined;
      }
    }
    assign(draft, { deadline: update.deadline, next_deal_at: update.next_deal_at, result: update.result });
    this.view = { ...shareUnchanged(this.view, draft) };
    this.seq = update.seq;
    this.at = update.at;
    this.prompt = shareUnchanged(this.prompt, update.prompt ?? this.prompt);
  }

  /** The snapshot that the server would send now. @returns {Snapshot} */
  snapshot() {
    const { table, seat, seq, at, view, prompt } = this;
    return copyOf({ type: "snapshot", table, seat, seq, at, view, prompt });
  }
}

/** A seat that is known to be taken. @param {View} view @param {number} seat */
export const seatAt = (view, seat) => /** @type {SeatView} */ (view.seats[seat]);

/**
 * Changes a view of your own in place by one event, as the seat `viewer` sees it. An unknown event changes nothing.
 * @param {View} view @param {AnyEvent} given @param {number | undefined} viewer
 */
export function applyEvent(view, given, viewer) {
  const event = copyOf(given);
  const window = /** @type {Window} */ (view.window);
  /** @param {number} seat @param {Card | undefined} card */
  const gain = (seat, card) => {
    seatAt(view, seat).cards += 1;
    if (seat === viewer && card) view.hand?.push(card);
  };
  /** @param {number} seat @param {Card} card */
  const spend = (seat, card) => {
    seatAt(view, seat).cards -= 1;
    if (seat === viewer && view.hand) takeOut(view.hand, card);
  };

  remember(view, event, viewer);
  switch (event.type) {
    case "deal_started":
      for (const seat of view.seats) if (seat) assign(seat, { ready: undefined });
      startDeal(view, event);
      break;
    case "turn_started":
      assign(view, { turn: event.seat, went_down_this_turn: undefined });
      view.turns_without_stock = (view.turns_without_stock ?? 0) + 1;
      break;
    case "window_opened": {
      const { card, eligible, closes_at } = event;
      view.window = { card, eligible, closes_at, open: true, claims: [], passed: [], declined: false };
      break;
    }
    case "may_i_claimed":
      window.claims.push(event.seat);
      break;
    case "passed":
      window.passed.push(event.seat);
      break;
    case "declined":
      window.declined = true;
      break;
    case "window_closed":
      window.open = false;
      break;
    case "clocks_restarted":
      if (event.closes_at) window.closes_at = event.closes_at;
      break;
    case "may_i_granted": {
      const claimer = seatAt(view, event.seat);
      gain(event.seat, view.discards.pop());
      claimer.claims_won += 1;
      if (claimer.claims_left) claimer.claims_left -= 1;
      break;
    }
    case "stock_turned":
      assign(view, { stock: event.stock, stock_turned: true, discards: [], restocks: (view.restocks ?? 0) + 1 });
      break;
    case "drew":
      assign(view, { window: undefined });
      if (event.source === "discard") view.discards.pop();
      else assign(view, { stock: view.stock - 1, turns_without_stock: undefined });
      gain(event.seat, event.card);
      break;
    case "laid_down":
      for (const card of event.melds.flatMap((meld) => meld.cards)) spend(event.seat, card);
      seatAt(view, event.seat).down = true;
      view.went_down_this_turn = true;
      view.melds.push(...event.melds);
      break;
    case "laid_off":
      spend(event.seat, event.card);
      view.melds[event.meld] = extended(view.melds[event.meld], event.card, event.end);
      break;
    case "swapped": {
      const meld = view.melds[event.meld];
      spend(event.seat, event.card);
      gain(event.seat, event.wild);
      view.melds[event.meld] = { ...meld, cards: meld.cards.with(event.place, event.card) };
      break;
    }
    case "discarded":
      spend(event.seat, event.card);
      view.discards.push(event.card);
      break;
    case "deal_ended":
      assign(view, { status: "between_deals", turn: undefined, window: undefined, ended: event });
      view.scores.push(event.points);
      assign(view, { auto_passing: undefined });
      for (const [seat, total] of event.totals.entries()) seatAt(view, seat).total = total;
      break;
    case "game_ended":
      assign(view, { status: "finished", winners: event.winners, secret: event.secret });
      assign(view, { turn: undefined, window: undefined, ended_early: event.early });
      assign(view, { paused: undefined, paused_by: undefined });
      break;
    default:
      applyTableEvent(view, event);
  }
}

/** What happens around the game. @param {View} view @param {AnyEvent} event */
function applyTableEvent(view, event) {
  switch (event.type) {
    case "player_joined": {
      const { name, bot, level, entropy } = event;
      /** @type {SeatView} */
      const seat = view.seats[event.seat] ?? { name, bot, away: false, cards: 0, down: false, total: 0, claims_won: 0 };
      view.seats[event.seat] = assign(seat, { name, bot, away: false, level, entropy });
      assign(seat, { hints: undefined, useful_only: undefined, ready: undefined });
      mark(view, "offered_seats", event.seat, false);
      mark(view, "auto_passing", event.seat, false);
      break;
    }
    case "player_left":
      view.seats[event.seat] = null;
      mark(view, "offered_seats", event.seat, false);
      if (view.contest === undefined) moveReservations(view, (seat) => (seat === event.seat ? -1 : seat));
      break;
    case "player_away":
      seatAt(view, event.seat).away = true;
      break;
    case "player_back":
      seatAt(view, event.seat).away = false;
      mark(view, "offered_seats", event.seat, false);
      break;
    case "player_renamed":
      seatAt(view, event.seat).name = event.name;
      break;
    case "host_changed":
      assign(view, { host: event.seat });
      break;
    case "table_changed": {
      const seats = event.seats.map((old) => (old === null ? null : view.seats[old]));
      assign(view, { rules: event.rules, timing: event.timing, public: event.public || undefined });
      assign(view, { seats, offered_seats: undefined });
      moveReservations(view, (seat) => event.seats.indexOf(seat));
      break;
    }
    case "seat_offered":
      mark(view, "offered_seats", event.seat, event.on);
      break;
    case "reservation_ended":
      moveReservations(view, (seat) => (seat === event.seat ? -1 : seat));
      break;
    case "auto_pass_set":
      mark(view, "auto_passing", event.seat, event.on);
      break;
    case "useful_only_set":
      assign(seatAt(view, event.seat), { useful_only: event.on || undefined });
      break;
    case "player_ready":
      seatAt(view, event.seat).ready = true;
      break;
    case "hints_set":
      assign(seatAt(view, event.seat), { hints: event.on || undefined });
      break;
    case "game_paused":
      assign(view, { paused: true, paused_by: event.seat });
      break;
    case "game_resumed":
      assign(view, { paused: undefined, paused_by: undefined });
      break;
  }
}

/** @param {View} view @param {"offered_seats" | "auto_passing"} list @param {number} seat @param {boolean} on */
function mark(view, list, seat, on) {
  const others = (view[list] ?? []).filter((other) => other !== seat);
  const seats = on ? [...others, seat].sort((a, b) => a - b) : others;
  assign(view, { [list]: seats.length ? seats : undefined });
}

/** A reservation that is moved to -1 ends. @param {View} view @param {(seat: number) => number} moved */
function moveReservations(view, moved) {
  const kept = (view.reserved ?? []).map(({ seat, name }) => ({ seat: moved(seat), name }));
  const reserved = kept.filter(({ seat }) => seat >= 0);
  assign(view, { reserved: reserved.length ? reserved : undefined });
}

/** @param {View} view @param {DealStarted} event */
function startDeal(view, { deal, dealer, contract, upcard, stock, hand }) {
  assign(view, { status: "playing", deal, dealer, contract, stock, stock_turned: false, ended: undefined });
  assign(view, { discards: [upcard], melds: [], hand, restocks: undefined, turns_without_stock: undefined });
  const cards = view.rules.contracts[deal - 1].hand_size ?? view.rules.hand_size;
  const forGame = deal === 1 ? { claims_left: view.rules.claims_per_game ?? undefined } : {};
  for (const seat of view.seats) if (seat) assign(seat, { cards, down: false, claims_won: 0, ...forGame });
}

/**
 * Sets fields, and removes those that become undefined, as the server leaves them out.
 * @template {object} T @param {T} target @param {Partial<T>} fields
 */
function assign(target, fields) {
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) Reflect.deleteProperty(target, name);
    else Reflect.set(target, name, value);
  }
  return target;
}
