// A ladder, with the house bots among its rows as marks on the scale.

import { membershipOf, pages } from "../../net/league.js";
import { t } from "../../text/index.js";
import { classes, html } from "../base.js";
import { houseBot, LeagueScreen, margin, Pending, profileLink, ratingText, Tabs, usePages } from "./parts.js";
import { OwnRating } from "./rated.js";

/** @import { Ladder as LadderName, LadderPage, LadderRow } from "../../sdk/index.js" */

const REFRESH_MS = 15_000;

/** @param {{row: LadderRow, isOwn: boolean}} props */
const Row = ({ row, isOwn }) => html`
  <li class=${classes({ mine: isOwn })}>
    <a class="row" href=${profileLink(row.handle)}>
      <span class="rank">${row.rank}</span>
      <span class="two-lines"><strong>${row.handle}</strong><span>${t.league.games(row.games)}</span></span>
      <span class="figure"><strong>${ratingText(row)}</strong><span>${margin(row)}</span></span>
    </a>
  </li>`;

/** @param {{level: Level, rating: number}} props */
const Anchor = ({ level, rating }) => html`
  <li class="row anchor quiet">
    <span class="rank" />
    <span class="two-lines">${houseBot(level)}</span>
    <span class="figure">${rating}</span>
  </li>`;

/** @param {LadderPage} page @param {boolean} isFirst @param {string | undefined} own */
function rowsOf({ rows, anchors, next }, isFirst, own) {
  const top = isFirst ? Infinity : rows[0]?.rating;
  const bottom = next ? (rows.at(-1)?.rating ?? 0) : -Infinity;
  const marks = Object.entries(anchors).filter(([, rating]) => rating <= top && rating >= bottom);
  return [
    ...rows.map((row) => ({ ...row, item: html`<${Row} key=${row.handle} row=${row} isOwn=${row.handle === own} />` })),
    ...marks.map(([level, rating]) => ({
      rating,
      item: html`<${Anchor} key=" ${level}" level=${level} rating=${rating} />`,
    })),
  ]
    .sort((one, other) => other.rating - one.rating)
    .map(({ item }) => item);
}

/** @param {{app: import("../../app.js").App, id: string}} props */
export function Ladder({ app, id }) {
  const words = t.league.ladder;
  const ladder = /** @type {LadderName} */ (id.toLowerCase().replace(/\W+$/, "") === "bots" ? "bots" : "people");
  const list = usePages((cursor) => pages.ladder(ladder, cursor), REFRESH_MS);
  const own = membershipOf(app)?.handle;
  const links = Object.entries(t.league.ladders).map(([name, label]) => [`#ladder=${name}`, label]);
  return html`
    <${LeagueScreen} tab="ladder" title=${t.league.tabs.ladder}>
      <section class="panel">
        <${Tabs} label=${t.league.tabs.ladder} current="#ladder=${ladder}" links=${links} />
        ${own && ladder === "people" && html`<${OwnRating} handle=${own} />`}
        <${Pending} of=${list} />
        ${list.answer?.total === 0 && html`<p>${words.empty}</p>`}
        <ol class="rows">${list.answer && rowsOf(list.answer, list.isFirst, own)}</ol>
        ${list.pager}
        <p class="quiet">${words.about}</p>
        ${
          ladder === "people"
            ? html`<a class="button primary large" href="#rated">${t.league.tabs.rated}</a>`
            : html`<p>${words.forAuthors} <code>continental bot SPEC --as HANDLE --ladder</code></p>`
        }
      </section>
    <//>`;
}
