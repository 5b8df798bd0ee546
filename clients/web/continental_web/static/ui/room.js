// A table before its game starts.

import { explain, isolated, t } from "../text/index.js";
import { Dialog, html, IconButton, useState } from "./base.js";
import { ChatBubble, ChatPanel, Muting } from "./chat.js";
import { useConfirm } from "./confirm.js";
import { Invitation } from "./invitation.js";
import { SeatOnlineBot } from "./league/online-bots.js";
import { LeaveDialog } from "./leaving.js";
import { Preferences } from "./preferences.js";
import { ProfileDialog } from "./profile.js";
import { keptFor, SeatList } from "./seat-list.js";
import { TableSettings } from "./table-settings.js";

/** @typedef {{app: import("../app.js").App, session: import("../net/session.js").Session, view: View}} Props */

/** What the game is waiting for. @param {Props} props */
function waitOf({ session, view }) {
  if (view.contest) return t.league.match.starts;
  if (!view.hosted) return t.room.starts;
  if (session.isHost) return t.room.youStart;
  const host = view.seats[view.host ?? -1];
  return host ? t.room.hostStarts(isolated(host.name)) : t.room.hostNotHere;
}

/** The one thing that the player can do to get the game going. @param {Props} props */
function NextStep({ app, session, view }) {
  const { confirm, dialog } = useConfirm();
  const { seats, hosted, contest } = view;
  const isFull = seats.every(Boolean);
  /** @param {string} label @param {() => unknown} act */
  const button = (label, act, look = "primary") =>
    html`<button type="button" class="button large ${look}" onClick=${act}>${label}</button>`;

  if (session.seat === undefined) {
    const hasRoom = seats.some((seat, number) => !seat && !keptFor(view, number));
    return html`
      ${session.wasTurnedAway && !hasRoom && html`<p class="aside" role="status">${isFull ? t.room.full : t.room.allKept}</p>`}
      ${(hasRoom || !session.wasTurnedAway) && button(t.room.sit, () => session.sit())}`;
  }
  if (hosted && !session.isHost) {
    const isGone = view.host === undefined || session.isAbsent(view.host);
    return isGone && button(t.room.takeHost, () => session.attempt(() => session.table.takeHost()), "");
  }
  const start = () => session.start(app.settings.level);
  const missing = seats.flatMap(
    (seat, number) => (session.isAbsent(number) ? seat?.name : keptFor(view, number)) ?? [],
  );
  const askFirst = () => confirm(t.room.start, t.room.missing(missing.map(isolated)), t.room.startAnyway, start);
  // While a seat is free, a friend may be on the way to it.
  const look = isFull ? "primary" : "";
  return (
    !contest && html`${button(isFull ? t.room.start : t.room.fill, missing.length ? askFirst : start, look)}${dialog}`
  );
}

/** @param {Props} props */
export function Room(props) {
  const { app, session, view } = props;
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const refusal = session.notice && "refusal" in session.notice && session.notice.refusal;
  return html`
    <header class="bar">
      <${IconButton} icon="back" label=${t.frame.leave} onClick=${() => app.goHome()} />
      <span class="brand name">Continental</span>
      <${IconButton} icon="person" label=${t.devices.title} onClick=${() => setDialog("profile")} />
      <${IconButton} icon="settings" label=${t.preferences.title} onClick=${() => setDialog("preferences")} />
    </header>
    <${ChatBubble} session=${session} />
    <main class="lobby room">
      <section class="panel">
        <h1>${t.room.title}</h1>
        <p class="quiet">${waitOf(props)}</p>
        ${session.seat !== undefined && !view.contest && html`<${Invitation} url=${session.table.link} />`}
        <${SeatList} session=${session} view=${view} level=${app.settings.level} />
        <p class="problem" role="alert">${refusal && explain(refusal)}</p>
        <${NextStep} ...${props} />
        <${SeatOnlineBot} ...${props} />
      </section>
      <${TableSettings} ...${props} />
      <section class="panel">
        <h2>${t.chat.title}</h2>
        <${ChatPanel} session=${session} />
        <${Muting} session=${session} view=${view} />
      </section>
    </main>
    ${dialog === "profile" && html`<${ProfileDialog} app=${app} onClose=${close} />`}
    ${dialog === "preferences" && html`<${Dialog} title=${t.preferences.title} onClose=${close}><${Preferences} /><//>`}
    <${LeaveDialog} ...${props} />`;
}
