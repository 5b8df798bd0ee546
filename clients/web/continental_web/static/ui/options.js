// The presets and the common options of a new table.

import { DEFAULT_SETTINGS, differences } from "../game/settings.js";
import { presetName, t } from "../text/index.js";
import { Dialog, html } from "./base.js";
import { checkbox, select } from "./fields.js";

/** @param {number} first @param {number} last @returns {[number, string][]} */
const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => [first + n, String(first + n)]);

const BONUSES = [10, 20, 25, 50, 100];

/** @template {string} K @param {Record<K, string>} labels */
const choicesOf = (labels) => /** @type {[K, string][]} */ (Object.entries(labels));

/** @param {{app: import("../app.js").App, onClose: () => void}} props */
export function OptionsDialog({ app, onClose }) {
  const { settings, presets } = app;
  const words = t.options;
  const base = presets[settings.preset];
  const rules = { ...base, ...settings.overrides };
  /** @param {Partial<typeof settings>} changes */
  const set = (changes) => app.choose({ ...settings, ...changes });
  /** Only what differs from the preset is sent, so the server suits the packs to it. @param {Partial<Rules>} changes */
  const override = (changes) => {
    const wanted = { ...rules, ...changes };
    wanted.jokers_per_pack = wanted.wilds.includes("jokers") ? base.jokers_per_pack : 0;
    set({ overrides: Object.fromEntries(differences(wanted, base).map((option) => [option, wanted[option]])) });
  };
  /** @template {keyof typeof words & keyof Rules} K @param {K} option @param {[Rules[K], string][]} choices */
  const rule = (option, choices) =>
    select(String(words[option]), rules[option], choices, (value) => override({ [option]: value }));
  /** @param {"turn_corner" | "must_lay_down" | "last_deal_all_at_once"} option */
  const flag = (option) => checkbox(words[option], rules[option], (on) => override({ [option]: on }));
  /** The preset's way with its last deal does not suit an earlier one. @param {number} deals */
  const shorten = (deals) =>
    override({
      contracts: base.contracts.slice(0, deals),
      last_deal_all_at_once: base.last_deal_all_at_once && deals === base.contracts.length,
    });
  /** @type {[number, string][]} */
  const bonuses = BONUSES.map((points) => [points, `−${points}`]);
  const games = /** @type {[Preset, string][]} */ (Object.keys(presets).map((preset) => [preset, presetName(preset)]));

  return html`
    <${Dialog} title=${words.title} onClose=${onClose}>
      <div class="fields">
        <div class="whole">${select(words.preset, settings.preset, games, (preset) => set({ preset, overrides: {} }))}</div>
        ${rule("players", numbers(2, 8))}
        ${select(words.deals, rules.contracts.length, numbers(1, base.contracts.length), shorten)}
        ${select(words.pace, settings.pace, choicesOf(words.paces), (pace) => set({ pace }))}
        ${select(words.level, settings.level, choicesOf(t.levels), (level) => set({ level }))}
        <div class="whole">${checkbox(words.listed, settings.listed, (listed) => set({ listed }))}</div>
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
        <button type="button" class="button" onClick=${() => app.choose(DEFAULT_SETTINGS)}>${words.reset}</button>
        <button type="button" class="button primary" onClick=${onClose}>${words.done}</button>
      </div>
    <//>`;
}
