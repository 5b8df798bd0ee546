// The order in which cards are shown.

import type { Card, RuleSet } from "continental-client";
import { isWild, JOKER } from "continental-client";

/** Compares cards for sorting: wilds last, and suits in alternating colours. */
export function cardOrder(first: "rank" | "suit", rules: RuleSet) {
  const key = (card: Card) => {
    if (card === JOKER) return 2000;
    const [rank, suit] = ["23456789TJQKA".indexOf(card[0]), "CDSH".indexOf(card[1])];
    return (isWild(card, rules) ? 1000 : 0) + (first === "rank" ? rank * 4 + suit : suit * 13 + rank);
  };
  return (a: Card, b: Card) => key(a) - key(b);
}
