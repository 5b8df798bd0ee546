// The short rules, as they stand at one table.

import { presetName, t } from "../text/index.js";
import { Dialog, html } from "./base.js";

/** @typedef {keyof typeof t.rules.options} Option */

/** @type {Option[]} */
const CLAIM_OPTIONS = ["penalty_cards", "claims_per_deal", "discarder_may_claim", "claim_when_down"];
/** @type {Record<string, number>} */
const FACE_VALUES = { two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10 };

/** A sentence for each of the options that has a bearing. @param {Rules} rules @param {(keyof Rules)[]} options */
export const sentencesOn = (rules, options) =>
  options.flatMap((option) =>
    option === "preset" || (rules.may_i === "off" && CLAIM_OPTIONS.includes(option))
      ? []
      : (t.rules.options[option]?.(rules) ?? []),
  );

/** The cards that cost other than their face value, with equal ones together. @param {Rules} rules */
function pointRows({ points }) {
  /** @type {Map<number, string[]>} */
  const groups = new Map();
  for (const [card, cost] of Object.entries(points)) {
    if (cost === FACE_VALUES[card]) continue;
    groups.set(cost, [...(groups.get(cost) ?? []), t.rules.pointNames[card] ?? String(FACE_VALUES[card])]);
  }
  const rows = [...groups].sort(([a], [b]) => b - a).map(([cost, cards]) => [cards.join(", "), String(cost)]);
  const plain = Object.entries(points).some(([card, cost]) => cost === FACE_VALUES[card]);
  return plain ? [...rows, [t.rules.faceValue, t.rules.faceValuePoints]] : rows;
}

/** @param {string[][]} rows */
const pairs = (rows) =>
  html`<dl class="pairs">${rows.map(([term, value]) => html`<div><dt>${term}</dt><dd>${value}</dd></div>`)}</dl>`;

/** @param {{rules: Rules}} props */
export const Contracts = ({ rules }) =>
  pairs(
    rules.contracts.map((plan, index) => [
      `${t.result.deal} ${index + 1}`,
      t.contract(plan) + (plan.hand_size ? ` · ${t.cards.count(plan.hand_size)}` : ""),
    ]),
  );

/** @param {{rules: Rules, onClose: () => void}} props */
export function RulesDialog({ rules, onClose }) {
  const { headings, general, keys } = t.rules;
  /** @param {Option[]} options */
  const on = (...options) => sentencesOn(rules, options).join(" ");
  return html`
    <${Dialog} title="${t.frame.rules}: ${presetName(rules.preset)}" onClose=${onClose}>
      <div class="prose">
        <h3>${headings.aim}</h3>
        <p>${general.aim} ${on("hand_size")}</p>
        <${Contracts} rules=${rules} />
        <h3>${headings.melds}</h3>
        <p>${general.melds} ${on("turn_corner")}</p>
        <p>${rules.wilds.length ? on("wilds", "wild_cap", "swap_wilds") : on("wilds")}</p>
        <h3>${headings.turn}</h3>
        <p>${general.turn} ${general.building}</p>
        <p>${on("must_lay_down", "lay_off", "last_deal_all_at_once", "stock")}</p>
        <h3>${headings.mayI}</h3>
        <p>${on("may_i", ...CLAIM_OPTIONS)}</p>
        <h3>${headings.scoring}</h3>
        <p>${general.scoring} ${on("going_out_bonus")}</p>
        ${pairs(pointRows(rules))}
        <div class="with-keyboard">
          <h3>${headings.keys}</h3>
          ${pairs(Object.entries(keys).map(([key, use]) => [key === "Space" ? t.rules.spaceBar : key, use]))}
        </div>
      </div>
    <//>`;
}
