// The presets and the common options of a table.

import type { Preset, RuleSet } from "continental-client";
import { Dialog } from "../shared/dialog";
import { Checkbox, numbers, Select } from "../shared/fields";
import { presets } from "../shared/presets";
import { presetName, t } from "../text";
import type { Settings } from "./settings";
import { DEFAULT_SETTINGS, rulesOf, withPreset, withRules } from "./settings";

const BONUSES = [10, 20, 25, 50, 100];

const choicesOf = <K extends string>(labels: Record<K, string>) => Object.entries(labels) as [K, string][];

/** With `onDone`, the settings are a draft, which `onClose` drops. */
export function OptionsDialog({
  settings,
  problem,
  onChange,
  onClose,
  onDone = onClose,
}: {
  settings: Settings;

  problem?: string;
  onChange: (settings: Settings) => void;
  onDone?: () => void;
  onClose: () => void;
}) {
  const words = t.options;
  const base = presets[settings.preset];
  const rules = rulesOf(settings, presets);
  const set = (changes: Partial<Settings>) => onChange({ ...settings, ...changes });
  const override = (changes: Partial<RuleSet>) => onChange(withRules(settings, changes, presets));
  const rule = <K extends keyof typeof words & keyof RuleSet>(option: K, choices: [RuleSet[K], string][]) => (
    <Select
      label={String(words[option])}
      value={rules[option]}
      choices={choices}
      onChange={(value) => override({ [option]: value })}
    />
  );
  const flag = (option: "turn_corner" | "must_lay_down" | "last_deal_all_at_once") => (
    <Checkbox label={words[option]} checked={rules[option]} onChange={(on) => override({ [option]: on })} />
  );
  const shorten = (deals: number) => override({ contracts: base.contracts.slice(0, deals) });
  const isCutShort = rules.contracts.length < base.contracts.length;
  const paces = choicesOf(words.paces).filter(([pace]) => pace !== "custom" || pace === settings.pace);
  const bonuses: [number, string][] = BONUSES.map((points) => [points, `−${points}`]);
  const games = Object.keys(presets).map((preset) => [preset, presetName(preset)]) as [Preset, string][];

  return (
    <Dialog title={words.title} onClose={onClose}>
      <div class="fields">
        <div class="whole">
          <Select
            label={words.preset}
            value={settings.preset}
            choices={games}
            onChange={(preset) => onChange(withPreset(settings, preset, presets))}
          />
        </div>
        {rule("players", numbers(2, 8))}
        <Select
          label={words.deals}
          value={rules.contracts.length}
          choices={numbers(1, base.contracts.length)}
          onChange={shorten}
        />
        <Select label={words.pace} value={settings.pace} choices={paces} onChange={(pace) => set({ pace })} />
        <Select
          label={words.level}
          value={settings.level}
          choices={choicesOf(t.levels)}
          onChange={(level) => set({ level })}
        />
        {isCutShort && rules.last_deal_all_at_once && (
          <p class="whole aside">{words.allAtOnceIn(rules.contracts.length)}</p>
        )}
      </div>
      <fieldset>
        <legend>May I</legend>
        <div class="fields">
          <div class="whole">{rule("may_i", choicesOf(words.mayI))}</div>
          {rules.may_i !== "off" && rule("penalty_cards", numbers(0, 3))}
          {rules.may_i !== "off" && rule("claims_per_deal", [[null, words.noLimit], ...numbers(1, 5)])}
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
                override({ wilds: on ? [...rules.wilds, kind].sort() : rules.wilds.filter((other) => other !== kind) })
              }
            />
          ))}
        </div>
        {rule("swap_wilds", choicesOf(words.swaps))}
      </fieldset>
      <fieldset>
        <legend>{words.melds}</legend>
        {flag("turn_corner")} {flag("must_lay_down")} {flag("last_deal_all_at_once")}
        {rule("going_out_bonus", [[0, words.noBonus], ...bonuses])}
      </fieldset>
      <div class="dialog-buttons">
        <p class="problem" role="alert">
          {problem}
        </p>
        <button type="button" class="button" onClick={() => onChange(DEFAULT_SETTINGS)}>
          {words.reset}
        </button>
        <button type="button" class="button primary" onClick={onDone}>
          {words.done}
        </button>
      </div>
    </Dialog>
  );
}
