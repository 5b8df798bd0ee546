// The table as a bot's seat sees it, with the helpers that most bots want.

import { ClientError } from "../errors.js";
import { blankMemory } from "../memory.js";
import { seatAt } from "../mirror.js";
import { countOf, handPoints, isWild, newDeck, takeOut } from "../rules/cards.js";
import { claimsRemaining } from "../rules/contracts.js";
import { distance } from "../rules/distance.js";
import { fits } from "../rules/melds.js";
import { placings } from "../rules/reading.js";
import { copyOf, Opaque } from "../values.js";

/** @import { Card, SeatView, View } from "../../types/protocol.js" */

/** @typedef {"hand" | "deal" | "contract" | "memory" | "restocks" | "turns_without_stock" | "went_down_this_turn"} AlwaysInDeal */

/** A view during a deal. @typedef {Omit<View, "seats"> & Required<Pick<View, AlwaysInDeal>> & {seats: SeatView[]}} DealView */

/** A copy of a seat's view, with all of the protocol's fields, and helpers that follow the table's rules. @typedef {DealView & BotHelpers} BotView */

/** The view is copied, so the result stays as it is while play goes on. @param {View} view @param {number} seat @returns {BotView} */
export function botView(view, seat) {
  const leftOut = { restocks: 0, turns_without_stock: 0, went_down_this_turn: false };
  const memory = view.memory ?? blankMemory(view.seats.length);
  const copy = /** @type {DealView} */ (copyOf({ ...leftOut, ...view, memory }));
  return Object.assign(new BotHelpers(copy, seat), copy);
}

/** What a `BotView` has beyond the protocol's fields. */
export class BotHelpers extends Opaque {
  #view;

  /** @param {DealView} view @param {number} seat */
  constructor(view, seat) {
    super();
    this.#view = view;
    this.seat = seat;
  }

  /** Whether this seat has laid down the contract. */
  get down() {
    return seatAt(this.#view, this.seat).down;
  }

  /** How many more claims this seat may win in this deal. Null means no limit. */
  get claims_remaining() {
    return claimsRemaining(this.#view, this.seat);
  }

  /** The card that a `draw` or `may_i` prompt is about. */
  get offered() {
    if (!this.#view.window) throw new ClientError("no card is on offer: `offered` is for `draw` and `may_i` prompts");
    return this.#view.window.card;
  }

  /** The other seats, starting with the one on the left. */
  get opponents() {
    const { seats } = this.#view;
    return [...seats.slice(this.seat + 1), ...seats.slice(0, this.seat)];
  }

  /** @param {Card} card */
  isWild(card) {
    return isWild(card, this.#view.rules);
  }

  /** What the cards cost if they are left in hand. @param {Card[]} cards */
  points(...cards) {
    return handPoints(cards, this.#view.rules);
  }

  /** @param {Card} card */
  handWith(card) {
    return [...this.#view.hand, card];
  }

  /** @param {Card} card */
  handWithout(card) {
    const hand = [...this.#view.hand];
    if (!takeOut(hand, card)) throw new ClientError(`the hand has no ${card}`);
    return hand;
  }

  /** The fewest cards that this seat's hand, or another, lacks for the contract. @param {readonly Card[]} [hand] */
  distance(hand = this.#view.hand) {
    return distance(hand, this.#view.contract, this.#view.rules);
  }

  /** Each legal straight that uses all of the cards. @param {readonly Card[]} cards */
  placings(cards) {
    return placings(cards, this.#view.rules, this.#view.contract);
  }

  /** Each place on the table that takes the card. @param {Card} card */
  fits(card) {
    return fits(card, this.#view.melds, this.#view.rules);
  }

  /** The cards that a seat took in plain sight and has not shown again, by count. @param {number} seat */
  known(seat) {
    return countOf(this.#view.memory.seats[seat].known);
  }

  /** What a seat has discarded in this deal, oldest first. @param {number} seat */
  thrown(seat) {
    return [...this.#view.memory.seats[seat].thrown];
  }

  /** What a seat was offered in this deal and declined or passed, oldest first. @param {number} seat */
  passed(seat) {
    return [...this.#view.memory.seats[seat].passed];
  }

  /** The cards of a turned stock, with the next one first. Empty if the order is unknown. */
  get stock_order() {
    return [...this.#view.memory.stock_order];
  }

  /** The cards in the stock and in other hands, by count, whether or not their place is known. */
  faceDown() {
    return this.#faceDownLess([]);
  }

  /** The cards whose place this seat does not know, by count: those face down, less rivals' `known` and `stock_order`. */
  unseen() {
    const { seats, stock_order } = this.#view.memory;
    return this.#faceDownLess([
      ...stock_order,
      ...seats.flatMap(({ known }, seat) => (seat === this.seat ? [] : known)),
    ]);
  }

  /** @param {Card[]} placed */
  #faceDownLess(placed) {
    const { rules, hand, discards, melds } = this.#view;
    const deck = newDeck(rules);
    for (const card of [...hand, ...discards, ...melds.flatMap((meld) => meld.cards), ...placed]) takeOut(deck, card);
    return countOf(deck);
  }
}
