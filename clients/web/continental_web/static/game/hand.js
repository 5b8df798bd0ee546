// The player's own cards: their order, which are selected, and the melds being built from them.

import { meldsOf, takeOut } from "../sdk/index.js";
import { cardOrder } from "./cards.js";

/**
 * @typedef {object} Held
 * @property {number} id Tells the two copies of a card apart.
 * @property {Card} card
 * @property {boolean} [selected]
 * @property {boolean} [fresh] Drawn since the player's last discard.
 *
 * @typedef {{deal?: number, sort?: "rank" | "suit", cards: Card[], slots: Card[][]}} SavedHand
 */

let lastId = 0;

/** @param {Card} card @returns {Held} */
const hold = (card) => ({ id: ++lastId, card });

/** @param {Held[]} held */
export const cardsOf = (held) => held.map(({ card }) => card);

export class Hand {
  /** Every card, in the player's order. @type {Held[]} */
  #all;
  /** One list for each meld of the contract. @type {Held[][]} */
  slots = [];

  /** @param {SavedHand | undefined} saved @param {(hand: SavedHand) => void} changed */
  constructor(saved, changed) {
    this.deal = saved?.deal;
    /** Undefined while the player arranges the cards. */
    this.sort = saved?.sort;
    this.#all = (saved?.cards ?? []).map(hold);
    this.#fill(saved?.slots ?? []);
    this.changed = () =>
      changed({ deal: this.deal, sort: this.sort, cards: cardsOf(this.#all), slots: this.slots.map(cardsOf) });
  }

  /** The cards that are in no slot. */
  get loose() {
    const slotted = this.slots.flat();
    return this.#all.filter((held) => !slotted.includes(held));
  }

  get selected() {
    return this.loose.filter((held) => held.selected);
  }

  /** Takes in what the server says is held, and disturbs the order as little as it can. @param {View} view */
  follow({ deal, hand = [], contract, rules }) {
    if (deal !== this.deal && contract) {
      this.deal = deal;
      this.#all = hand.map(hold);
      this.slots = meldsOf(contract).map(() => []);
      return this.sortBy(contract.straights ? "suit" : "rank", rules);
    }
    const unmatched = [...hand];
    // Of two copies, the one that left is the one that the player picked out.
    const laidDown = this.#all.length - hand.length > 1;
    const slotted = this.slots.flat();
    /** @param {Held} held */
    const leaving = (held) => (slotted.includes(held) ? (laidDown ? 2 : -1) : held.selected ? 1 : 0);
    const gone = this.#all.toSorted((a, b) => leaving(a) - leaving(b)).filter(({ card }) => !takeOut(unmatched, card));
    if (!gone.length && !unmatched.length) return;

    if (gone.length) for (const held of this.#all) held.fresh = false;
    const drawn = unmatched.map((card) => ({ ...hold(card), fresh: true }));
    this.#all = [...this.#all.filter((held) => !gone.includes(held)), ...drawn];
    this.slots = this.slots.map((slot) => (laidDown ? [] : slot.filter((held) => !gone.includes(held))));
    if (this.sort) this.sortBy(this.sort, rules);
    else this.changed();
  }

  /** @param {"rank" | "suit"} first @param {Rules} rules */
  sortBy(first, rules) {
    const order = cardOrder(first, rules);
    this.sort = first;
    this.#all.sort((a, b) => order(a.card, b.card));
    this.changed();
  }

  /** Moves a card to a place among the loose ones. @param {Held} held @param {number} place */
  move(held, place) {
    const { loose } = this;
    if (!loose.includes(held) || !loose[place] || loose[place] === held) return;
    const target = this.#all.indexOf(loose[place]);
    this.#all.splice(this.#all.indexOf(held), 1);
    this.#all.splice(target, 0, held);
    this.sort = undefined;
    this.changed();
  }

  /** @param {Held} held @param {boolean} alone Whether selecting it lets go of the others. */
  toggle(held, alone) {
    const selected = !held.selected;
    if (alone) for (const other of this.#all) other.selected = false;
    held.selected = selected;
    this.changed();
  }

  /** Selects one copy of a card, out of its slot if need be, and no other card. @param {Card} card */
  point(card) {
    const chosen = [...this.loose, ...this.#all].find((held) => held.card === card);
    this.slots = this.slots.map((slot) => slot.filter((held) => held !== chosen));
    for (const held of this.#all) held.selected = held === chosen;
    this.changed();
  }

  clearSelection() {
    for (const held of this.#all) held.selected = false;
    this.changed();
  }

  /** Adds the selected cards to a slot, which then lies in the order given. @param {number} slot @param {Card[]} order */
  place(slot, order) {
    this.slots[slot] = pick([...this.slots[slot], ...this.selected], order);
    this.clearSelection();
  }

  /** @param {number} slot */
  takeBack(slot) {
    this.slots[slot] = [];
    this.changed();
  }

  /** Fills every slot anew. @param {Card[][]} melds */
  draft(melds) {
    this.#fill(melds);
    this.clearSelection();
  }

  /** @param {Card[][]} melds */
  #fill(melds) {
    const free = [...this.#all];
    this.slots = melds.map((cards) => pick(free, cards));
  }
}

/** Takes the named cards out of `from`. @param {Held[]} from @param {Card[]} cards */
const pick = (from, cards) =>
  cards.flatMap((card) => {
    const place = from.findIndex((held) => held.card === card);
    return place < 0 ? [] : from.splice(place, 1);
  });
