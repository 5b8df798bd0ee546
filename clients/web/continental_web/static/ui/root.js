// Chooses the screen.

import { BadRecord } from "../game/record.js";
import { explain, t } from "../text/index.js";
import { classes, html, useEffect, useErrorBoundary } from "./base.js";
import { Home } from "./home.js";
import { Replay } from "./replay.js";
import { Room } from "./room.js";
import { Table } from "./table.js";
import { Welcome } from "./welcome.js";

/** @typedef {import("../app.js").App} App */

/** @param {{text: string, failed?: boolean}} props */
const Message = ({ text, failed }) => html`
  <main class="message">
    <h1 class="brand">Continental</h1>
    <p role=${failed ? "alert" : "status"}>${text}</p>
    ${failed && html`<a class="button primary" href="#">${t.toStart}</a>`}
  </main>`;

/** A file can be damaged in ways that show only when it is drawn. @param {{record: GameRecord, stored: boolean}} props */
function GuardedReplay(props) {
  const [fault] = useErrorBoundary();
  return fault ? html`<${Message} text=${t.replay.damaged} failed />` : html`<${Replay} ...${props} />`;
}

/** @param {App} app */
function screenOf(app) {
  const { session, record, route } = app;
  const problem = app.problem && (app.problem instanceof BadRecord ? t.replay[app.problem.why] : explain(app.problem));
  if (route.page === "replay" && record)
    return html`<${GuardedReplay} record=${record} stored=${Boolean(route.table)} />`;
  if (route.page === "replay" && route.table) {
    return html`<${Message} text=${problem ?? t.connecting} failed=${Boolean(problem)} />`;
  }
  if (app.connection.banned) return html`<${Message} text=${t.banned} />`;
  if (!app.namesTable) return html`<${Home} app=${app} problem=${problem} />`;
  if (!app.connection.client) return html`<${Welcome} app=${app} />`;
  if (!session) return html`<${Message} text=${problem ?? t.connecting} failed=${Boolean(problem)} />`;
  if (session.failure) return html`<${Message} text=${explain(session.failure)} failed />`;
  if (!session.view || session.arriving) return html`<${Message} text=${t.connecting} />`;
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
    ${screenOf(app)}`;
}
