// A handle's profile: its rating over time, and its rated games.

import type { ProfilePage, RatedGame } from "continental-client";
import { Icon } from "../shared/icons";
import { isolated, t } from "../text";
import { pages } from "./membership";
import { OnlineBots } from "./online-bots";
import { dateOf, dotted, LeagueScreen, margin, Pending, ratingText, signed, usePages } from "./parts";
import { RatingChart } from "./rating-chart";

const REFRESH_MS = 30_000;

function Game({ game: { table, at, place, forfeit, rating, change, seat, names, levels } }: { game: RatedGame }) {
  const others = names.flatMap((name, number) => {
    const level = levels[number];
    return number === seat ? [] : isolated(name) + (level ? ` (${t.league.levels[level]})` : "");
  });
  return (
    <li>
      <a class="row" href={`#replay=${table}`}>
        <span class="two-lines">
          <strong>{dotted(t.league.place(place, names.length), forfeit && t.league.forfeit)}</strong>
          <span>{dotted(dateOf(at), others.join(", "))}</span>
        </span>
        <span class="figure">
          <strong>{signed(change)}</strong>
          <span>{rating}</span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}

function Summary({ profile }: { profile: ProfilePage }) {
  const { ladder, rank, played, since, history, provisional } = profile;
  const words = t.league.profile;
  return (
    <section class="panel">
      <p class="big-rating">
        {played ? (
          <>
            <strong>{ratingText(profile)}</strong> <span class="quiet">{margin(profile)}</span>
          </>
        ) : (
          t.league.unrated
        )}
      </p>
      <p>
        <a class="handle" href={`#ladder=${ladder}`}>
          {t.league.ladders[ladder]}
        </a>{" "}
        · {dotted(rank && t.league.rank(rank), t.league.games(played), words.since(dateOf(since)))}
      </p>
      {history.length > 0 && <RatingChart history={history} />}
      {played > 0 && (
        <p class="quiet">
          {words.band} {provisional && words.provisional}
        </p>
      )}
    </section>
  );
}

export function PlayerScreen({ id }: { id: string }) {
  const words = t.league.profile;
  const list = usePages((cursor) => pages.profile(id, cursor), REFRESH_MS);
  const profile = list.answer;
  return (
    <LeagueScreen tab="ladder" title={profile?.handle ?? words.title}>
      <Pending of={list} missing={words.missing} />
      {profile && <Summary profile={profile} />}
      {profile?.bot && <OnlineBots only={profile.handle} />}
      {profile?.played ? (
        <section class="panel">
          <h2>{words.games}</h2>
          <ul class="rows">
            {profile.games.map((game) => (
              <Game key={game.table} game={game} />
            ))}
          </ul>
          {list.pager}
        </section>
      ) : undefined}
    </LeagueScreen>
  );
}
