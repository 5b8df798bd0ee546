// Labelled fields.

import { html } from "./base.js";

/** @template T @param {string} label @param {T} value @param {[T, string][]} choices @param {(value: T) => void} choose */
export const select = (label, value, choices, choose) => html`
  <label class="field">
    <span>${label}</span>
    <select onChange=${(/** @type {{currentTarget: HTMLSelectElement}} */ event) => choose(choices[event.currentTarget.selectedIndex][0])}>
      ${choices.map(([choice, text]) => html`<option selected=${choice === value}>${text}</option>`)}
    </select>
  </label>`;

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} choose */
export const checkbox = (label, checked, choose) => html`
  <label class="tick"><input type="checkbox" checked=${checked} onChange=${() => choose(!checked)} />${label}</label>`;
