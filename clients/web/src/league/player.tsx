// A handle's profile: its rating over time, and its rated games.

import type { ProfilePage, RatedGame } from "continental-client";
import { Icon } from "../shared/icons";
import { forfeitInWords, forfeitOf } from "../table/outcome";
import { isolated, t } from "../text";
import { pages } from "./membership";
import { OnlineBots } from "./online-bots";
import { dateOf, dotted, LeagueScreen, margin, Pending, rankText, ratingText, signed, usePages } from "./parts";
import { RatingChart } from "./rating-chart";

const REFRESH_MS = 30_000;

function Game({ game }: { game: RatedGame }) {
  const { table, at, place, result, rating, change, seat, names, levels, version } = game;
  const forfeit = forfeitOf(result, seat);
  const others = names.flatMap((name, number) => {
    const level = levels[number];
    return number === seat ? [] : isolated(name) + (level ? ` (${t.league.levels[level]})` : "");
  });
  return (
    <li>
      <a class="row" href={`#replay=${table}`}>
        <span class="two-lines">
          <strong>{dotted(t.league.place(place, names.length), forfeit && forfeitInWords(forfeit))}</strong>
          <span>{dotted(dateOf(at), version && isolated(version), others.join(", "))}</span>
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
  const { ladder, played, since, history, provisional } = profile;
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
        · {dotted(played && rankText(profile), t.league.games(played), words.since(dateOf(since)))}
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

/** Each version's rating, so that an author sees whether the new one is better. */
function Versions({ profile: { version, versions } }: { profile: ProfilePage }) {
  const words = t.league.profile;
  const isUntried = version !== null && !versions.some((one) => one.version === version);
  if (!isUntried && !versions.some((one) => one.version)) return undefined;
  return (
    <section class="panel versions">
      <h2>{words.versions}</h2>
      <ul class="rows">
        {isUntried && (
          <li class="row">
            <span class="two-lines">
              <strong>{isolated(version)}</strong>
              <span>{dotted(words.current, t.league.unrated)}</span>
            </span>
          </li>
        )}
        {versions.map((one) => (
          <li class="row" key={one.version}>
            <span class="two-lines">
              <strong>{one.version ? isolated(one.version) : words.noVersion}</strong>
              <span>{dotted(one.version === version && words.current, t.league.games(one.games), dateOf(one.at))}</span>
            </span>
            <span class="figure">
              <strong>{ratingText(one)}</strong>
              <span>{margin(one)}</span>
            </span>
          </li>
        ))}
      </ul>
      <p class="quiet">{words.aboutVersions}</p>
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
      {profile && <Versions profile={profile} />}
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
