// What cards cost, in words.

import type { RuleSet } from "continental-client";
import { t } from "../text";

const NUMBER_CARDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

const faceValue = (card: string) => (NUMBER_CARDS.includes(card) ? NUMBER_CARDS.indexOf(card) + 2 : undefined);

/** @param card A field of a rule set's `points`. */
export const pointName = (card: string) => t.rules.pointNames[card] ?? String(faceValue(card));

/** The cards in the deck that cost other than their face value, with equal ones together, and then the rest. */
export function pointRows({ points, jokers_per_pack }: RuleSet) {
  const inDeck = Object.entries(points).filter(([card]) => card !== "joker" || jokers_per_pack > 0);
  const atFaceValue = inDeck.filter(([card, cost]) => cost === faceValue(card));
  const plain = atFaceValue.length > 1 ? atFaceValue : []; // One alone is by chance, as a five where all numbers cost 5.
  const groups: Map<number, string[]> = new Map();
  for (const [card, cost] of inDeck.filter((entry) => !plain.includes(entry))) {
    groups.set(cost, [...(groups.get(cost) ?? []), pointName(card)]);
  }
  const rows = [...groups].sort(([a], [b]) => b - a).map(([cost, cards]) => [cards.join(", "), String(cost)]);
  return plain.length ? [...rows, [t.rules.faceValue, t.rules.faceValuePoints]] : rows;
}
