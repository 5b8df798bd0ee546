// A rule set as people choose one: a preset, and the options in which theirs differs.

import type { DealPlan, Preset, RuleSet } from "continental-client";

export type Overrides = Partial<Omit<RuleSet, "preset">>;

export interface RulesChoice {
  preset: Preset;
  overrides: Overrides;
  /** Of the saved or shared rule set that this is. */
  name?: string;
  /** The player's options under the presets that they have switched away from. */
  earlier?: Partial<Record<Preset, Overrides>>;
}

export type Presets = Record<string, RuleSet>;

/** The server works these out from the other options, unless they are given. */
const DERIVED: (keyof RuleSet)[] = ["packs", "jokers_per_pack", "contracts"];

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** The `rules` of a command. */
export const optionsOf = ({ preset, overrides }: RulesChoice) => ({ preset, ...overrides });

/** The rules that the server makes of a preset and options. A test holds the two together. */
function laidOver(base: RuleSet, overrides: Overrides): RuleSet {
  const { players, wilds } = { ...base, ...overrides };
  const contracts = base.contracts.map((plan) => {
    const kept = Object.entries(plan).filter(([field]) => !(field in overrides));
    return Object.fromEntries(kept) as DealPlan;
  });
  const packs = Math.min(4, Math.max(2, Math.ceil(players / 2)));
  const jokers_per_pack = wilds.includes("jokers") ? base.jokers_per_pack : 0;
  return { ...base, packs, jokers_per_pack, contracts, ...overrides };
}

export const rulesOf = ({ preset, overrides }: RulesChoice, presets: Presets) => laidOver(presets[preset], overrides);

/** The options in which a rule set differs from another. */
export const differences = (rules: RuleSet, base: RuleSet) =>
  (Object.keys(rules) as (keyof RuleSet)[]).filter(
    (option) => option !== "preset" && !same(rules[option], base[option]),
  );

/** The fewest options that make these rules of the preset's. */
function overridesOf(rules: RuleSet, base: RuleSet): Overrides {
  const picked = (options: (keyof RuleSet)[]) => Object.fromEntries(options.map((option) => [option, rules[option]]));
  const chosen = picked(differences(rules, base).filter((option) => !DERIVED.includes(option)));
  return { ...chosen, ...picked(differences(rules, laidOver(base, chosen))) };
}

export const choiceOf = (rules: RuleSet, presets: Presets, name?: string): RulesChoice => ({
  preset: rules.preset as Preset,
  overrides: overridesOf(rules, presets[rules.preset]),
  name,
});

/** A named rule set keeps its name only if nothing changes but the number of players. */
export function withRules<Choice extends RulesChoice>(choice: Choice, changes: Overrides, presets: Presets): Choice {
  const base = presets[choice.preset];
  const wanted = { ...choice.overrides, ...changes };
  if (wanted.wilds && !wanted.wilds.includes("jokers")) wanted.jokers_per_pack = 0;
  const name = same(Object.keys(changes), ["players"]) ? choice.name : undefined;
  return { ...choice, overrides: overridesOf(laidOver(base, wanted), base), name };
}

/** The first deals of the game. Any that it lacks come from the preset. */
export function withDealCount<Choice extends RulesChoice>(choice: Choice, count: number, presets: Presets): Choice {
  const { contracts: own, ...others } = choice.overrides;
  const usual = laidOver(presets[choice.preset], others).contracts;
  const contracts = [...(own ?? []), ...usual.slice(own?.length)].slice(0, count);
  return withRules(choice, { contracts }, presets);
}

/** Other rules in place of these. Options that have no name are remembered with their preset. */
export function replaced<Choice extends RulesChoice>(choice: Choice, { preset, overrides, name }: RulesChoice): Choice {
  const earlier = choice.name ? choice.earlier : { ...choice.earlier, [choice.preset]: choice.overrides };
  return { ...choice, preset, overrides, name, earlier };
}

/** Another game for as many players: as they last set it up, or else with as few deals if those were cut short. */
export function withPreset<Choice extends RulesChoice>(choice: Choice, preset: Preset, presets: Presets): Choice {
  const { players, contracts } = rulesOf(choice, presets);
  const overrides = choice.earlier?.[preset];
  const other = withRules(replaced(choice, { preset, overrides: overrides ?? {} }), { players }, presets);
  const isCutShort = contracts.length < presets[choice.preset].contracts.length;
  return isCutShort && !overrides?.contracts ? withDealCount(other, contracts.length, presets) : other;
}
