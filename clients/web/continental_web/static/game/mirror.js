// Keeps a view up to date, so that it equals the snapshot that the server would send.

import { rankAbove, takeOut } from "./cards.js";

/** A seat that is known to be taken. @param {View} view @param {number} seat */
export const seatAt = (view, seat) => /** @type {Seat} */ (view.seats[seat]);

/** Whether the deal being played is laid down all at once. @param {View} view */
export const allAtOnce = ({ rules, deal }) => rules.last_deal_all_at_once && deal === rules.contracts.length;

/** Unknown events change nothing. @param {View} view @param {TableEvent} event @param {number | undefined} viewer */
export function applyEvent(view, event, viewer) {
  const offer = /** @type {Offer} */ (view.window);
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

  switch (event.type) {
    case "player_joined": {
      const { name, bot, level, entropy } = event;
      const unplayed = { away: false, cards: 0, down: false, total: 0, claims_won: 0 };
      view.seats[event.seat] = { name, bot, level, entropy, ...unplayed };
      break;
    }
    case "player_left":
      view.seats[event.seat] = null;
      break;
    case "player_away":
    case "player_back":
      seatAt(view, event.seat).away = event.type === "player_away";
      break;
    case "deal_started":
      startDeal(view, event);
      break;
    case "turn_started":
      view.turn = event.seat;
      break;
    case "window_opened": {
      const { card, eligible, closes_at } = event;
      view.window = { card, eligible, closes_at, open: true, claims: [], passed: [], declined: false };
      break;
    }
    case "may_i_claimed":
      offer.claims.push(event.seat);
      break;
    case "passed":
      offer.passed.push(event.seat);
      break;
    case "declined":
      offer.declined = true;
      break;
    case "window_closed":
      offer.open = false;
      break;
    case "clocks_restarted":
      if (event.closes_at) offer.closes_at = event.closes_at;
      break;
    case "may_i_granted":
      gain(event.seat, view.discards.pop());
      seatAt(view, event.seat).claims_won += 1;
      break;
    case "stock_turned":
      Object.assign(view, { stock: event.stock, stock_turned: true, discards: [] });
      break;
    case "drew":
      view.window = undefined;
      if (event.source === "discard") view.discards.pop();
      else view.stock -= 1;
      gain(event.seat, event.card);
      break;
    case "laid_down":
      for (const card of event.melds.flatMap((meld) => meld.cards)) spend(event.seat, card);
      seatAt(view, event.seat).down = true;
      view.melds.push(...event.melds);
      break;
    case "laid_off":
      spend(event.seat, event.card);
      view.melds[event.meld] = extended(view.melds[event.meld], event.card, event.end);
      break;
    case "swapped":
      spend(event.seat, event.card);
      gain(event.seat, event.wild);
      view.melds[event.meld] = replaced(view.melds[event.meld], event.place, event.card);
      break;
    case "discarded":
      spend(event.seat, event.card);
      view.discards.push(event.card);
      break;
    case "deal_ended":
      Object.assign(view, { status: "between_deals", turn: undefined, window: undefined, ended: event });
      view.scores.push(event.points);
      for (const [seat, total] of event.totals.entries()) seatAt(view, seat).total = total;
      break;
    case "game_ended":
      Object.assign(view, { status: "finished", winners: event.winners, secret: event.secret });
      break;
  }
}

/** @param {Meld} meld @param {Card} card @param {End | undefined} end @returns {Meld} */
export const extended = (meld, card, end) =>
  end === "low"
    ? { ...meld, cards: [card, ...meld.cards], rank: rankAbove(meld.rank, -1) }
    : { ...meld, cards: [...meld.cards, card] };

/** @param {Meld} meld @param {number} place @param {Card} card @returns {Meld} */
const replaced = (meld, place, card) => ({ ...meld, cards: meld.cards.with(place, card) });

/** @param {View} view @param {DealStarted} event */
function startDeal(view, { deal, dealer, contract, upcard, stock, hand }) {
  Object.assign(view, { status: "playing", deal, dealer, contract, stock, stock_turned: false, ended: undefined });
  Object.assign(view, { discards: [upcard], melds: [], hand: hand && [...hand] });
  const cards = view.rules.contracts[deal - 1].hand_size ?? view.rules.hand_size;
  for (const seat of view.seats) Object.assign(seat ?? {}, { cards, down: false, claims_won: 0 });
}
