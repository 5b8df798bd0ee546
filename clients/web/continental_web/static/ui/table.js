// A table in play.

import { recordPath } from "../net/http.js";
import { seatAt } from "../sdk/index.js";
import { t } from "../text/index.js";
import { Actions, draw, offeredLayDown } from "./actions.js";
import { additionsOf, meldTargets } from "./additions.js";
import { Clock, classes, Dialog, html, useEffect, useKeys, useRedrawAt, useState } from "./base.js";
import { Melds, Piles, Seats } from "./board.js";
import { HandBar, Slots } from "./builder.js";
import { Frame, toldLines } from "./frame.js";
import { HandCards } from "./hand.js";
import { Primer } from "./primer.js";
import { Result, showsResult } from "./results.js";
import { RulesDialog } from "./rules.js";
import { ShuffleCheck } from "./shuffle-check.js";
import { Status } from "./status.js";

/**
 * @typedef {import("../net/session.js").Session} Session
 * @typedef {{label?: string, picture?: import("./base.js").Children, choose: () => void}} Choice
 * @typedef {{title: string, text?: string, answers: Choice[]}} Question
 */

/** @param {{question: Question, onClose: () => void}} props */
function QuestionDialog({ question: { title, text, answers }, onClose }) {
  /** @param {Choice} answer */
  const pick = ({ choose }) => {
    onClose();
    choose();
  };
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      ${text && html`<p>${text}</p>`}
      <div class="answers">
        ${answers.map(
          (answer, place) => html`
            <button type="button" class="button" autofocus=${place === 0} onClick=${() => pick(answer)}>
              ${answer.picture}${answer.label}
            </button>`,
        )}
      </div>
    <//>`;
}

/** @param {{app: import("../app.js").App, session: Session, problem?: string}} props */
const AfterGame = ({ app, session, problem }) => html`
  <div class="after-game">
    ${
      session.seat !== undefined &&
      html`<button type="button" class="button primary large" onClick=${() => app.rematch(session)}>${t.result.rematch}</button>`
    }
    <a class="button" href="#replay=${session.id}">${t.result.replay}</a>
    <a class="button" href=${recordPath(session.id)} download="continental-${session.id}.json">${t.result.download}</a>
  </div>
  <p class="problem" role="alert">${problem}</p>
  <${ShuffleCheck} table=${session.id} online=${app.connection.status === "online"} />`;

/** @param {{app: import("../app.js").App, session: Session, view: View, problem?: string}} props */
export function Table({ app, session, view, problem }) {
  const [question, ask] = useState(/** @type {Question | undefined} */ (undefined));
  const [reading, setReading] = useState(false);
  const { seat, hand, asked } = session;
  const { winners, next_deal_at } = view;
  const down = seat !== undefined && seatAt(view, seat).down;
  const targets = down && asked?.kind === "play" ? meldTargets(session, view, ask) : undefined;
  const lines = toldLines(session.log, view, seat);
  const additions = additionsOf(session);

  useRedrawAt(view.window?.closes_at, session.now);
  useKeys({ escape: () => hand.clearSelection() });
  // A question about cards that have since moved no longer makes sense.
  useEffect(() => ask(undefined), [view.hand?.length, view.deal]);
  useEffect(() => document.querySelector(".meld.lit")?.scrollIntoView({ block: "nearest" }), [hand.selected[0]]);

  const goHome = () => location.assign("#");
  const leave = () =>
    seat === undefined || winners
      ? goHome()
      : ask({
          title: t.table.leave,
          text: t.table.leaveWarning,
          answers: [
            { label: t.cancel, choose: () => {} },
            { label: t.table.leave, choose: goHome },
          ],
        });
  const label = seat === undefined ? t.table.watching : view.practice ? t.table.practice : undefined;
  const clock = next_deal_at && html`<${Clock} deadline=${next_deal_at} now=${session.now} />`;

  return html`
    <${Frame} view=${view} lines=${lines} label=${label} offline=${session.offline} onLeave=${leave}>
      <div class="play" inert=${showsResult(view)}>
        ${seat !== undefined && html`<${Primer} view=${view} onRules=${() => setReading(true)} />`}
        <${Seats} view=${view} viewer=${seat} targets=${targets} />
        <div class="centre">
          <${Piles} view=${view} onDraw=${asked?.kind === "draw" && draw.bind(null, session)} />
          <${Status} session=${session} view=${view} latest=${lines.at(-1)?.text} />
        </div>
        ${
          seat !== undefined &&
          html`
            <div class=${classes({ dock: true, active: view.turn === seat })}>
              ${down ? html`<${Melds} view=${view} seat=${seat} targets=${targets} />` : html`<${Slots} hand=${hand} view=${view} ask=${ask} />`}
              <${Actions} session=${session} view=${view} seat=${seat} ask=${ask} />
              <${HandCards} hand=${hand} rules=${view.rules} single=${down}
                fits=${(/** @type {Card} */ card) => additions.some((move) => move.card === card)} />
              <${HandBar} hand=${hand} view=${view} seat=${seat} canLayDown=${Boolean(offeredLayDown(asked))} />
            </div>`
        }
      </div>
      ${
        showsResult(view) &&
        html`
          <${Result} view=${view} viewer=${seat} clock=${clock}>
            ${winners && html`<${AfterGame} app=${app} session=${session} problem=${problem} />`}
          <//>`
      }
    <//>
    ${reading && html`<${RulesDialog} rules=${view.rules} onClose=${() => setReading(false)} />`}
    ${question && html`<${QuestionDialog} question=${question} onClose=${() => ask(undefined)} />`}`;
}
