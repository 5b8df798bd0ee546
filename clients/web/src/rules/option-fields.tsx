// A field for each option of a rule set, other than its deals.

import type { Points, RuleSet } from "continental-client";
import { Checkbox, choicesOf, numbers, Select } from "../shared/fields";
import { t } from "../text";
import type { Overrides } from "./choice";
import { pointName } from "./points";

export interface Editing {
  rules: RuleSet;
  set: (changes: Overrides) => void;
}

type Labelled = keyof typeof t.options & keyof RuleSet;
type OptionOf<Value> = { [Option in Labelled]: RuleSet[Option] extends Value ? Option : never }[Labelled];
type Choices = [number | null, string][];

const MOST_POINTS = 1000;
const BONUSES = [...numbers(1, 20).map(([step]) => 5 * step), 150, 200, 250, 500];

/** A rules file can hold a number that the list lacks. */
export const including = (choices: Choices, value: number | null): Choices =>
  choices.some(([choice]) => choice === value) ? choices : [...choices, [value, String(value)]];

export function optionFields({ rules, set }: Editing) {
  const select = <Value,>(option: Labelled, choices: [Value, string][]) => (
    <Select
      label={String(t.options[option])}
      value={rules[option] as Value}
      choices={choices}
      onChange={(value) => set({ [option]: value })}
    />
  );
  return {
    number: (option: OptionOf<number | null>, choices: Choices) => select(option, including(choices, rules[option])),
    word: <Option extends OptionOf<string>>(option: Option, labels: Record<RuleSet[Option], string>) => (
      <div class="whole">{select(option, choicesOf(labels))}</div>
    ),
    flag: (option: OptionOf<boolean>) => (
      <div class="whole">
        <Checkbox label={t.options[option]} checked={rules[option]} onChange={(on) => set({ [option]: on })} />
      </div>
    ),
  };
}

export function CommonOptions(editing: Editing) {
  const { rules, set } = editing;
  const { number, word, flag } = optionFields(editing);
  const words = t.options;
  return (
    <>
      <fieldset>
        <legend>{t.mayI.name}</legend>
        <div class="fields">
          {word("may_i", words.mayI)}
          {rules.may_i !== "off" && number("penalty_cards", numbers(0, 3))}
          {rules.may_i !== "off" && number("claims_per_deal", [[null, words.noLimit], ...numbers(1, 10)])}
        </div>
      </fieldset>
      <fieldset>
        <legend>{words.wilds}</legend>
        <div class="ticks">
          {choicesOf(words.wildKinds).map(([kind, label]) => (
            <Checkbox
              label={label}
              checked={rules.wilds.includes(kind)}
              onChange={(on) =>
                set({ wilds: on ? [...rules.wilds, kind].sort() : rules.wilds.filter((other) => other !== kind) })
              }
            />
          ))}
        </div>
        {rules.wilds.length > 0 && (
          <div class="fields">
            {word("wild_cap", words.caps)}
            {word("swap_wilds", words.swaps)}
          </div>
        )}
      </fieldset>
      <fieldset>
        <legend>{words.melds}</legend>
        {flag("turn_corner")} {flag("must_lay_down")} {flag("last_deal_all_at_once")}
        {number("going_out_bonus", [[0, words.noBonus], ...BONUSES.map((n): [number, string] => [n, `−${n}`])])}
      </fieldset>
    </>
  );
}

export function OtherOptions(editing: Editing) {
  const { rules } = editing;
  const { number, word, flag } = optionFields(editing);
  const words = t.options;
  const claiming = rules.may_i !== "off";
  return (
    <div class="fields">
      {number("packs", numbers(1, 4))}
      {rules.wilds.includes("jokers") && number("jokers_per_pack", numbers(0, 4))}
      {word("stock", words.stocks)}
      {word("lay_off", words.layOffs)}
      {word("last_card", words.lastCards)}
      {claiming && <div class="whole">{number("claims_per_game", [[null, words.noLimit], ...numbers(1, 50)])}</div>}
      <div class="whole">
        {flag("extra_cards")}
        {rules.wilds.length > 0 && flag("cap_lay_offs")}
        {flag("take_when_down")}
        {claiming && rules.take_when_down && flag("claim_when_down")}
        {claiming && flag("discarder_may_claim")}
      </div>
    </div>
  );
}

export function PointFields({ rules, set }: Editing) {
  const enter = (card: string, { value }: HTMLInputElement) => {
    const cost = Number(value.trim() || Number.NaN);
    if (Number.isInteger(cost) && cost >= 0 && cost <= MOST_POINTS) set({ points: { ...rules.points, [card]: cost } });
  };
  return (
    <>
      <p class="quiet">{t.editor.points(MOST_POINTS)}</p>
      <div class="fields points">
        {(Object.entries(rules.points) as [keyof Points, number][]).map(([card, cost]) => (
          <label class="field" key={card}>
            <span>{pointName(card)}</span>
            <input
              type="number"
              inputMode="numeric"
              min={0}
              max={MOST_POINTS}
              defaultValue={String(cost)}
              ref={(field) => void (field && field !== document.activeElement && Object.assign(field, { value: cost }))}
              onInput={({ currentTarget }) => enter(card, currentTarget)}
              onBlur={({ currentTarget }) => Object.assign(currentTarget, { value: cost })}
            />
          </label>
        ))}
      </div>
    </>
  );
}
