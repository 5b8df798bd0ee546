// Chooses the screen.

import { BadRecord } from "../game/record.js";
import { namesTable } from "../route.js";
import { explain, t } from "../text/index.js";
import { classes, html, useEffect, useErrorBoundary } from "./base.js";
import { Home } from "./home.js";
import { Message } from "./message.js";
import { NOTICES, PAGES } from "./pages.js";
import { OtherPlayers } from "./profile.js";
import { Replay } from "./replay.js";
import { Room } from "./room.js";
import { SigningIn } from "./sign-in.js";
import { Table } from "./table.js";
import { Welcome } from "./welcome.js";

/** @typedef {import("../app.js").App} App */

/** A file can be damaged in ways that show only when it is drawn. @param {{record: GameRecord, stored: boolean}} props */
function GuardedReplay(props) {
  const [fault] = useErrorBoundary();
  return fault ? html`<${Message} text=${t.replay.damaged} failed />` : html`<${Replay} ...${props} />`;
}

/** @param {App} app */
function screenOf(app) {
  const { connection, session, record, route } = app;
  const problem = app.problem && (app.problem instanceof BadRecord ? t.replay[app.problem.why] : explain(app.problem));
  const pending = html`<${Message} text=${problem ?? t.connecting} failed=${Boolean(problem)} />`;
  if (app.signIn) return html`<${SigningIn} app=${app} signIn=${app.signIn} />`;
  if (route.page === "replay" && record) return html`<${GuardedReplay} record=${record} stored=${Boolean(route.id)} />`;
  if (route.page === "replay" && route.id) return pending;
  if (Object.hasOwn(PAGES, route.page)) return html`<${PAGES[route.page]} key=${route.id} app=${app} id=${route.id} />`;
  if (connection.banned) return html`<${Message} text=${t.banned}><${OtherPlayers} app=${app} /><//>`;
  if (!namesTable(route)) return html`<${Home} app=${app} problem=${problem} />`;
  if (connection.recalling) return pending;
  if (!connection.client) return html`<${Welcome} app=${app} />`;
  if (session?.failure) return html`<${Message} text=${explain(session.failure)} failed />`;
  if (!session?.view || session.arriving) return pending;
  const Screen = session.view.status === "waiting" ? Room : Table;
  return html`<${Screen} key=${session.id} app=${app} session=${session} view=${session.view} problem=${problem} />`;
}

/** @param {{app: App}} props */
export function Root({ app }) {
  const kind = app.session?.play.asked?.kind;
  const title = kind === "draw" || kind === "play" ? `${t.table.yourPlay} · Continental` : "Continental";
  useEffect(() => {
    document.title = title;
  }, [title]);
  // A table has a place of its own for the news, and a replay needs no connection.
  const unseen = app.record || (app.session?.view && app.session.view.status !== "waiting");
  return html`
    <div class=${classes({ connection: true, unseen })} role="status">${app.connection.status === "lost" && html`<p>${t.reconnecting}</p>`}</div>
    ${NOTICES.map((Notice) => html`<${Notice} app=${app} />`)}
    ${screenOf(app)}`;
}
