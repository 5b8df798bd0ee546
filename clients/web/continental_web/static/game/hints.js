// Aids to the eye. What is legal is for the server to say.

import { isWild, JOKER, MELD_SIZE, meldsOf, RANKS, runsOf, SUITS, takeOut } from "./cards.js";

// The search follows only so many of the best partial contracts, which keeps the largest contracts quick.
const BEAM = 120;

/** @param {number} size @param {Rules} rules */
const mostWilds = (size, { wild_cap }) =>
  ({ half: Math.floor(size / 2), fewer: Math.floor((size - 1) / 2), one: 1, any: size - 1 })[wild_cap];

/** How many more cards the hand needs to make the contract. @param {Card[]} hand @param {Contract} contract @param {Rules} rules */
export function cardsShort(hand, contract, rules) {
  const runs = SUITS.flatMap((suit) => runsOf(suit, MELD_SIZE.straight, rules));
  const sets = RANKS.map((rank) => SUITS.flatMap((suit) => Array(MELD_SIZE.trio).fill(rank + suit)));
  let attempts = [{ left: hand, gaps: 0, room: 0, short: 0 }];
  for (const kind of meldsOf(contract).reverse()) {
    const size = MELD_SIZE[kind];
    const next = new Map();
    for (const attempt of attempts) {
      for (const wanted of kind === "trio" ? sets : runs) {
        const left = [...attempt.left];
        let empty = size;
        for (const card of wanted) if (empty && takeOut(left, card)) empty -= 1;
        const gaps = attempt.gaps + empty;
        const room = attempt.room + Math.min(empty, mostWilds(size, rules));
        const short = gaps - Math.min(room, left.filter((card) => isWild(card, rules)).length);
        next.set(`${left}/${room}`, { left, gaps, room, short });
      }
    }
    attempts = [...next.values()].sort((a, b) => a.short - b.short || a.gaps - b.gaps).slice(0, BEAM);
  }
  return attempts[0].short;
}

/** Why cards plainly cannot become a meld, whatever the wilds stand for. @param {MeldKind} kind @param {Card[]} cards @param {Rules} rules */
export function plainFault(kind, cards, rules) {
  const naturals = cards.filter((card) => !isWild(card, rules));
  if (kind === "trio") return new Set(naturals.map(([rank]) => rank)).size > 1 ? "ranks" : undefined;
  if (new Set(naturals.map(([, suit]) => suit)).size > 1) return "suits";
  return new Set(naturals).size < naturals.length ? "repeat" : undefined;
}

/** Each way to lay the cards low to high as one straight, wilds in the gaps. @param {Card[]} cards @param {Rules} rules */
export function straightOrders(cards, rules) {
  const natural = cards.find((card) => !isWild(card, rules)) ?? cards.find((card) => card !== JOKER);
  /** @type {Map<string, Card[]>} */
  const orders = new Map();
  for (const run of natural ? runsOf(natural[1], cards.length, rules) : []) {
    const spare = [...cards];
    const placed = run.map((card) => (takeOut(spare, card) ? card : undefined));
    if (spare.length === cards.length || !spare.every((card) => isWild(card, rules))) continue;
    const order = placed.map((card) => card ?? /** @type {Card} */ (spare.shift()));
    orders.set(order.join(), order);
  }
  return [...orders.values()];
}
