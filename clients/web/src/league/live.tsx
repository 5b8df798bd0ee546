// What is going on now: ladder games to watch, and bots to play.

import type { FinishedGame, Ladder, Level, LiveGame } from "continental-client";
import { useQuery } from "../shared/query";
import { t } from "../text";
import { pages } from "./membership";
import { OnlineBots } from "./online-bots";
import { houseBot, LeagueScreen, Pending, watchLink } from "./parts";

const REFRESH_MS = 5_000;

function Game({
  href,
  ladder,
  players,
  levels,
}: {
  href: string;
  ladder: Ladder;
  players: string[];
  levels: (Level | null)[];
}) {
  const bots = new Set(levels.flatMap((level) => (level ? houseBot(level) : [])));
  return (
    <li class="row">
      <span class="two-lines">
        <strong>{players.join(", ")}</strong>
        <span>{[t.league.ladders[ladder], ...bots].join(" · ")}</span>
      </span>
      <a class="button" href={href} aria-label={`${t.home.watch}: ${players.join(", ")}`}>
        {t.home.watch}
      </a>
    </li>
  );
}

const inPlay = ({ table, ladder, seats }: LiveGame) => (
  <Game
    key={table}
    href={watchLink(table, ladder === "bots")}
    ladder={ladder}
    players={seats.flatMap(({ handle, rating }) => (handle ? `${handle} (${rating})` : []))}
    levels={seats.map(({ level }) => level)}
  />
);

const over = ({ table, ladder, names, levels }: FinishedGame) => (
  <Game
    key={table}
    href={watchLink(table, true)}
    ladder={ladder}
    players={names.filter((_, seat) => !levels[seat])}
    levels={levels}
  />
);

export function LiveScreen() {
  const words = t.league.live;
  const polled = useQuery(() => pages.latestGames(), [], REFRESH_MS);
  const { games, finished = [] } = polled.answer ?? {};
  return (
    <LeagueScreen tab="live" title={t.league.tabs.live}>
      <section class="panel">
        <h2>{words.games}</h2>
        <Pending of={polled} />
        {games?.length === 0 && (
          <>
            <p class="quiet">{words.none}</p>
            <a class="button primary" href="#rated">
              {t.league.tabs.rated}
            </a>
          </>
        )}
        <ul class="rows">{games?.map(inPlay)}</ul>
      </section>
      <OnlineBots />
      {finished.length > 0 && (
        <section class="panel">
          <h2>{words.finished}</h2>
          <p class="quiet">{words.aboutFinished}</p>
          <ul class="rows">{finished.map(over)}</ul>
        </section>
      )}
    </LeagueScreen>
  );
}
