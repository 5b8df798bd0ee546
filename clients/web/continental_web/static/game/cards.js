// The order in which cards are shown.

import { isWild, JOKER } from "../sdk/index.js";

/**
 * Compares cards for sorting: wilds last, and suits in alternating colours.
 * @param {"rank" | "suit"} first @param {Rules} rules
 */
export function cardOrder(first, rules) {
  /** @param {Card} card */
  const key = (card) => {
    if (card === JOKER) return 2000;
    const [rank, suit] = ["23456789TJQKA".indexOf(card[0]), "CDSH".indexOf(card[1])];
    return (isWild(card, rules) ? 1000 : 0) + (first === "rank" ? rank * 4 + suit : suit * 13 + rank);
  };
  return (/** @type {Card} */ a, /** @type {Card} */ b) => key(a) - key(b);
}
