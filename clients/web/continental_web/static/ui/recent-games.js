// The player's finished games, and the way to open a saved one.

import { recordPath } from "../net/http.js";
import { isolated, t } from "../text/index.js";
import { html, Icon, useRef } from "./base.js";
import { useFetched } from "./fetched.js";

/** @param {{table: string}} props */
export const SaveGame = ({ table }) => html`
  <a class="icon-button" href=${recordPath(table)} download="continental-${table}.json"
    aria-label=${t.result.download} title=${t.result.download}><${Icon} name="save" /></a>`;

/** @param {GameRow} game */
function outcomeOf({ seat, totals, winners, away, ended_early }) {
  if (away?.includes(seat)) return t.games.byBot;
  if (ended_early) return t.games.endedEarly;
  if (winners.includes(seat)) return t.games.won;
  const ahead = totals.filter((total, other) => total < totals[seat] || winners.includes(other));
  return t.games.place(ahead.length + 1, totals.length);
}

/** @param {{app: import("../app.js").App}} props */
export function RecentGames({ app }) {
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { client, status } = app.connection;
  const online = status === "online";
  const { value: games, error, retry } = useFetched(() => (online ? client?.listGames() : undefined), [client, online]);
  const failed = error || status === "lost";
  /** @param {{currentTarget: HTMLInputElement}} event */
  const open = async ({ currentTarget: input }) => {
    if (input.files?.[0]) await app.openFile(input.files[0]);
    input.value = "";
    scrollTo(0, 0); // A refusal is shown at the top.
  };
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, { day: "numeric", month: "short" });
  return html`
    <section class="panel">
      <h2>${t.games.recent}</h2>
      ${!failed && (!client || games?.length === 0) && html`<p class="quiet">${t.games.noGames}</p>`}
      ${failed && html`<p class="quiet">${t.games.failed}</p>`}
      ${error && html`<button type="button" class="link" onClick=${retry}>${t.games.retry}</button>`}
      <ul class="rows">
        ${games?.map(
          (game) => html`
            <li class="finished-game" key=${game.table}>
              <a class="row" href="#replay=${game.table}">
                <span class="two-lines">
                  <strong>${outcomeOf(game)} · ${t.table.points(game.totals[game.seat])}</strong>
                  <span>${dates.format(game.at)} · ${game.names
                    .filter((_, seat) => seat !== game.seat)
                    .map(isolated)
                    .join(", ")}</span>
                </span>
              </a>
              <${SaveGame} table=${game.table} />
            </li>`,
        )}
      </ul>
      <input ref=${picker} type="file" accept=".json,application/json" hidden onChange=${open} />
      <button type="button" class="link" onClick=${() => picker.current?.click()}>${t.games.openRecord}</button>
    </section>`;
}
