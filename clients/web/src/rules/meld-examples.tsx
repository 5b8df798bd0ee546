// What melds look like, in cards, under one table's rules.

import type { Card, RuleSet } from "continental-client";
import { isWild, JOKER } from "continental-client";
import { CardRow } from "../shared/card";
import { t } from "../text";

const WILDS: Card[] = [JOKER, "AH", "2C"];

export function MeldExamples({ rules }: { rules: RuleSet }) {
  const wild = WILDS.find((card) => isWild(card, rules) && (card !== JOKER || rules.jokers_per_pack > 0));
  const examples: [string, Card[]][] = [
    [t.kinds.trio, ["7C", "7H", "7S"]],
    [t.kinds.straight, ["5D", "6D", "7D", "8D"]],
  ];
  if (wild) examples.push([t.rules.withWild, ["9S", "TS", wild, "QS"]]);
  return (
    <div class="meld-examples">
      {examples.map(([caption, cards]) => (
        <figure>
          <CardRow cards={cards} wild={(card) => card === wild} />
          <figcaption>{caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}
