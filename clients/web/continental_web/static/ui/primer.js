// What a newcomer needs to know, above the seats in this browser's first game.

import { load, save, visitedTables } from "../storage.js";
import { t } from "../text/index.js";
import { html, IconButton, useState } from "./base.js";

const isNewcomer = () =>
  !load("primerDismissed") && !visitedTables().some(([, { seat, finished }]) => finished && seat !== undefined);

/** @param {{view: View, onRules: () => void}} props */
export function Primer({ view: { contract, rules }, onRules }) {
  const [wanted, setWanted] = useState(isNewcomer);
  if (!wanted || !contract) return null;
  const dismiss = () => {
    save("primerDismissed", true);
    setWanted(false);
  };
  return html`
    <section class="primer" aria-label=${t.primer.title}>
      <div>
        <p>
          <strong>${t.primer.contract(t.contract(contract))}</strong>
          ${contract.trios > 0 && ` ${t.primer.trio}`}${contract.straights > 0 && ` ${t.primer.straight}`}
        </p>
        ${rules.may_i !== "off" && html`<p><strong>May I</strong> ${t.primer.mayI(rules.penalty_cards)}</p>`}
        <button type="button" class="link" onClick=${onRules}>${t.room.allRules}</button>
      </div>
      <${IconButton} icon="close" label=${t.primer.dismiss} onClick=${dismiss} />
    </section>`;
}
