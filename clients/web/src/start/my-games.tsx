// The player's unfinished games, as the server lists them.

import { signal } from "@preact/signals";
import type { Client, GameRow, Progress } from "continental-client";
import { currentMembership } from "../league/membership";
import { useAction } from "../shared/action";
import { classes } from "../shared/classes";
import { useConfirm } from "../shared/confirm";
import { Icon, IconButton } from "../shared/icons";
import { OWN_GAMES_REFRESH_MS, unfinishedGames } from "../shared/own-games";
import { useQuery } from "../shared/query";
import type { TableNotes } from "../shared/storage";
import { note, visitedTables } from "../shared/storage";
import { lossInWords, noteLostSeats } from "../table/seat-notes";
import { explain, isolated, t } from "../text";

function stateOf({ names, seat, away }: GameRow, progress: Progress, isMatch: boolean | undefined) {
  const { status, invited, paused, turn, deal = 1, deals } = progress;
  const words = t.home;
  if (invited) return words.seatKept;
  if (status === "waiting") return t.room.title;
  const whose = turn === seat ? words.yourTurn : turn !== undefined && words.turnOf(isolated(names[turn]));
  const standstill = isMatch ? t.league.match.standsStill : words.paused;
  const state = paused ? standstill : away?.includes(seat) ? t.table.botPlays : whose;
  return [state, t.frame.deal(deal, deals)].filter(Boolean).join(" · ");
}

function Game({ game, progress, onGiveUp }: { game: GameRow; progress: Progress; onGiveUp: () => void }) {
  const { table, names, seat } = game;
  const others = names.flatMap((name, number) => (name && number !== seat ? number : []));
  const listed = (seats: number[]) => seats.map((number) => isolated(names[number])).join(", ");
  const present = others.filter((number) => progress.online.includes(number));
  const isMatch = currentMembership()?.matches.has(table);
  const calls = isMatch || progress.invited || (progress.turn === seat && !progress.paused);
  return (
    <li class={classes({ row: true, "my-game": true, calls })}>
      <a class="row" href={`#table=${table}`}>
        <span class="two-lines">
          <strong>{listed(others) || (isMatch ? t.league.match.title : t.home.nobodyYet)}</strong>
          <span class="state">{stateOf(game, progress, isMatch)}</span>
          {present.length > 0 && <span class="present">{t.home.present(listed(present))}</span>}
        </span>
        <Icon name="next" />
      </a>
      {progress.status === "waiting" && !isMatch && (
        <IconButton icon="close" label={t.leaving.giveUp} onClick={onGiveUp} />
      )}
    </li>
  );
}

/** A game that leaves this list may have come into that of the finished ones. */
export const unfinishedCount = signal(0);

async function lookUp(client: Client) {
  const games = await unfinishedGames(client);
  unfinishedCount.value = games.length;
  await noteLostSeats(client, games);
  return games;
}

/** A game must not leave the list without a word. */
const LostSeat = ({ table, notes }: { table: string; notes: TableNotes }) => (
  <li class="row">
    <span class="two-lines">
      <p>{lossInWords(notes)}</p>
    </span>
    {notes.lostTo && (
      <a class="button" href={`#table=${table}`}>
        {t.home.enter}
      </a>
    )}
    <IconButton icon="close" label={t.close} onClick={() => note(table, { lostTo: undefined })} />
  </li>
);

/** It takes no room while there is nothing to show. */
export function MyGames({ client }: { client: Client }) {
  const inputs = [client, currentMembership()?.lastForfeit];
  const { answer: games = [], failure, refresh } = useQuery(() => lookUp(client), inputs, OWN_GAMES_REFRESH_MS);
  const losses = visitedTables().filter(([, { lostTo }]) => lostTo !== undefined);
  const { run, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const giveUp = (table: string) =>
    confirm(t.leaving.giveUp, t.leaving.giveUpWarning, t.leaving.giveUp, () =>
      run(() => client.giveUp(table).then(refresh)),
    );
  const trouble = problem ?? (failure && client.connected && explain(failure));
  return (
    (games.length + losses.length > 0 || trouble) && (
      <section class="panel my-games">
        <h2>{t.home.myGames}</h2>
        <ul class="rows">
          {games.map(
            (game) =>
              game.progress && (
                <Game key={game.table} game={game} progress={game.progress} onGiveUp={() => giveUp(game.table)} />
              ),
          )}
          {losses.map(([table, notes]) => (
            <LostSeat key={table} table={table} notes={notes} />
          ))}
        </ul>
        <p class="problem" role="alert">
          {trouble}
        </p>
        {dialog}
      </section>
    )
  );
}
