// What is going on now: ladder games to watch, and bots to play.

import type { LiveGame } from "continental-client";
import { useQuery } from "../shared/query";
import { t } from "../text";
import { pages } from "./membership";
import { OnlineBots } from "./online-bots";
import { houseBot, LeagueScreen, Pending } from "./parts";

const REFRESH_MS = 5_000;

function Game({ game: { table, ladder, seats } }: { game: LiveGame }) {
  const players = seats.flatMap(({ handle, rating }) => (handle ? `${handle} (${rating})` : []));
  const bots = new Set(seats.flatMap(({ level }) => (level ? houseBot(level) : [])));
  return (
    <li class="row">
      <span class="two-lines">
        <strong>{players.join(", ")}</strong>
        <span>{[t.league.ladders[ladder], ...bots].join(" · ")}</span>
      </span>
      <a class="button" href={`#watch=${table}`} aria-label={`${t.home.watch}: ${players.join(", ")}`}>
        {t.home.watch}
      </a>
    </li>
  );
}

export function LiveScreen() {
  const words = t.league.live;
  const polled = useQuery(() => pages.liveGames(), [], REFRESH_MS);
  return (
    <LeagueScreen tab="live" title={t.league.tabs.live}>
      <section class="panel">
        <h2>{words.games}</h2>
        <Pending of={polled} />
        {polled.answer?.length === 0 && (
          <>
            <p class="quiet">{words.none}</p>
            <a class="button primary" href="#rated">
              {t.league.tabs.rated}
            </a>
          </>
        )}
        <ul class="rows">
          {polled.answer?.map((game) => (
            <Game key={game.table} game={game} />
          ))}
        </ul>
      </section>
      <OnlineBots />
    </LeagueScreen>
  );
}
