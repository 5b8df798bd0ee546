// A handle's profile: its rating over time, and its rated games.

import { pages } from "../../net/league.js";
import { isolated, t } from "../../text/index.js";
import { html, Icon } from "../base.js";
import { OnlineBots } from "./online-bots.js";
import { dateOf, dotted, LeagueScreen, margin, Pending, ratingText, signed, usePages } from "./parts.js";
import { RatingChart } from "./rating-chart.js";

/** @import { ProfilePage, RatedGame } from "../../sdk/index.js" */

const REFRESH_MS = 30_000;

/** @param {{game: RatedGame}} props */
function Game({ game: { table, at, place, forfeit, rating, change, seat, names, levels } }) {
  const others = names.flatMap((name, number) => {
    const level = levels[number];
    return number === seat ? [] : isolated(name) + (level ? ` (${t.league.levels[level]})` : "");
  });
  return html`
    <li>
      <a class="row" href="#replay=${table}">
        <span class="two-lines">
          <strong>${dotted(t.league.place(place, names.length), forfeit && t.league.forfeit)}</strong>
          <span>${dotted(dateOf(at), others.join(", "))}</span>
        </span>
        <span class="figure"><strong>${signed(change)}</strong><span>${rating}</span></span>
        <${Icon} name="next" />
      </a>
    </li>`;
}

/** @param {{profile: ProfilePage}} props */
function Summary({ profile }) {
  const { ladder, rank, played, since, history, provisional } = profile;
  const words = t.league.profile;
  return html`
    <section class="panel">
      <p class="big-rating">
        ${played ? html`<strong>${ratingText(profile)}</strong> <span class="quiet">${margin(profile)}</span>` : t.league.unrated}
      </p>
      <p>
        <a class="handle" href="#ladder=${ladder}">${t.league.ladders[ladder]}</a> · ${dotted(rank && t.league.rank(rank), t.league.games(played), words.since(dateOf(since)))}
      </p>
      ${history.length > 0 && html`<${RatingChart} history=${history} />`}
      ${played > 0 && html`<p class="quiet">${words.band} ${provisional && words.provisional}</p>`}
    </section>`;
}

/** @param {{app: import("../../app.js").App, id: string}} props */
export function Player({ app, id }) {
  const words = t.league.profile;
  const list = usePages((cursor) => pages.profile(id, cursor), REFRESH_MS);
  const profile = list.answer;
  return html`
    <${LeagueScreen} tab="ladder" title=${profile?.handle ?? words.title}>
      <${Pending} of=${list} missing=${words.missing} />
      ${profile && html`<${Summary} profile=${profile} />`}
      ${profile?.bot && html`<${OnlineBots} app=${app} only=${profile.handle} />`}
      ${
        profile?.played
          ? html`
            <section class="panel">
              <h2>${words.games}</h2>
              <ul class="rows">${profile.games.map((game) => html`<${Game} key=${game.table} game=${game} />`)}</ul>
              ${list.pager}
            </section>`
          : undefined
      }
    <//>`;
}
