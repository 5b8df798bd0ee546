// The small buttons beside the piles: the standing pass, and a hint.

import { t } from "../text/index.js";
import { html, Icon } from "./base.js";

/** @param {{play: import("../net/play.js").Play, view: View, seat: number}} props */
export function Aids({ play, view, seat }) {
  const passing = play.passesAll;
  const aloneWithBots = !view.contest && view.seats.every((other, number) => number === seat || other?.bot);
  return html`
    <div class="aids">
      ${
        view.rules.may_i !== "off" &&
        html`
          <button type="button" role="switch" aria-checked=${passing} title=${t.mayI.passAllHelp}
            onClick=${() => play.passAll(!passing)}>
            ${passing && html`<${Icon} name="check" />`}<span class="name">${t.mayI.passAll}</span>
          </button>`
      }
      ${
        aloneWithBots &&
        html`<button type="button" class="ask" aria-disabled=${!play.asked} onClick=${() => play.askForHint()}>${t.coach.hint}</button>`
      }
    </div>`;
}
