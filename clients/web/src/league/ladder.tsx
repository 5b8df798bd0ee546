// A ladder, with the house bots among its rows as marks on the scale.

import type { Ladder, LadderPage, LadderRow, Level } from "continental-client";
import { classes } from "../shared/classes";
import { t } from "../text";
import { currentMembership, pages } from "./membership";
import { OwnRating } from "./own-rating";
import { houseBot, LeagueScreen, margin, Pending, profileLink, ratingText, Tabs, usePages } from "./parts";

const REFRESH_MS = 15_000;

const Row = ({ row, isOwn }: { row: LadderRow; isOwn: boolean }) => (
  <li class={classes({ mine: isOwn })}>
    <a class="row" href={profileLink(row.handle)}>
      <span class="rank">{!row.provisional && row.rank}</span>
      <span class="two-lines">
        <strong>{row.handle}</strong>
        <span>{t.league.games(row.games)}</span>
      </span>
      <span class="figure">
        <strong>{ratingText(row)}</strong>
        <span>{margin(row)}</span>
      </span>
    </a>
  </li>
);

const Anchor = ({ level, rating }: { level: Level; rating: number }) => (
  <li class="row anchor quiet">
    <span class="rank" />
    <span class="two-lines">{houseBot(level)}</span>
    <span class="figure">{rating}</span>
  </li>
);

/** The house bots stand among the settled ratings, and provisional ones follow under a heading. */
function rowsOf({ rows, anchors, next }: LadderPage, isFirst: boolean, own: string | undefined) {
  const itemOf = (row: LadderRow) => <Row key={row.handle} row={row} isOwn={row.handle === own} />;
  const [settled, provisional] = [false, true].map((kind) => rows.filter((row) => row.provisional === kind));
  const top = isFirst ? Infinity : (settled[0]?.rating ?? -Infinity);
  const bottom = next && !provisional.length ? (rows.at(-1)?.rating ?? 0) : -Infinity;
  const marks = Object.entries(anchors).filter(([, rating]) => rating <= top && rating >= bottom);
  const scale = [
    ...settled.map((row) => ({ rating: row.rating, item: itemOf(row) })),
    ...marks.map(([level, rating]) => ({
      rating,
      item: <Anchor key={` ${level}`} level={level as Level} rating={rating} />,
    })),
  ].sort((one, other) => other.rating - one.rating);
  return (
    <>
      <ol class="rows">{scale.map(({ item }) => item)}</ol>
      {provisional.length > 0 && (
        <>
          <h2>{t.league.ladder.provisional}</h2>
          <ol class="rows">{provisional.map(itemOf)}</ol>
        </>
      )}
    </>
  );
}

export function LadderScreen({ id }: { id: string }) {
  const words = t.league.ladder;
  const ladder = (id.toLowerCase().replace(/\W+$/, "") === "bots" ? "bots" : "people") as Ladder;
  const list = usePages((cursor) => pages.ladder(ladder, cursor), REFRESH_MS);
  const own = currentMembership()?.handle;
  const links = Object.entries(t.league.ladders).map(([name, label]) => [`#ladder=${name}`, label]);
  return (
    <LeagueScreen tab="ladder" title={t.league.tabs.ladder}>
      <section class="panel">
        <Tabs label={t.league.tabs.ladder} current={`#ladder=${ladder}`} links={links} />
        {own && ladder === "people" && <OwnRating handle={own} />}
        <Pending of={list} />
        {list.answer?.total === 0 && <p>{words.empty}</p>}
        {list.answer && rowsOf(list.answer, list.isFirst, own)}
        {list.pager}
        <p class="quiet">{words.about}</p>
        {ladder === "people" ? (
          <a class="button primary large" href="#rated">
            {t.league.tabs.rated}
          </a>
        ) : (
          <p>
            {words.forAuthors} <code>continental bot SPEC --as HANDLE --ladder</code>
          </p>
        )}
      </section>
    </LeagueScreen>
  );
}
