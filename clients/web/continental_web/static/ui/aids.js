// The small buttons beside the piles: the standing pass, and a hint.

import { t } from "../text/index.js";
import { html } from "./base.js";

/** @param {{play: import("../net/play.js").Play, view: View, seat: number}} props */
export function Aids({ play, view, seat }) {
  const aloneWithBots = view.seats.every((other, number) => number === seat || other?.bot);
  return html`
    <div class="aids">
      ${
        aloneWithBots &&
        html`<button type="button" class="ask" aria-disabled=${!play.asked} onClick=${() => play.askForHint()}>${t.coach.hint}</button>`
      }
    </div>`;
}
