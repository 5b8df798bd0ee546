// The player's own cards: their order, which are selected, and the melds being built from them.

import type { Card, RuleSet, View } from "continental-client";
import { meldsOf, takeOut } from "continental-client";
import { cardOrder } from "../shared/card-order";
import { reactive } from "../shared/reactive";

/** `id` tells the two copies of a card apart. */
export type Held = Readonly<{ id: number; card: Card }>;

export type SavedHand = { deal?: number; sort?: "rank" | "suit"; cards: Card[]; slots: Card[][] };

let lastId = 0;

const hold = (card: Card): Held => ({ id: ++lastId, card });

export const cardsOf = (held: Held[]) => held.map(({ card }) => card);

const without = (cards: Held[], gone: (Held | undefined)[]) => cards.filter((held) => !gone.includes(held));

/** Takes the named cards out of `from`. */
const pick = (from: Held[], cards: Card[]) =>
  cards.flatMap((card) => {
    const place = from.findIndex((held) => held.card === card);
    return place < 0 ? [] : from.splice(place, 1);
  });

export class Hand {
  /** One list for each meld of the contract. */
  @reactive accessor slots: Held[][] = [];
  /** Undefined while the player arranges the cards. */
  @reactive accessor sort: SavedHand["sort"];
  /** Drawn since the player's last discard. */
  @reactive accessor fresh: Held[] = [];
  /** Every card, in the player's order. */
  @reactive private accessor all: Held[] = [];
  @reactive private accessor chosen: Held[] = [];
  #deal: number | undefined;

  /** @param onArranged Is told of what the player does with the cards, and never of what the game does. */
  constructor(
    saved?: SavedHand,
    private readonly onArranged?: (hand: SavedHand) => void,
  ) {
    if (saved) this.restore(saved);
  }

  /** `follow` then brings it up to date. */
  restore({ deal, sort, cards, slots }: SavedHand) {
    const known = [...this.all];
    this.#deal = deal;
    this.sort = sort;
    this.all = cards.map((card) => pick(known, [card])[0] ?? hold(card));
    this.#fill(slots);
  }

  get saved(): SavedHand {
    return { deal: this.#deal, sort: this.sort, cards: cardsOf(this.all), slots: this.slots.map(cardsOf) };
  }

  /** The cards that are in no slot. */
  get loose() {
    return without(this.all, this.slots.flat());
  }

  get selected() {
    return this.loose.filter((held) => this.chosen.includes(held));
  }

  /** Takes in what the server says is held, and disturbs the order as little as it can. */
  follow({ deal, hand = [], contract, rules, seats }: View, seat: number) {
    if (deal !== this.#deal && contract) {
      this.#deal = deal;
      this.all = hand.map(hold);
      this.slots = meldsOf(contract).map(() => []);
      this.#sort(contract.straights ? "suit" : "rank", rules);
      return;
    }
    const unmatched = [...hand];
    const isDown = seats[seat]?.down;
    // Of two copies, the one that left is the one that the player picked out.

    const slotted = this.slots.flat();
    const leaving = (held: Held) => (slotted.includes(held) ? (isDown ? 2 : -1) : this.chosen.includes(held) ? 1 : 0);
    const gone = this.all.toSorted((a, b) => leaving(a) - leaving(b)).filter(({ card }) => !takeOut(unmatched, card));
    if (slotted.length) this.slots = this.slots.map((slot) => (isDown ? [] : without(slot, gone)));
    if (!gone.length && !unmatched.length) return;

    const drawn = unmatched.map(hold);
    this.fresh = gone.length ? drawn : [...this.fresh, ...drawn];
    this.all = [...without(this.all, gone), ...drawn];

    if (this.sort) this.#sort(this.sort, rules);
  }

  sortBy(first: "rank" | "suit", rules: RuleSet) {
    this.#sort(first, rules);
    this.#arranged();
  }

  #arranged() {
    this.onArranged?.(this.saved);
  }

  #sort(first: "rank" | "suit", rules: RuleSet) {
    const order = cardOrder(first, rules);
    this.sort = first;
    this.all = this.all.toSorted((a, b) => order(a.card, b.card));
  }

  /** Moves a card to a place among the loose ones. */
  move(held: Held, place: number) {
    const { loose } = this;
    if (!loose.includes(held) || !loose[place] || loose[place] === held) return;
    this.sort = undefined;
    this.all = without(this.all, [held]).toSpliced(this.all.indexOf(loose[place]), 0, held);
    this.#arranged();
  }

  /** @param alone Whether selecting it lets go of the others. */
  toggle(held: Held, alone: boolean) {
    const others = alone ? [] : without(this.chosen, [held]);
    this.chosen = this.chosen.includes(held) ? others : [...others, held];
  }

  /** Selects one copy of a card, out of its slot if need be, and no other card. */
  point(card: Card) {
    this.chosen = pick([...this.loose, ...this.all], [card]);
    this.slots = this.slots.map((slot) => without(slot, this.chosen));
    this.#arranged();
  }

  clearSelection() {
    this.chosen = [];
  }

  /** Adds the selected cards to a slot, which then lies in the order given. */
  place(slot: number, order: Card[]) {
    this.slots = this.slots.with(slot, pick([...this.slots[slot], ...this.selected], order));
    this.clearSelection();
    this.#arranged();
  }

  takeBack(slot: number) {
    this.slots = this.slots.with(slot, []);
    this.#arranged();
  }

  /** Fills every slot anew. */
  draft(melds: Card[][]) {
    this.#fill(melds);
    this.clearSelection();
    this.#arranged();
  }

  #fill(melds: Card[][]) {
    const free = [...this.all];
    this.slots = melds.map((cards) => pick(free, cards));
  }
}
