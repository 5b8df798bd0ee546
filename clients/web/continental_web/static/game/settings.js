// What a host chooses for a table.

/**
 * @typedef {object} Settings
 * @property {Preset} preset
 * @property {Partial<Omit<Rules, "preset">>} overrides
 * @property {keyof typeof PACES | "custom"} pace A table that a program made can have a pace of its own.
 * @property {Level} level
 */
/** @typedef {Record<string, Rules>} Presets */
/** @import { Timing } from "../sdk/index.js" */

export const PACES = {
  untimed: { window_ms: 15_000, turn_ms: 3_600_000, pause_ms: 30_000, bot_ms: 1_200 },
  relaxed: { window_ms: 10_000, turn_ms: 180_000, pause_ms: 20_000, bot_ms: 1_200 },
  normal: { window_ms: 5_000, turn_ms: 60_000, pause_ms: 12_000, bot_ms: 800 },
  quick: { window_ms: 3_000, turn_ms: 30_000, pause_ms: 6_000, bot_ms: 400 },
};

// Alone with bots, nobody is kept waiting by a player who stops to read the rules.
const SOLO_TURN_MS = 300_000;

/** @type {Settings} */
export const DEFAULT_SETTINGS = { preset: "continental", overrides: {}, pace: "normal", level: "normal" };

/** Whether turns are so long that no clock is shown. @param {Timing} timing */
export const isUntimed = ({ turn_ms }) => turn_ms >= PACES.untimed.turn_ms;

/** @param {Timing} timing @returns {Settings["pace"]} */
export const paceOf = ({ window_ms, turn_ms }) =>
  /** @type {(keyof typeof PACES)[]} */ (Object.keys(PACES)).find(
    (pace) => PACES[pace].window_ms === window_ms && PACES[pace].turn_ms === turn_ms,
  ) ?? "custom";

/** The fields of `create_table` or `change_table`. @param {Settings} settings @param {boolean} [solo] */
export function tableOptions({ preset, overrides, pace }, solo) {
  const timing = pace === "custom" ? undefined : { ...PACES[pace] };
  if (timing && solo) timing.turn_ms = Math.max(timing.turn_ms, SOLO_TURN_MS);
  return { rules: { preset, ...overrides }, timing };
}

/** @param {Settings} settings @param {Presets} presets @returns {Rules} */
export const rulesOf = ({ preset, overrides }, presets) => ({ ...presets[preset], ...overrides });

/** The options in which a rule set differs from another. @param {Rules} rules @param {Rules} base */
export const differences = (rules, base) =>
  /** @type {(keyof Rules)[]} */ (Object.keys(rules)).filter(
    (option) => option !== "preset" && JSON.stringify(rules[option]) !== JSON.stringify(base[option]),
  );

/** Only what differs from the preset is kept, and never the packs, which the server suits to the rest. @param {Rules} rules @param {Rules} base */
export const overridesOf = (rules, base) =>
  Object.fromEntries(
    differences(rules, base)
      .filter((option) => option !== "packs")
      .map((option) => [option, rules[option]]),
  );

/** @param {Settings} settings @param {Partial<Rules>} changes @param {Presets} presets @returns {Settings} */
export function withRules(settings, changes, presets) {
  const base = presets[settings.preset];
  const wanted = { ...rulesOf(settings, presets), ...changes };
  if (changes.wilds) wanted.jokers_per_pack = changes.wilds.includes("jokers") ? base.jokers_per_pack : 0;
  return { ...settings, overrides: overridesOf(wanted, base) };
}

/** Another game for the same company: as many players, and as few deals if they were cut short. @param {Settings} settings @param {Preset} preset @param {Presets} presets */
export function withPreset(settings, preset, presets) {
  const { players } = rulesOf(settings, presets);
  const contracts = presets[preset].contracts.slice(0, settings.overrides.contracts?.length);
  return withRules({ ...settings, preset, overrides: {} }, { players, contracts }, presets);
}
