// What a host chooses for a new table.

/**
 * @typedef {object} Settings
 * @property {Preset} preset
 * @property {Partial<Omit<Rules, "preset">>} overrides
 * @property {keyof typeof PACES} pace
 * @property {Level} level
 * @property {boolean} listed Whether strangers can find the table.
 */

export const PACES = {
  relaxed: { window_ms: 10_000, turn_ms: 180_000, pause_ms: 20_000, bot_ms: 1_200 },
  normal: { window_ms: 5_000, turn_ms: 60_000, pause_ms: 12_000, bot_ms: 800 },
  quick: { window_ms: 3_000, turn_ms: 30_000, pause_ms: 6_000, bot_ms: 400 },
};

// Alone with bots, nobody is kept waiting by a player who stops to read the rules.
const SOLO_TURN_MS = 300_000;

/** @type {Settings} */
export const DEFAULT_SETTINGS = {
  preset: "continental",
  overrides: {},
  pace: "normal",
  level: "normal",
  listed: false,
};

/** @param {Settings} settings @param {boolean} solo */
export const tableOptions = ({ preset, overrides, pace, listed }, solo) => ({
  rules: { preset, ...overrides },
  timing: solo ? { ...PACES[pace], turn_ms: SOLO_TURN_MS } : PACES[pace],
  public: listed && !solo,
});

/** The options in which a rule set differs from another. @param {Rules} rules @param {Rules} base */
export const differences = (rules, base) =>
  /** @type {(keyof Rules)[]} */ (Object.keys(rules)).filter(
    (option) => option !== "preset" && JSON.stringify(rules[option]) !== JSON.stringify(base[option]),
  );
