// The player's unfinished games, as the server lists them.

import type { Client, GameRow, Progress } from "continental-client";
import { currentMembership } from "../league/membership";
import { useAction } from "../shared/action";
import { classes } from "../shared/classes";
import { useConfirm } from "../shared/confirm";
import { Icon, IconButton } from "../shared/icons";
import { useQuery } from "../shared/query";
import { explain, isolated, t } from "../text";

const REFRESH_MS = 4_000;

async function unfinishedGames(client: Client) {
  const games = [];
  for await (const game of client.allGames({ unfinished: true })) games.push(game);
  return games;
}

function stateOf({ names, seat, away }: GameRow, { status, invited, paused, turn, deal = 1, deals }: Progress) {
  const words = t.home;
  if (invited) return words.seatKept;
  if (status === "waiting") return t.room.title;
  const whose = turn === seat ? words.yourTurn : turn !== undefined && words.turnOf(isolated(names[turn]));
  const state = paused ? words.paused : away?.includes(seat) ? t.table.botPlays : whose;
  return [state, t.frame.deal(deal, deals)].filter(Boolean).join(" · ");
}

function Game({ game, progress, onGiveUp }: { game: GameRow; progress: Progress; onGiveUp: () => void }) {
  const { table, names, seat } = game;
  const others = names.flatMap((name, number) => (name && number !== seat ? number : []));
  const listed = (seats: number[]) => seats.map((number) => isolated(names[number])).join(", ");
  const present = others.filter((number) => progress.online.includes(number));
  const isMatch = currentMembership()?.matches.has(table);
  const calls = progress.invited || (progress.turn === seat && !progress.paused);
  return (
    <li class={classes({ row: true, "my-game": true, calls })}>
      <a class="row" href={`#table=${table}`}>
        <span class="two-lines">
          <strong>{listed(others) || (isMatch ? t.league.match.title : t.home.nobodyYet)}</strong>
          <span class="state">{stateOf(game, progress)}</span>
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

/** It takes no room while there is nothing to show. */
export function MyGames({ client }: { client: Client }) {
  const { answer: games = [], failure, refresh } = useQuery(() => unfinishedGames(client), [client], REFRESH_MS);
  const { run, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const giveUp = (table: string) =>
    confirm(t.leaving.giveUp, t.leaving.giveUpWarning, t.leaving.giveUp, () =>
      run(() => client.giveUp(table).then(refresh)),
    );
  const trouble = problem ?? (failure && client.connected && explain(failure));
  return (
    (games.length > 0 || trouble) && (
      <section class="panel my-games">
        <h2>{t.home.myGames}</h2>
        <ul class="rows">
          {games.map(
            (game) =>
              game.progress && (
                <Game key={game.table} game={game} progress={game.progress} onGiveUp={() => giveUp(game.table)} />
              ),
          )}
        </ul>
        <p class="problem" role="alert">
          {trouble}
        </p>
        {dialog}
      </section>
    )
  );
}
