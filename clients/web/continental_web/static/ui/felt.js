// The felt of a table in play: the seats, the piles, the player's own cards, and the result that covers them.

import { recordPath } from "../net/http.js";
import { seatAt } from "../sdk/index.js";
import { t } from "../text/index.js";
import { Actions, draw } from "./actions.js";
import { additionsOf, meldTargets } from "./additions.js";
import { Clock, classes, html, useContext, useEffect, useKeys, useRedrawAt, useState, Waiting } from "./base.js";
import { Melds, Piles, Seats } from "./board.js";
import { HandBar, Slots } from "./builder.js";
import { HandCards } from "./hand.js";
import { useGuard, usePress } from "./press.js";
import { Primer } from "./primer.js";
import { QuestionDialog } from "./question.js";
import { Result, showsResult } from "./results.js";
import { RulesDialog } from "./rules.js";
import { ShuffleCheck } from "./shuffle-check.js";
import { Status } from "./status.js";

/** @import { Play } from "../net/play.js" */
/** @import { Children } from "./base.js" */
/** @import { Question } from "./question.js" */

/** @param {{play: Play, children: Children}} props */
const AfterGame = ({ play: { table, session }, children }) => html`
  ${children}
  <div class="after-game">
    <a class="button" href="#replay=${table.id}">${t.result.replay}</a>
    <a class="button" href=${recordPath(table.id)} download="continental-${table.id}.json">${t.result.download}</a>
  </div>
  <${ShuffleCheck} table=${table.id} online=${!session.offline} />`;

/** `children` are shown with the game's result. @param {{play: Play, view: View, latest?: string, children: Children}} props */
export function Felt({ play, view, latest, children }) {
  const [question, ask] = useState(/** @type {Question | undefined} */ (undefined));
  const waiting = useContext(Waiting); // A question about the player's move need not say that it is their turn.
  const [reading, setReading] = useState(false);
  const { seat, hand, asked } = play;
  const { winners, next_deal_at } = view;
  const down = seat !== undefined && seatAt(view, seat).down;
  const targets = down && asked?.kind === "play" ? meldTargets(play, view, ask) : undefined;
  const additions = additionsOf(play);

  const handlers = usePress();
  /** @param {"stock" | "discard"} source */
  const drawFrom = (source) => handlers((began) => play.guard.allowsPress(began) && draw(play, source));

  useGuard(play);
  useRedrawAt(view.window?.closes_at, play.now);
  useKeys({ escape: () => hand.clearSelection() });
  // A question about cards that have since moved no longer makes sense.
  useEffect(() => ask(undefined), [view.hand?.join(), view.deal]);
  useEffect(() => document.querySelector(".meld.lit")?.scrollIntoView({ block: "nearest" }), [hand.selected[0]]);

  const clock = next_deal_at && html`<${Clock} deadline=${next_deal_at} now=${play.now} />`;
  return html`
    <div class="play" inert=${showsResult(view)}>
      ${seat !== undefined && !down && html`<${Primer} view=${view} onRules=${() => setReading(true)} />`}
      <${Seats} view=${view} viewer=${seat} targets=${targets} />
      <div class="centre">
        <${Piles} view=${view} drawFrom=${drawFrom} ready=${asked?.kind === "draw" && !play.guard.rest} />
        <${Status} play=${play} view=${view} latest=${latest} />
      </div>
      ${
        seat !== undefined &&
        html`
          <div class=${classes({ dock: true, active: view.turn === seat })}>
            ${down ? html`<${Melds} view=${view} seat=${seat} targets=${targets} />` : html`<${Slots} hand=${hand} view=${view} ask=${ask} />`}
            <${Actions} play=${play} view=${view} seat=${seat} ask=${ask} />
            <${HandCards} hand=${hand} rules=${view.rules} single=${down}
              fits=${(/** @type {Card} */ card) => additions.some((move) => move.card === card)} />
            <${HandBar} hand=${hand} view=${view} seat=${seat} canLayDown=${Boolean(play.layDown)} />
          </div>`
      }
    </div>
    ${
      showsResult(view) &&
      html`
        <${Result} view=${view} viewer=${seat} clock=${clock}>
          ${winners && html`<${AfterGame} play=${play}>${children}<//>`}
        <//>`
    }
    ${reading && html`<${RulesDialog} rules=${view.rules} onClose=${() => setReading(false)} />`}
    ${
      question &&
      html`
        <${Waiting.Provider} value=${asked?.kind !== "play" && waiting}>
          <${QuestionDialog} question=${question} onClose=${() => ask(undefined)} />
        <//>`
    }`;
}
