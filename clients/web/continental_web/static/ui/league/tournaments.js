// The player's tournaments, and making a new one.

import { DEFAULT_SETTINGS, rulesOf, tableOptions, withPreset, withRules } from "../../game/settings.js";
import { hashOf } from "../../route.js";
import { Refused } from "../../sdk/index.js";
import { presetName, t } from "../../text/index.js";
import { html, Icon, useState } from "../base.js";
import { select } from "../fields.js";
import { NameForm } from "../name-field.js";
import { numbers } from "../options.js";
import { usePolled } from "../polled.js";
import { dotted, LeagueScreen, Pending, useRequest } from "./parts.js";

/** @import { App } from "../../app.js" */
/** @import { Client, Standings } from "../../sdk/index.js" */

const REFRESH_MS = 15_000;
const [MOST_ROUNDS, MOST_PLAYERS, LONGEST_NAME] = [20, 8, 60];

/** @param {Pick<Standings, "status" | "round" | "rounds">} tournament */
export function progressOf({ status, round, rounds }) {
  const words = t.league.tournament;
  return status === "running" ? words.roundOf(Math.max(round, 1), rounds) : words[status];
}

/** @param {{client: Client}} props */
function OwnTournaments({ client }) {
  const words = t.league.tournament;
  const polled = usePolled(() => client.league.listTournaments(), REFRESH_MS, [client]);
  if (!polled.answer?.length && !polled.failure) return undefined;
  return html`
    <section class="panel">
      <h2>${words.yours}</h2>
      <${Pending} of=${polled} />
      <ul class="rows">
        ${polled.answer?.map(
          (row) => html`
            <li key=${row.tournament}>
              <a class="row" href=${hashOf({ page: "tournament", id: row.tournament })}>
                <span class="two-lines">
                  <strong><bdi>${row.name}</bdi></strong>
                  <span>${dotted(progressOf(row), words.entrants(row.entrants), row.organiser && words.youOrganise)}</span>
                </span>
                <${Icon} name="next" />
              </a>
            </li>`,
        )}
      </ul>
    </section>`;
}

/** @param {{app: App}} props */
function NewTournament({ app }) {
  const words = t.league.tournament;
  const { presets } = app;
  const [name, setName] = useState("");
  const [rounds, setRounds] = useState(3);
  const [settings, setSettings] = useState(DEFAULT_SETTINGS);
  const { run, busy, problem } = useRequest();
  const base = presets[settings.preset];
  if (!base) return html`<p class="quiet">${t.connecting}</p>`;

  const rules = rulesOf(settings, presets);
  /** @param {Partial<Rules>} changes */
  const override = (changes) => setSettings(withRules(settings, changes, presets));
  const games = /** @type {[Preset, string][]} */ (Object.keys(presets).map((preset) => [preset, presetName(preset)]));
  const levels = /** @type {[Level, string][]} */ (Object.entries(t.levels));
  const isBadName = !name.trim() || [...name.trim()].length > LONGEST_NAME;
  const create = async () => {
    if (isBadName) throw new Refused({ code: "bad_name" });
    const { league } = await app.connection.online();
    const id = await league.createTournament({
      name,
      rounds,
      rules: tableOptions(settings).rules,
      level: settings.level,
    });
    location.hash = hashOf({ page: "tournament", id });
  };
  return html`
    <${NameForm} app=${app} kind="stack" onNamed=${() => run(create, () => ({ bad_name: t.league.tournament.badName }))}>
      <label class="field">
        <span>${words.name}</span>
        <input value=${name} dir="auto" onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setName(event.currentTarget.value)} />
      </label>
      <div class="fields">
        <div class="whole">${select(t.options.preset, settings.preset, games, (preset) => setSettings(withPreset(settings, preset, presets)))}</div>
        ${select(words.rounds, rounds, numbers(1, MOST_ROUNDS), setRounds)}
        ${select(words.deals, rules.contracts.length, numbers(1, base.contracts.length), (deals) => override({ contracts: base.contracts.slice(0, deals) }))}
        ${select(words.seats, rules.players, numbers(2, MOST_PLAYERS), (players) => override({ players }))}
        ${select(words.level, settings.level, levels, (level) => setSettings({ ...settings, level }))}
      </div>
      <p class="problem" role="alert">${problem}</p>
      <button class="button primary large" aria-disabled=${busy}>${words.create}</button>
    <//>`;
}

/** @param {{app: App}} props */
export function Tournaments({ app }) {
  const { client } = app.connection;
  return html`
    <${LeagueScreen} tab="tournaments" title=${t.league.tabs.tournaments}>
      ${client && html`<${OwnTournaments} key=${client} client=${client} />`}
      <section class="panel">
        <h2>${t.league.tournament.new}</h2>
        <p class="quiet">${t.league.tournament.about}</p>
        <${NewTournament} app=${app} />
      </section>
    <//>`;
}
