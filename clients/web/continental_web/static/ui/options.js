// The presets and the common options of a table.

import { DEFAULT_SETTINGS, rulesOf, withPreset, withRules } from "../game/settings.js";
import { presetName, t } from "../text/index.js";
import { Dialog, html } from "./base.js";
import { checkbox, select } from "./fields.js";

/** @param {number} first @param {number} last @returns {[number, string][]} */
export const numbers = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, n) => [first + n, String(first + n)]);

const BONUSES = [10, 20, 25, 50, 100];

/** @template {string} K @param {Record<K, string>} labels */
const choicesOf = (labels) => /** @type {[K, string][]} */ (Object.entries(labels));

/** @typedef {import("../game/settings.js").Settings} Settings */

/**
 * With `onDone`, the settings are a draft, which `onClose` drops.
 * @param {{settings: Settings, presets: Record<string, Rules>, problem?: string, onChange: (settings: Settings) => void, onDone?: () => void, onClose: () => void}} props
 */
export function OptionsDialog({ settings, presets, problem, onChange, onClose, onDone = onClose }) {
  const words = t.options;
  const base = presets[settings.preset];
  const rules = rulesOf(settings, presets);
  /** @param {Partial<Settings>} changes */
  const set = (changes) => onChange({ ...settings, ...changes });
  /** @param {Partial<Rules>} changes */
  const override = (changes) => onChange(withRules(settings, changes, presets));
  /** @template {keyof typeof words & keyof Rules} K @param {K} option @param {[Rules[K], string][]} choices */
  const rule = (option, choices) =>
    select(String(words[option]), rules[option], choices, (value) => override({ [option]: value }));
  /** @param {"turn_corner" | "must_lay_down" | "last_deal_all_at_once"} option */
  const flag = (option) => checkbox(words[option], rules[option], (on) => override({ [option]: on }));
  /** @param {number} deals */
  const shorten = (deals) => override({ contracts: base.contracts.slice(0, deals) });
  const isCutShort = rules.contracts.length < base.contracts.length;
  const paces = choicesOf(words.paces).filter(([pace]) => pace !== "custom" || pace === settings.pace);
  /** @type {[number, string][]} */
  const bonuses = BONUSES.map((points) => [points, `−${points}`]);
  const games = /** @type {[Preset, string][]} */ (Object.keys(presets).map((preset) => [preset, presetName(preset)]));

  return html`
    <${Dialog} title=${words.title} onClose=${onClose}>
      <div class="fields">
        <div class="whole">${select(words.preset, settings.preset, games, (preset) => onChange(withPreset(settings, preset, presets)))}</div>
        ${rule("players", numbers(2, 8))}
        ${select(words.deals, rules.contracts.length, numbers(1, base.contracts.length), shorten)}
        ${select(words.pace, settings.pace, paces, (pace) => set({ pace }))}
        ${select(words.level, settings.level, choicesOf(t.levels), (level) => set({ level }))}
        ${isCutShort && rules.last_deal_all_at_once && html`<p class="whole aside">${words.allAtOnceIn(rules.contracts.length)}</p>`}
      </div>
      <fieldset>
        <legend>May I</legend>
        <div class="fields">
          <div class="whole">${rule("may_i", choicesOf(words.mayI))}</div>
          ${rules.may_i !== "off" && rule("penalty_cards", numbers(0, 3))}
          ${rules.may_i !== "off" && rule("claims_per_deal", [[null, words.noLimit], ...numbers(1, 5)])}
        </div>
      </fieldset>
      <fieldset>
        <legend>${words.wilds}</legend>
        <div class="ticks">
          ${choicesOf(words.wildKinds).map(([kind, label]) =>
            checkbox(label, rules.wilds.includes(kind), (on) =>
              override({ wilds: on ? [...rules.wilds, kind].sort() : rules.wilds.filter((other) => other !== kind) }),
            ),
          )}
        </div>
        ${rule("swap_wilds", choicesOf(words.swaps))}
      </fieldset>
      <fieldset>
        <legend>${words.melds}</legend>
        ${flag("turn_corner")} ${flag("must_lay_down")} ${flag("last_deal_all_at_once")}
        ${rule("going_out_bonus", [[0, words.noBonus], ...bonuses])}
      </fieldset>
      <div class="dialog-buttons">
        <p class="problem" role="alert">${problem}</p>
        <button type="button" class="button" onClick=${() => onChange(DEFAULT_SETTINGS)}>${words.reset}</button>
        <button type="button" class="button primary" onClick=${onDone}>${words.done}</button>
      </div>
    <//>`;
}
