// The short rules, as they stand at one table.

import type { RuleSet } from "continental-client";
import { allAtOnce } from "continental-client";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { presets } from "../shared/presets";
import { presetName, t, useWordsOf } from "../text";
import { MeldExamples } from "./meld-examples";
import { pointRows } from "./points";

type Option = keyof typeof t.rules.options;

const CLAIM_OPTIONS: Option[] = [
  "penalty_cards",
  "claims_per_deal",
  "claims_per_game",
  "discarder_may_claim",
  "claim_when_down",
];
const WILD_OPTIONS: Option[] = ["wild_cap", "cap_lay_offs", "swap_wilds"];

function hasBearing(option: Option, rules: RuleSet) {
  if (CLAIM_OPTIONS.includes(option) && rules.may_i === "off") return false;
  if (WILD_OPTIONS.includes(option)) return rules.wilds.length > 0;
  if (option === "hand_size") return rules.contracts.some((plan) => !plan.hand_size);
  if (option === "claim_when_down") return rules.take_when_down;
  if (option !== "claims_per_deal" || rules.claims_per_deal) return true;
  return !rules.claims_per_game && rules.contracts.every((plan) => plan.claims_per_deal === undefined);
}

/** A sentence for each of the options that has a bearing. */
export function sentencesOn(given: RuleSet, options: (keyof RuleSet)[]) {
  const rules = { ...presets.continental, ...given }; // A record leaves out the newer options that are at their default.
  const wilds = rules.wilds.filter((kind) => kind !== "jokers" || rules.jokers_per_pack > 0);
  const inPlay = { ...rules, wilds };
  return options.flatMap(
    (option) => (option !== "preset" && hasBearing(option, inPlay) && t.rules.options[option](inPlay)) || [],
  );
}

/** What one deal, from 1, has to itself beside its contract. */
export function ownRulesOf(rules: RuleSet, deal: number) {
  const { hand_size, claims_per_deal } = rules.contracts[deal - 1];
  return [
    hand_size ? t.cards.count(hand_size) : "",
    claims_per_deal === undefined || rules.may_i === "off" ? "" : t.rules.claimsInDeal(claims_per_deal),
    allAtOnce({ rules, deal }) ? t.rules.allAtOnce : "",
  ].filter(Boolean);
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
      [t.contract(plan), ...ownRulesOf(rules, index + 1)].join(" · "),
    ]),
  );

export const PointTable = ({ rules }: { rules: RuleSet }) => pairs(pointRows(rules));

export function RulesSheet({ rules }: { rules: RuleSet }) {
  const { headings, general } = t.rules;
  const on = (...options: Option[]) => sentencesOn(rules, options).join(" ");
  const { contracts } = rules;
  return (
    <div class="prose">
      <h3>{headings.aim}</h3>
      <p>
        {general.aim} {on("packs", "jokers_per_pack", "hand_size")}
      </p>
      <Contracts rules={rules} />
      {contracts.some((_, index) => allAtOnce({ rules, deal: index + 1 })) && <p>{general.allAtOnce}</p>}
      <h3>{headings.melds}</h3>
      <p>
        {general.melds} {contracts.some((plan) => plan.melds) && general.sizes} {on("turn_corner")}
      </p>
      <MeldExamples rules={rules} />
      <p>{on("wilds", ...WILD_OPTIONS)}</p>
      <h3>{headings.turn}</h3>
      <p>
        {general.turn} {general.building}
      </p>
      <p>{on("must_lay_down", "extra_cards", "lay_off", "take_when_down", "last_card", "stock")}</p>
      <h3>{headings.mayI}</h3>
      <p>{on("may_i", ...CLAIM_OPTIONS)}</p>
      <h3>{headings.scoring}</h3>
      <p>
        {general.scoring} {on("going_out_bonus")}
      </p>
      <PointTable rules={rules} />
    </div>
  );
}

export function RulesDialog({
  rules,
  onClose,
  children,
}: {
  rules: RuleSet;
  onClose: () => void;
  children?: ComponentChildren;
}) {
  useWordsOf(rules.preset);
  const { headings, keys, spaceBar } = t.rules;
  return (
    <Dialog title={`${t.frame.rules}: ${presetName(rules.preset)}`} onClose={onClose}>
      {children}
      <RulesSheet rules={rules} />
      <div class="prose">
        <div class="with-keyboard">
          <h3>{headings.keys}</h3>
          {pairs(Object.entries(keys).map(([key, use]) => [key === "Space" ? spaceBar : key, use]))}
        </div>
      </div>
    </Dialog>
  );
}

/** A link that opens the sheet. */
export function RulesLink({ rules }: { rules: RuleSet }) {
  const [reading, setReading] = useState(false);
  return (
    <>
      <button type="button" class="link" onClick={() => setReading(true)}>
        {t.room.allRules}
      </button>
      {reading && <RulesDialog rules={rules} onClose={() => setReading(false)} />}
    </>
  );
}
