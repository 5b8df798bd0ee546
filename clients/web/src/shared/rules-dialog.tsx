// The short rules, as they stand at one table.

import type { RuleSet } from "continental-client";
import { presetName, t } from "../text";
import { Dialog } from "./dialog";

export type Option = keyof typeof t.rules.options;

const CLAIM_OPTIONS: Option[] = ["penalty_cards", "claims_per_deal", "discarder_may_claim", "claim_when_down"];
const FACE_VALUES: Record<string, number> = {
  two: 2,
  three: 3,
  four: 4,
  five: 5,
  six: 6,
  seven: 7,
  eight: 8,
  nine: 9,
  ten: 10,
};

/** A sentence for each of the options that has a bearing. */
export const sentencesOn = (rules: RuleSet, options: (keyof RuleSet)[]) =>
  options.flatMap((option) =>
    option === "preset" || (rules.may_i === "off" && CLAIM_OPTIONS.includes(option))
      ? []
      : (t.rules.options[option]?.(rules) ?? []),
  );

/** The cards that cost other than their face value, with equal ones together. */
function pointRows({ points }: RuleSet) {
  const groups: Map<number, string[]> = new Map();
  for (const [card, cost] of Object.entries(points)) {
    if (cost === FACE_VALUES[card]) continue;
    groups.set(cost, [...(groups.get(cost) ?? []), t.rules.pointNames[card] ?? String(FACE_VALUES[card])]);
  }
  const rows = [...groups].sort(([a], [b]) => b - a).map(([cost, cards]) => [cards.join(", "), String(cost)]);
  const plain = Object.entries(points).some(([card, cost]) => cost === FACE_VALUES[card]);
  return plain ? [...rows, [t.rules.faceValue, t.rules.faceValuePoints]] : rows;
}

const pairs = (rows: string[][]) => (
  <dl class="pairs">
    {rows.map(([term, value]) => (
      <div>
        <dt>{term}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);

export const Contracts = ({ rules }: { rules: RuleSet }) =>
  pairs(
    rules.contracts.map((plan, index) => [
      `${t.result.deal} ${index + 1}`,
      t.contract(plan) + (plan.hand_size ? ` · ${t.cards.count(plan.hand_size)}` : ""),
    ]),
  );

export function RulesDialog({ rules, onClose }: { rules: RuleSet; onClose: () => void }) {
  const { headings, general, keys } = t.rules;
  const on = (...options: Option[]) => sentencesOn(rules, options).join(" ");
  return (
    <Dialog title={`${t.frame.rules}: ${presetName(rules.preset)}`} onClose={onClose}>
      <div class="prose">
        <h3>{headings.aim}</h3>
        <p>
          {general.aim} {on("hand_size")}
        </p>
        <Contracts rules={rules} />
        <h3>{headings.melds}</h3>
        <p>
          {general.melds} {on("turn_corner")}
        </p>
        <p>{rules.wilds.length ? on("wilds", "wild_cap", "swap_wilds") : on("wilds")}</p>
        <h3>{headings.turn}</h3>
        <p>
          {general.turn} {general.building}
        </p>
        <p>{on("must_lay_down", "lay_off", "last_deal_all_at_once", "stock")}</p>
        <h3>{headings.mayI}</h3>
        <p>{on("may_i", ...CLAIM_OPTIONS)}</p>
        <h3>{headings.scoring}</h3>
        <p>
          {general.scoring} {on("going_out_bonus")}
        </p>
        {pairs(pointRows(rules))}
        <div class="with-keyboard">
          <h3>{headings.keys}</h3>
          {pairs(Object.entries(keys).map(([key, use]) => [key === "Space" ? t.rules.spaceBar : key, use]))}
        </div>
      </div>
    </Dialog>
  );
}
