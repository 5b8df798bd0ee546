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
  const groups: Map<number, string[]> = new Map();
  for (const [card, cost] of inDeck) {
    if (cost !== faceValue(card)) groups.set(cost, [...(groups.get(cost) ?? []), pointName(card)]);
  }
  const rows = [...groups].sort(([a], [b]) => b - a).map(([cost, cards]) => [cards.join(", "), String(cost)]);
  const plain = inDeck.some(([card, cost]) => cost === faceValue(card));
  return plain ? [...rows, [t.rules.faceValue, t.rules.faceValuePoints]] : rows;
}
