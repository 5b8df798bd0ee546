// The player's finished games, and the way to open a saved one.

import { t } from "../text/index.js";
import { html, Icon, useEffect, useRef, useState } from "./base.js";

/** @param {GameRow} game */
function outcomeOf({ seat, totals, winners }) {
  if (winners.includes(seat)) return t.games.won;
  const ahead = totals.filter((total, other) => total < totals[seat] || winners.includes(other));
  return t.games.place(ahead.length + 1, totals.length);
}

/** @param {{app: import("../app.js").App}} props */
export function RecentGames({ app }) {
  const [games, setGames] = useState(/** @type {GameRow[]} */ ([]));
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const online = app.connection.status === "online";
  useEffect(() => {
    if (online) app.connection.client?.listGames().then(setGames, () => setGames([]));
  }, [online]);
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
      ${!games.length && html`<p class="quiet">${t.games.noGames}</p>`}
      <ul class="rows">
        ${games.map(
          (game) => html`
            <li key=${game.table}>
              <a class="row" href="#replay=${game.table}">
                <span class="two-lines">
                  <strong>${outcomeOf(game)} · ${t.table.points(game.totals[game.seat])}</strong>
                  <span>${dates.format(game.at)} · ${game.names.filter((_, seat) => seat !== game.seat).join(", ")}</span>
                </span>
                <${Icon} name="next" />
              </a>
            </li>`,
        )}
      </ul>
      <input ref=${picker} type="file" accept=".json,application/json" hidden onChange=${open} />
      <button type="button" class="link" onClick=${() => picker.current?.click()}>${t.games.openRecord}</button>
    </section>`;
}
