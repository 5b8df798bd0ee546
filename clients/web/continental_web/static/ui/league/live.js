// What is going on now: ladder games to watch, and bots to play.

import { pages } from "../../net/league.js";
import { t } from "../../text/index.js";
import { html } from "../base.js";
import { usePolled } from "../polled.js";
import { OnlineBots } from "./online-bots.js";
import { houseBot, LeagueScreen, Pending } from "./parts.js";

const REFRESH_MS = 5_000;

/** @param {{game: import("../../sdk/index.js").LiveGame}} props */
function Game({ game: { table, ladder, seats } }) {
  const players = seats.flatMap(({ handle, rating }) => (handle ? `${handle} (${rating})` : []));
  const bots = new Set(seats.flatMap(({ level }) => (level ? houseBot(level) : [])));
  return html`
    <li class="row">
      <span class="two-lines">
        <strong>${players.join(", ")}</strong>
        <span>${[t.league.ladders[ladder], ...bots].join(" · ")}</span>
      </span>
      <a class="button" href="#watch=${table}" aria-label="${t.home.watch}: ${players.join(", ")}">${t.home.watch}</a>
    </li>`;
}

/** @param {{app: import("../../app.js").App}} props */
export function Live({ app }) {
  const words = t.league.live;
  const polled = usePolled(() => pages.liveGames(), REFRESH_MS, []);
  return html`
    <${LeagueScreen} tab="live" title=${t.league.tabs.live}>
      <section class="panel">
        <h2>${words.games}</h2>
        <${Pending} of=${polled} />
        ${polled.answer?.length === 0 && html`<p class="quiet">${words.none}</p><a class="button primary" href="#rated">${t.league.tabs.rated}</a>`}
        <ul class="rows">${polled.answer?.map((game) => html`<${Game} key=${game.table} game=${game} />`)}</ul>
      </section>
      <${OnlineBots} app=${app} />
    <//>`;
}
