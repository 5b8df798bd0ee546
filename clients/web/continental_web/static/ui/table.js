// A table in play: the felt in its frame, and the ways to leave it.

import { t } from "../text/index.js";
import { Attention } from "./attention.js";
import { html, useState } from "./base.js";
import { Felt } from "./felt.js";
import { Frame } from "./frame.js";
import { toldLines } from "./log.js";
import { QuestionDialog } from "./question.js";

/** @param {{app: import("../app.js").App, session: import("../net/session.js").Session, view: View, problem?: string}} props */
export function Table({ app, session, view, problem }) {
  const [question, ask] = useState(/** @type {import("./question.js").Question | undefined} */ (undefined));
  const { seat, play } = session;
  const lines = toldLines(play.log, view, seat);

  const goHome = () => location.assign("#");
  const leave = () =>
    seat === undefined || view.winners
      ? goHome()
      : ask({
          title: t.frame.leave,
          text: t.frame.leaveWarning,
          answers: [
            { label: t.cancel, choose: () => {} },
            { label: t.frame.leave, choose: goHome },
          ],
        });
  const label = seat === undefined ? t.frame.watching : view.practice ? t.frame.practice : undefined;

  return html`
    <${Attention} play=${play} view=${view}>
      <${Frame} view=${view} lines=${lines} label=${label} offline=${session.offline} onLeave=${leave}>
        <${Felt} play=${play} view=${view} latest=${lines.at(-1)?.text}>
          ${
            seat !== undefined &&
            html`<button type="button" class="button primary large" onClick=${() => app.rematch(session)}>${t.frame.rematch}</button>`
          }
          <p class="problem" role="alert">${problem}</p>
        <//>
      <//>
      ${question && html`<${QuestionDialog} question=${question} onClose=${() => ask(undefined)} />`}
    <//>`;
}
