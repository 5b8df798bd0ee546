// A tournament's standings, and the tables of one round.

import type { Level, RoundGame, Standings, StandingsRow } from "continental-client";
import { classes } from "../shared/classes";
import { Select } from "../shared/fields";
import { IconButton } from "../shared/icons";
import { forfeitInWords, forfeitOf } from "../table/outcome";
import { language, t } from "../text";
import { currentMembership } from "./membership";
import { dotted, Handle, houseBot, watchLink } from "./parts";

function detailsOf({ bot, games, wins, forfeits, total, withdrawn, removed }: StandingsRow) {
  const words = t.league.tournament;
  const cardPoints = games > forfeits && words.total(total);
  const record = [t.league.games(games), words.wins(wins), forfeits && words.forfeits(forfeits), cardPoints];
  return dotted(bot && t.table.bot, withdrawn && (removed ? words.removed : words.withdrawn), ...(games ? record : []));
}

/** `onRemove` is the organiser's. */
export function StandingsPanel({
  standings,
  own,
  onRemove,
}: {
  standings: Standings;
  own?: string;
  onRemove?: (handle: string) => void;
}) {
  const words = t.league.tournament;
  const { rows, round, tournament } = standings;
  const path = `v1/tournaments/${tournament}`;
  return (
    <section class="panel">
      <h2>{round ? words.standings : words.entrants(rows.length)}</h2>
      <ol class="rows">
        {rows.map((row) => (
          <li key={row.handle} class={classes({ row: true, mine: row.handle === own })}>
            {round > 0 && <span class="rank">{row.rank}</span>}
            <span class="two-lines">
              <strong>
                <Handle handle={row.handle} />
              </strong>
              <span>{detailsOf(row)}</span>
            </span>
            {round > 0 && (
              <span class="figure">
                <strong>{row.points.toLocaleString(language())}</strong>
                <span>{words.points}</span>
              </span>
            )}
            {onRemove && !row.withdrawn && (
              <IconButton icon="close" label={words.remove(row.handle)} onClick={() => onRemove(row.handle)} />
            )}
          </li>
        ))}
      </ol>
      <p class="quiet">{words.scoring}</p>
      {rows.length > 0 && (
        <div class="league-buttons">
          <a class="button" href={`${path}/standings.csv`} download="standings.csv">
            {words.save("CSV")}
          </a>
          <a class="button" href={`${path}/standings.json`} download="standings.json">
            {words.save("JSON")}
          </a>
        </div>
      )}
    </section>
  );
}

function Game({
  game: { table, handles, places, totals, result, played },
  number,
  level,
  bots,
  own,
}: {
  game: RoundGame;
  number: number;
  level: Level;
  bots: Set<string>;
  own?: string;
}) {
  const words = t.league.tournament;
  const isOwn = currentMembership()?.matches.has(table);
  const seats = handles.map((_, seat) => seat).sort((one, other) => (places ? places[one] - places[other] : 0));
  const watch = [
    watchLink(
      table,
      handles.every((handle) => !handle || bots.has(handle)),
    ),
    t.home.watch,
  ];
  const [href, label] = places ? [`#replay=${table}`, words.replay] : isOwn ? [`#table=${table}`, t.home.enter] : watch;
  const scoreOf = (seat: number) => {
    const forfeit = handles[seat] && forfeitOf(result, seat);
    return forfeit ? forfeitInWords(forfeit) : totals?.[seat];
  };
  return (
    <li class="round-game">
      <div class="row">
        <h3>{words.table(number)}</h3>
        {places && !played ? (
          <span class="quiet">{words.notPlayed}</span>
        ) : (
          <a class="button" href={href} aria-label={`${label}: ${words.table(number)}`}>
            {label}
          </a>
        )}
      </div>
      <ul>
        {seats.map((seat) => (
          <li class={classes({ quiet: !handles[seat], mine: handles[seat] === own })}>
            {places && played && <span class="rank">{places[seat]}</span>}
            <span class="two-lines">{handles[seat] ?? houseBot(level)}</span>
            <span class="score">{scoreOf(seat)}</span>
          </li>
        ))}
      </ul>
    </li>
  );
}

/** `onRound` gets undefined for the latest, which the panel then keeps up with. */
export function RoundPanel({
  standings: { round, shown_round, tables, level, rows },
  own,
  onRound,
}: {
  standings: Standings;
  own?: string;
  onRound: (round?: number) => void;
}) {
  const words = t.league.tournament;
  const bots = new Set(rows.flatMap(({ bot, handle }) => (bot ? handle : [])));
  const rounds: [number, string][] = Array.from({ length: round }, (_, n) => [n + 1, words.round(n + 1)]);
  return (
    <section class="panel">
      <h2>{words.round(shown_round)}</h2>
      {round > 1 && (
        <Select
          label={words.show}
          value={shown_round}
          choices={rounds}
          onChange={(chosen) => onRound(chosen === round ? undefined : chosen)}
        />
      )}
      <ul class="rows">
        {tables.map((game, n) => (
          <Game key={game.table} game={game} number={n + 1} level={level} bots={bots} own={own} />
        ))}
      </ul>
    </section>
  );
}
