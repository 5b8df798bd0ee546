// The start page.

import { fetchPublicTables } from "../net/http.js";
import { visitedTables } from "../storage.js";
import { presetName, t } from "../text/index.js";
import { html, useEffect, useState } from "./base.js";
import { OptionsDialog } from "./options.js";
import { RecentGames } from "./recent-games.js";
import { Banner, NameForm } from "./welcome.js";

/** @typedef {import("../app.js").App} App */

const REFRESH_MS = 5_000;
const RESUMABLE_MS = 12 * 3_600_000;

/** @param {{app: App, problem?: string}} props */
export function Home({ app, problem }) {
  const [choosing, setChoosing] = useState(false);
  const { preset, overrides } = app.settings;
  const rules = app.presets[preset] && { ...app.presets[preset], ...overrides };
  const [unfinished] = visitedTables().find(
    ([, { seat, finished, touched = 0 }]) => seat !== undefined && !finished && Date.now() - touched < RESUMABLE_MS,
  ) ?? [""];
  return html`
    <${Banner} rules=${rules} />
    <main class="lobby">
      <${NameForm} app=${app} problem=${problem} onNamed=${(/** @type {string} */ choice) => app.createTable(choice !== "invite")}>
        ${unfinished && html`<a class="button gold large" href="#table=${unfinished}">${t.home.resume}</a>`}
        <div class="choices">
          <button class="button primary large" value="bots" aria-disabled=${app.busy}>${t.home.playBots}</button>
          <button class="button large" value="invite" aria-disabled=${app.busy}>${t.home.invite}</button>
        </div>
        <button type="button" class="row settings" disabled=${!rules} onClick=${() => setChoosing(true)}>
          <span class="two-lines">
            <strong>${presetName(preset)}</strong>
            <span>${rules && t.home.size(rules.players, rules.contracts.length)}</span>
          </span>
          <span class="link">${t.home.change}</span>
        </button>
      <//>
      <div class="lists">
        <${PublicTables} />
        <${RecentGames} app=${app} />
      </div>
    </main>
    ${choosing && html`<${OptionsDialog} app=${app} onClose=${() => setChoosing(false)} />`}`;
}

function PublicTables() {
  const [tables, setTables] = useState(/** @type {TableRow[]} */ ([]));
  useEffect(() => {
    const refresh = () => document.hidden || fetchPublicTables().then(setTables, () => setTables([]));
    refresh();
    const timer = setInterval(refresh, REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  const rows = tables.filter(({ status }) => status !== "finished");
  return html`
    <section class="panel">
      <h2>${t.home.publicTables}</h2>
      ${!rows.length && html`<p class="quiet">${t.home.noTables}</p>`}
      <ul class="rows">
        ${rows.map(
          ({ table, names, preset, free_seats }) => html`
            <li class="row" key=${table}>
              <span class="two-lines">
                <strong>${names.filter(Boolean).join(", ") || t.room.title}</strong>
                <span>${presetName(preset)} · ${free_seats ? t.home.freeSeats(free_seats) : t.home.inPlay}</span>
              </span>
              <a class="button" href="#watch=${table}">${t.home.watch}</a>
              ${free_seats > 0 && html`<a class="button primary" href="#table=${table}">${t.home.join}</a>`}
            </li>`,
        )}
      </ul>
    </section>`;
}
