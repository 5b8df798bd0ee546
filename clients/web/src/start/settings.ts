// What a host chooses for a table.

import type { Level, Preset, RuleSet, Timing } from "continental-client";

export interface Settings {
  preset: Preset;
  overrides: Partial<Omit<RuleSet, "preset">>;
  /** A table that a program made can have a pace of its own. */
  pace: keyof typeof PACES | "custom";
  level: Level;
  /** What was chosen under the other presets, for when the player goes back to one. */
  otherOverrides?: Partial<Record<Preset, Settings["overrides"]>>;
}

export type Presets = Record<string, RuleSet>;

export const PACES = {
  untimed: { window_ms: 15_000, turn_ms: 3_600_000, pause_ms: 30_000, bot_ms: 1_200 },
  relaxed: { window_ms: 10_000, turn_ms: 180_000, pause_ms: 20_000, bot_ms: 1_200 },
  normal: { window_ms: 5_000, turn_ms: 60_000, pause_ms: 12_000, bot_ms: 800 },
  quick: { window_ms: 3_000, turn_ms: 30_000, pause_ms: 6_000, bot_ms: 400 },
};

// Alone with bots, nobody is kept waiting by a player who stops to read the rules.
const SOLO_TURN_MS = 300_000;

export const DEFAULT_SETTINGS: Settings = { preset: "continental", overrides: {}, pace: "normal", level: "normal" };

/** Whether turns are so long that no clock is shown. */
export const isUntimed = ({ turn_ms }: Timing) => turn_ms >= PACES.untimed.turn_ms;

export const paceOf = ({ window_ms, turn_ms }: Timing): Settings["pace"] =>
  (Object.keys(PACES) as (keyof typeof PACES)[]).find(
    (pace) => PACES[pace].window_ms === window_ms && PACES[pace].turn_ms === turn_ms,
  ) ?? "custom";

/** The fields of `create_table` or `change_table`. */
export function tableOptions({ preset, overrides, pace }: Settings, solo?: boolean) {
  const timing = pace === "custom" ? undefined : { ...PACES[pace] };
  if (timing && solo) timing.turn_ms = Math.max(timing.turn_ms, SOLO_TURN_MS);
  return { rules: { preset, ...overrides }, timing };
}

export const rulesOf = ({ preset, overrides }: Settings, presets: Presets): RuleSet => ({
  ...presets[preset],
  ...overrides,
});

/** The options in which a rule set differs from another. */
export const differences = (rules: RuleSet, base: RuleSet) =>
  (Object.keys(rules) as (keyof RuleSet)[]).filter(
    (option) => option !== "preset" && JSON.stringify(rules[option]) !== JSON.stringify(base[option]),
  );

/** Only what differs from the preset is kept, and never the packs, which the server suits to the rest. */
export const overridesOf = (rules: RuleSet, base: RuleSet) =>
  Object.fromEntries(
    differences(rules, base)
      .filter((option) => option !== "packs")
      .map((option) => [option, rules[option]]),
  );

export function withRules(settings: Settings, changes: Partial<RuleSet>, presets: Presets): Settings {
  const base = presets[settings.preset];
  const wanted = { ...rulesOf(settings, presets), ...changes };
  if (changes.wilds) wanted.jokers_per_pack = changes.wilds.includes("jokers") ? base.jokers_per_pack : 0;
  return { ...settings, overrides: overridesOf(wanted, base) };
}

/** Another game for the same company: as many players, and as few deals if they were cut short. */
export function withPreset(settings: Settings, preset: Preset, presets: Presets) {
  const { players } = rulesOf(settings, presets);
  const contracts = presets[preset].contracts.slice(0, settings.overrides.contracts?.length);
  const otherOverrides = { ...settings.otherOverrides, [settings.preset]: settings.overrides };
  const overrides = otherOverrides[preset] ?? {};
  return withRules({ ...settings, preset, overrides, otherOverrides }, { contracts, ...overrides, players }, presets);
}
