// The player's finished games, and the way to open a saved one.

import type { GameRow } from "continental-client";
import { useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { openRecordFile } from "../replay/record";
import { useAction } from "../shared/action";
import { recordPath } from "../shared/http";
import { Icon } from "../shared/icons";
import { finishedGames } from "../shared/own-games";
import { useQuery } from "../shared/query";
import { forfeitInWords, forfeitOf } from "../table/outcome";
import { isolated, language, t } from "../text";
import { unfinishedCount } from "./my-games";

export const SaveGame = ({ table }: { table: string }) => (
  <a
    class="icon-button"
    href={recordPath(table)}
    download={`continental-${table}.json`}
    aria-label={t.result.download}
    title={t.result.download}
  >
    <Icon name="save" />
  </a>
);

export function outcomeOf({ seat, totals, result, away, ended_early }: GameRow) {
  const [place = 0, forfeit] = [result?.places?.[seat], forfeitOf(result, seat)];
  if (ended_early) return t.games.endedEarly;
  if (forfeit) return `${t.games.place(place, totals.length)} · ${forfeitInWords(forfeit)}`;
  if (result?.unrated?.includes(seat)) return `${t.games.place(place, totals.length)} · ${t.league.match.unratedSeat}`;
  if (away?.includes(seat)) return t.games.byBot;
  return place === 1 ? t.games.won : t.games.place(place, totals.length);
}

const REFRESH_MS = 300_000;
const [FIRST_SHOWN, MORE_SHOWN] = [5, 20];

export function RecentGames() {
  const [most, setMost] = useState(FIRST_SHOWN);
  const { run, problem } = useAction({ needsServer: false });
  const picker = useRef<HTMLInputElement>(null);
  const { client, status } = account;
  const online = status === "online";
  const ask = () => (online && client ? finishedGames(client, most) : undefined);
  const { answer, failure: error, refresh: retry } = useQuery(ask, [online, most, unfinishedCount.value], REFRESH_MS);
  const games = answer?.games;
  const failed = error || status === "lost";
  const open = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    if (file) await run(() => openRecordFile(file));
    input.value = "";
  };
  const dates = new Intl.DateTimeFormat(language(), {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "numeric",
  });
  return (
    <section class="panel">
      <h2>{t.games.recent}</h2>
      {!failed && (!client || games?.length === 0) && <p class="quiet">{t.games.noGames}</p>}
      {failed && <p class="quiet">{t.games.failed}</p>}
      {error && (
        <button type="button" class="link" onClick={retry}>
          {t.games.retry}
        </button>
      )}
      <ul class="rows">
        {games?.map((game) => (
          <li class="finished-game" key={game.table}>
            <a class="row" href={`#replay=${game.table}`}>
              <span class="two-lines">
                <strong>
                  {outcomeOf(game)} · {t.table.points(game.totals[game.seat])}
                </strong>
                <span>
                  {dates.format(game.at)} ·{" "}
                  {game.names
                    .filter((_, seat) => seat !== game.seat)
                    .map(isolated)
                    .join(", ")}
                </span>
              </span>
            </a>
            <SaveGame table={game.table} />
          </li>
        ))}
      </ul>
      {answer?.hasMore && (
        <button type="button" class="button" onClick={() => setMost(most + MORE_SHOWN)}>
          {t.games.more}
        </button>
      )}
      <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
      <button type="button" class="link" onClick={() => picker.current?.click()}>
        {t.games.openRecord}
      </button>
      <p class="problem" role="alert">
        {problem}
      </p>
    </section>
  );
}
