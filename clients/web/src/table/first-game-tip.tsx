// What a newcomer needs to know, above the seats in this browser's first game.

import type { View } from "continental-client";
import { useState } from "preact/hooks";
import { hasFinishedAGame } from "../guide/offer";
import { IconButton } from "../shared/icons";
import { load, save } from "../shared/storage";
import { t } from "../text";

const isNewcomer = () => !load("primerDismissed") && !hasFinishedAGame();

export function FirstGameTip({ view: { contract, rules }, onRules }: { view: View; onRules: () => void }) {
  const [wanted, setWanted] = useState(isNewcomer);
  if (!wanted || !contract) return null;
  const dismiss = () => {
    save("primerDismissed", true);
    setWanted(false);
  };
  return (
    <section class="primer" aria-label={t.primer.title}>
      <div>
        <p>
          <strong>{t.primer.contract(t.contract(contract))}</strong>
          {contract.melds && ` ${t.reasons.not_a_meld}`}
          {!contract.melds && contract.trios > 0 && ` ${t.primer.trio}`}
          {!contract.melds && contract.straights > 0 && ` ${t.primer.straight}`}
        </p>
        {rules.may_i !== "off" && (
          <p>
            <strong>{t.mayI.name}</strong> {t.primer.mayI(rules.penalty_cards)}
          </p>
        )}
        <button type="button" class="link" onClick={onRules}>
          {t.room.allRules}
        </button>
      </div>
      <IconButton icon="close" label={t.primer.dismiss} onClick={dismiss} />
    </section>
  );
}
