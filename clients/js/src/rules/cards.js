// Cards, and what a table's rules make of them. A card is its two-letter name: "TH" is the ten of hearts.

/** @import { Card, RuleSet } from "../../types/protocol.js" */

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const JOKER = "JK";
/** The fewest cards in a meld of each kind, unless a contract says otherwise. */
export const MELD_SIZE = { trio: 3, straight: 4 };

/** The cards of each kind in a rule set's `wilds`. @type {Record<string, string[] | undefined>} */
export const WILD_CARDS = { jokers: [JOKER], red_aces: ["AD", "AH"], twos: SUITS.map((suit) => `2${suit}`) };
const POINT_NAMES = /** @type {const} */ ([
  ...["two", "three", "four", "five", "six", "seven"],
  ...["eight", "nine", "ten", "jack", "queen", "king"],
]);

/** @param {string} rank @param {string} suit */
export const cardOf = (rank, suit) => /** @type {Card} */ (rank + suit);

/** A joker has no rank, though its name begins like a jack's. @param {Card} card @param {string} rank */
export const hasRank = (card, rank) => card[0] === rank && card !== JOKER;

/** The rank so many places above another, round the corner. @param {string} rank @param {number} places */
export const rankAbove = (rank, places) => RANKS.at((RANKS.indexOf(rank) + places) % RANKS.length) ?? rank;

/** @param {Card} card @param {RuleSet} rules */
export const isWild = (card, rules) => rules.wilds.some((kind) => WILD_CARDS[kind]?.includes(card));

/** How many wilds a meld of `size` cards may hold. @param {number} size @param {RuleSet} rules */
export function mostWilds(size, rules) {
  const caps = { half: Math.floor(size / 2), fewer: Math.floor((size - 1) / 2), one: 1, any: size - 1 };
  return caps[rules.wild_cap] ?? caps.any;
}

/** What the cards cost if they are left in hand. @param {readonly Card[]} cards @param {RuleSet} rules */
export function handPoints(cards, { points }) {
  /** @param {Card} card */
  const cost = (card) => {
    if (card === JOKER) return points.joker;
    if (card[0] === "A") return "DH".includes(card[1]) ? points.red_ace : points.black_ace;
    return points[POINT_NAMES[RANKS.indexOf(card[0]) - 1]];
  };
  return cards.reduce((sum, card) => sum + cost(card), 0);
}

/**
 * An unshuffled deck: pack after pack, each from AC to KS and then its jokers.
 * @param {Pick<RuleSet, "packs" | "jokers_per_pack">} rules
 * @returns {Card[]}
 */
export function newDeck({ packs, jokers_per_pack }) {
  const plain = SUITS.flatMap((suit) => RANKS.map((rank) => cardOf(rank, suit)));
  return Array.from({ length: packs }, () => [...plain, ...Array(jokers_per_pack).fill(JOKER)]).flat();
}

/** Takes one copy of a card out of a list, and says whether there was one. @param {Card[]} cards @param {Card} card */
export function takeOut(cards, card) {
  const place = cards.indexOf(card);
  if (place >= 0) cards.splice(place, 1);
  return place >= 0;
}

/** How often each item occurs. @template T @param {Iterable<T>} items @returns {Map<T, number>} */
export function countOf(items) {
  const counts = new Map();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}
