// A table in play: the felt in its frame, with the company and the menu.

import { explain, isolated, t } from "../text/index.js";
import { Attention } from "./attention.js";
import { Dialog, html, useState } from "./base.js";
import { ChatBubble, ChatButton, ChatPanel, Muting } from "./chat.js";
import { Felt } from "./felt.js";
import { Frame } from "./frame.js";
import { Invitation } from "./invitation.js";
import { AfterMatch } from "./league/after-match.js";
import { LeaveDialog } from "./leaving.js";
import { toldLines } from "./log.js";
import { ProfileDialog } from "./profile.js";
import { Company } from "./seat-head.js";
import { SeatList } from "./seat-list.js";
import { Strip } from "./strip.js";
import { audienceInWords, paceInWords } from "./table-settings.js";

/** @typedef {{app: import("../app.js").App, session: import("../net/session.js").Session, view: View, problem?: string}} Props */

/** @param {Props} props */
function Rematch({ app, session, view, problem }) {
  const { rematch, seat } = session;
  if (view.contest) return html`<${AfterMatch} app=${app} session=${session} view=${view} />`;
  if (seat === undefined) return undefined;
  const asker = rematch && rematch.seat !== seat && view.seats[rematch.seat];
  return html`
    <div class="stack">
      <div role="status">${asker && html`<p class="aside">${t.frame.rematchOffered(isolated(asker.name))}</p>`}</div>
      <button type="button" class="button primary large" onClick=${() => app.rematch(session)}>
        ${rematch ? t.frame.joinRematch : t.frame.rematch}
      </button>
      ${asker && html`<button type="button" class="button" onClick=${() => session.declineRematch()}>${t.frame.decline}</button>`}
      <p class="problem" role="alert">${problem}</p>
    </div>`;
}

/** @param {Props} props */
function Players({ app, session, view }) {
  const refusal = session.notice && "refusal" in session.notice && session.notice.refusal;
  return html`
    <div class="stack">
      <${SeatList} session=${session} view=${view} level=${app.settings.level} />
      <p class="problem" role="alert">${refusal && explain(refusal)}</p>
      <${Invitation} url=${session.table.link} />
      <p class="quiet">${paceInWords(view)}</p>
      <p class="quiet">${audienceInWords(view)}</p>
      <${Muting} session=${session} view=${view} />
    </div>`;
}

/** @param {Props} props */
export function Table(props) {
  const { app, session, view } = props;
  const { seat, play, table } = session;
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const lines = toldLines(play.log, view, seat);
  const label = seat === undefined ? t.frame.watching : view.practice ? t.frame.practice : undefined;
  const canPause = seat !== undefined && !view.contest && !view.paused && !view.winners;
  // Nobody needs a chat with bots.
  const hasChat = view.seats.some((other, number) => number !== seat && !other?.bot);

  /** @type {import("./frame.js").Extras} */
  const extras = {
    menu: [
      canPause && { icon: "pause", label: t.frame.pause, act: () => session.attempt(() => table.pause()) },
      { icon: "people", label: t.table.players, act: () => setDialog("players") },
      { icon: "person", label: t.devices.title, act: () => setDialog("profile") },
    ],
    tools: hasChat && html`<${ChatButton} session=${session} onClick=${() => setDialog("chat")} />`,
    strip: html`<${Strip} session=${session} view=${view} />`,
    side:
      hasChat && html`<section class="panel" aria-label=${t.chat.title}><${ChatPanel} session=${session} /></section>`,
    overlay: dialog !== "chat" && html`<${ChatBubble} session=${session} />`,
  };

  return html`
    <${Attention} play=${play} view=${view}>
      <${Company.Provider} value=${view.seats.map((_, number) => session.isAbsent(number))}>
        <${Frame} view=${view} lines=${lines} label=${label} offline=${session.offline} extras=${extras} onLeave=${() => app.goHome()}>
          <${Felt} play=${play} view=${view} latest=${lines.at(-1)?.text}><${Rematch} ...${props} /><//>
        <//>
      <//>
      ${dialog === "players" && html`<${Dialog} title=${t.table.players} onClose=${close}><${Players} ...${props} /><//>`}
      ${dialog === "profile" && html`<${ProfileDialog} app=${app} onClose=${close} />`}
      ${
        dialog === "chat" &&
        html`
          <${Dialog} title=${t.chat.title} onClose=${close}>
            <${ChatPanel} session=${session} onReacted=${close} />
            <${Muting} session=${session} view=${view} />
          <//>`
      }
      <${LeaveDialog} ...${props} />
    <//>`;
}
