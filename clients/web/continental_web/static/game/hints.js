// Aids to the eye. What is legal is for the server to say.

import { isWild } from "../sdk/index.js";

/** Why cards plainly cannot become a meld, whatever the wilds stand for. @param {MeldKind} kind @param {Card[]} cards @param {Rules} rules */
export function plainFault(kind, cards, rules) {
  const naturals = cards.filter((card) => !isWild(card, rules));
  if (kind === "trio") return new Set(naturals.map(([rank]) => rank)).size > 1 ? "ranks" : undefined;
  if (new Set(naturals.map(([, suit]) => suit)).size > 1) return "suits";
  return new Set(naturals).size < naturals.length ? "repeat" : undefined;
}
