// The way into the league from the start page.

import { membershipOf } from "../../net/league.js";
import { t } from "../../text/index.js";
import { html } from "../base.js";
import { leagueLinks, Tabs } from "./parts.js";
import { OwnRating } from "./rated.js";

/** @param {{app: import("../../app.js").App}} props */
export function LeaguePanel({ app }) {
  const handle = membershipOf(app)?.handle;
  const [[rated, playRated], ...others] = leagueLinks();
  return html`
    <section class="panel league league-panel">
      <h2>${t.league.title}</h2>
      ${handle ? html`<${OwnRating} key=${handle} handle=${handle} />` : html`<p class="quiet">${t.league.about}</p>`}
      <a class="button primary" href=${rated}>${playRated}</a>
      <${Tabs} label=${t.league.title} links=${others} />
    </section>`;
}
