// The start page.

import { rulesOf } from "../game/settings.js";
import { fetchPublicTables } from "../net/http.js";
import { explain, isolated, presetName, t } from "../text/index.js";
import { html, useState } from "./base.js";
import { MyGames } from "./my-games.js";
import { OptionsDialog } from "./options.js";
import { HOME_PANELS } from "./pages.js";
import { usePolled } from "./polled.js";
import { RecentGames } from "./recent-games.js";
import { Banner, StartPanel } from "./welcome.js";

/** @typedef {import("../app.js").App} App */

const REFRESH_MS = 5_000;

/** @param {{app: App, problem?: string}} props */
export function Home({ app, problem }) {
  const [choosing, setChoosing] = useState(false);
  const { settings, presets } = app;
  const { preset, pace } = settings;
  const rules = presets[preset] && rulesOf(settings, presets);
  const { client } = app.connection;
  return html`
    <${Banner} rules=${rules} />
    <main class="lobby">
      <${StartPanel} app=${app} problem=${problem} onNamed=${(/** @type {string} */ choice) => app.createTable(choice !== "invite")}>
        <div class="choices">
          <button class="button primary large" value="bots" aria-disabled=${app.busy}>${t.home.playBots}</button>
          <button class="button large" value="invite" aria-disabled=${app.busy}>${t.home.invite}</button>
        </div>
        <button type="button" class="row settings" disabled=${!rules} onClick=${() => setChoosing(true)}>
          <span class="two-lines">
            <strong>${presetName(preset)}</strong>
            <span>${rules && `${t.home.size(rules.players, rules.contracts.length)} · ${t.options.paces[pace]}`}</span>
          </span>
          <span class="link">${t.home.change}</span>
        </button>
      <//>
      ${client && html`<${MyGames} key=${client} client=${client} />`}
      <div class="lists">
        ${HOME_PANELS.map((Panel) => html`<${Panel} app=${app} />`)}
        <${PublicTables} />
        <${RecentGames} app=${app} />
      </div>
    </main>
    ${choosing && html`<${OptionsDialog} settings=${settings} presets=${presets} onChange=${app.choose.bind(app)} onClose=${() => setChoosing(false)} />`}`;
}

function PublicTables() {
  const { answer, failure } = usePolled(fetchPublicTables, REFRESH_MS, []);
  const rows = answer?.filter(({ status }) => status !== "finished") ?? [];
  return html`
    <section class="panel">
      <h2>${t.home.publicTables}</h2>
      ${failure ? html`<p class="quiet">${explain(failure)}</p>` : answer && !rows.length && html`<p class="quiet">${t.home.noTables}</p>`}
      <ul class="rows">
        ${rows.map(
          ({ table, names, preset, free_seats }) => html`
            <li class="row" key=${table}>
              <span class="two-lines">
                <strong>${names.flatMap((name) => (name ? isolated(name) : [])).join(", ") || t.room.title}</strong>
                <span>${presetName(preset)} · ${free_seats ? t.home.freeSeats(free_seats) : t.home.inPlay}</span>
              </span>
              <a class="button" href="#watch=${table}">${t.home.watch}</a>
              ${free_seats > 0 && html`<a class="button primary" href="#table=${table}">${t.home.join}</a>`}
            </li>`,
        )}
      </ul>
    </section>`;
}
