// The player's finished games, and the way to open a saved one.

import type { GameRow } from "continental-client";
import { useRef } from "preact/hooks";
import { account } from "../account/account";
import { recordPath } from "../shared/http";
import { Icon } from "../shared/icons";
import { useQuery } from "../shared/query";
import { forfeitInWords, forfeitOf } from "../table/outcome";
import { isolated, language, t } from "../text";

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

function outcomeOf({ seat, totals, result, away, ended_early }: GameRow) {
  const [place = 0, forfeit] = [result?.places?.[seat], forfeitOf(result, seat)];
  if (ended_early) return t.games.endedEarly;
  if (forfeit) return `${t.games.place(place, totals.length)} · ${forfeitInWords(forfeit)}`;
  if (away?.includes(seat)) return t.games.byBot;
  return place === 1 ? t.games.won : t.games.place(place, totals.length);
}

export function RecentGames({ onFile }: { onFile: (file: File) => Promise<void> }) {
  const picker = useRef<HTMLInputElement>(null);
  const { client, status } = account;
  const online = status === "online";
  const {
    answer: games,
    failure: error,
    refresh: retry,
  } = useQuery(() => (online ? client?.listGames() : undefined), [client, online]);
  const failed = error || status === "lost";
  const open = async ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    if (input.files?.[0]) await onFile(input.files[0]);
    input.value = "";
    scrollTo(0, 0); // A refusal is shown at the top.
  };
  const dates = new Intl.DateTimeFormat(language(), { day: "numeric", month: "short" });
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
      <input ref={picker} type="file" accept=".json,application/json" hidden onChange={open} />
      <button type="button" class="link" onClick={() => picker.current?.click()}>
        {t.games.openRecord}
      </button>
    </section>
  );
}
