// The question before a player leaves a seat, by a button, by Back or by a link.

import { t } from "../text/index.js";
import { Dialog, html } from "./base.js";

/** @import { Parting, Session } from "../net/session.js" */

/** What leaving means here, and the ways to do it. @param {Session} session @param {View} view @returns {[string, [Parting, string][]]} */
function waysOut(session, view) {
  const words = t.leaving;
  /** @type {[Parting, string]} */
  const keep = ["keep", words.keep];
  if (view.contest) return [words.contest, [keep, ["leave", words.botPlays]]];
  if (view.status === "waiting") return [words.waiting, [keep, ["giveUp", words.giveUp]]];
  const isAlone = view.seats.every((other, seat) => seat === session.seat || other?.bot || other?.away);
  if (isAlone) return [words.alone, [["keep", t.frame.leave]]];
  return [view.paused ? words.paused : words.playing, [keep, ["leave", words.botPlays]]];
}

/** @param {{app: import("../app.js").App, session: Session, view: View}} props */
export function LeaveDialog({ app, session, view }) {
  if (!app.leavingFor) return undefined;
  const [text, ways] = waysOut(session, view);
  return html`
    <${Dialog} title=${t.leaving.title} onClose=${() => app.stay()}>
      <p>${text}</p>
      <div class="answers">
        <button type="button" class="button primary" autofocus onClick=${() => app.stay()}>${t.leaving.stay}</button>
        ${ways.map(([parting, label]) => html`<button type="button" class="button" onClick=${() => app.leave(parting)}>${label}</button>`)}
      </div>
    <//>`;
}
