// Discards that are more often a slip than a choice.

import type { Card, Prompt, View } from "continental-client";
import { distance, isWild } from "continental-client";

/** Why to ask before this card is discarded. There is no reason if the player has no other card to choose. */
export function riskOfDiscarding(card: Card, { hand = [], rules, contract }: View, { moves }: Pick<Prompt, "moves">) {
  const discards = moves.flatMap((move) => (move.type === "discard" ? move.card : []));
  if (!discards.includes(card) || discards.every((other) => other === card)) return undefined;
  if (isWild(card, rules)) return "wild";
  if (moves.some((move) => "meld" in move && move.card === card)) return "fits";
  if (!contract || !moves.some(({ type }) => type === "lay_down")) return undefined;
  return distance(hand.toSpliced(hand.indexOf(card), 1), contract, rules) > 0 ? "contract" : undefined;
}
