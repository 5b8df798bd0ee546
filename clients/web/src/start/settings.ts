// What a host chooses for a table.

import type { Level, Timing } from "continental-client";
import type { RulesChoice } from "../rules/choice";
import { optionsOf } from "../rules/choice";

export interface Settings extends RulesChoice {
  /** A table that a program made can have a pace of its own. */
  pace: keyof typeof PACES | "custom";
  level: Level;
}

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
export function tableOptions(settings: Settings, solo?: boolean) {
  const { pace } = settings;
  const timing = pace === "custom" ? undefined : { ...PACES[pace] };
  if (timing && solo) timing.turn_ms = Math.max(timing.turn_ms, SOLO_TURN_MS);
  return { rules: optionsOf(settings), timing };
}
