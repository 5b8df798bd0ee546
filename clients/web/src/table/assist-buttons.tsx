// The small buttons beside the piles: the standing pass, and a hint.

import type { View } from "continental-client";
import { Icon } from "../shared/icons";
import { t } from "../text";
import type { Play } from "./play";

export function AssistButtons({ play, view, seat }: { play: Play; view: View; seat: number }) {
  const passing = play.passesAll;
  const aloneWithBots = view.seats.every((other, number) => number === seat || other?.bot);
  const hasHints = !view.contest && (aloneWithBots || view.seats[seat]?.hints);
  return (
    <div class="aids">
      {view.rules.may_i !== "off" && (
        <button
          type="button"
          role="switch"
          aria-checked={passing}
          title={t.mayI.passAllHelp}
          onClick={() => play.passAll(!passing)}
        >
          {passing && <Icon name="check" />}
          <span class="name">{t.mayI.passAll}</span>
        </button>
      )}
      {hasHints && (
        <button type="button" class="ask" aria-disabled={!play.asked} onClick={() => play.askForHint()}>
          {t.coach.hint}
        </button>
      )}
    </div>
  );
}
