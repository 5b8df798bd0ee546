// Tells the player, on any screen, that a ladder or tournament game awaits them.

import { cue } from "../../alerts.js";
import { membershipOf } from "../../net/league.js";
import { notesOn } from "../../storage.js";
import { t } from "../../text/index.js";
import { Clock, html, IconButton, useEffect, useState } from "../base.js";

const REFRESH_MS = 4_000;

/** A tab that is out of sight has only its title and its sound. @param {string | undefined} table */
function useAlarm(table) {
  useEffect(() => {
    if (!table) return;
    const [before, title] = [document.title, `${t.league.match.ready} · Continental`];
    document.title = title;
    cue("draw");
    return () => {
      if (document.title === title) document.title = before;
    };
  }, [table]);
}

/** @param {{app: import("../../app.js").App}} props */
export function MatchNotice({ app }) {
  const words = t.league.match;
  const membership = membershipOf(app);
  const [dismissed, setDismissed] = useState(/** @type {string[]} */ ([]));
  const now = () => app.connection.client?.now() ?? 0;
  /** The notes tell whether the player has sat down, in whichever tab. @param {import("../../sdk/index.js").Match} match */
  const isCalling = ({ table, join_by = 0 }) => now() < join_by && notesOn(table).seat === undefined;

  const atTable = app.route.page === "table" ? app.route.id : undefined;
  const elsewhere = [...(membership?.matches.values() ?? [])].filter(({ table }) => table !== atTable);
  // A game that has begun is listed on the start page, and must not cover another table or a replay.
  const hasRoom = app.route.page !== "" && !app.session && !app.record;
  const shown = elsewhere.filter((match) => !dismissed.includes(match.table) && (hasRoom || isCalling(match)));
  const match = shown.find(isCalling) ?? shown.at(-1);
  const calls = match && isCalling(match);
  useAlarm(calls ? match.table : undefined);
  // No frame says that a match is over.
  useEffect(() => {
    if (!match) return;
    membership?.refresh();
    const timer = setInterval(() => (document.hidden ? app.changed() : membership?.refresh()), REFRESH_MS);
    return () => clearInterval(timer);
  }, [match?.table, membership]);

  const kind = match?.tournament ? "tournament" : "ladder";
  return html`
    <aside class="match-notice" aria-label=${words.title}>
      <p role="alert">${match && (calls ? words.calling[kind] : words.playing[kind])}</p>
      ${
        match &&
        html`
          ${calls && html`<${Clock} deadline=${match.join_by} now=${now} />`}
          <div>
            <a class="button" href="#table=${match.table}">${t.home.enter}</a>
            <${IconButton} icon="close" label=${t.close} onClick=${() => setDismissed([...dismissed, match.table])} />
          </div>`
      }
    </aside>`;
}
