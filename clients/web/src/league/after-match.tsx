// What a ladder or tournament game leads on to, under its result.

import type { View } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../shared/query";
import { hashOf } from "../shared/router";
import type { Session } from "../table/session";
import { t } from "../text";
import { currentMembership, pages } from "./membership";
import { dotted, profileLink, signed } from "./parts";

const [SOON_MS, LATER_MS] = [2_000, 600_000];
const MOST_ASKS = 10;

/** The game may be rated a moment after its end. */
function RatingChange({ handle, table }: { handle: string; table: string }) {
  const [asks, setAsks] = useState(0);
  const ask = async () => {
    const game = (await pages.profile(handle)).games.find((one) => one.table === table);
    setAsks((count) => (game ? MOST_ASKS : count + 1));
    return game;
  };
  const isDone = asks >= MOST_ASKS;
  const { answer: game } = useQuery(ask, [], isDone ? LATER_MS : SOON_MS);
  const text =
    game && dotted(t.league.match.rating(game.rating, signed(game.change)), game.forfeit && t.league.forfeit);
  return (
    <p class="centred" role="status">
      {text && (
        <a class="handle" href={profileLink(handle)}>
          {text}
        </a>
      )}
    </p>
  );
}

export function AfterMatch({ session, view }: { session: Session; view: View }) {
  const [kind, id] = (view.contest ?? "").split(":");
  const membership = currentMembership();
  useEffect(() => membership?.refresh(), []);
  const handle = session.seat !== undefined && membership?.handle;
  const onward = (href: string, label: string) => (
    <a class="button primary large" href={href}>
      {label}
    </a>
  );
  if (kind === "tournament") return onward(hashOf({ page: kind, id }), t.league.tournament.standings);
  if (!handle) return onward("#live", t.league.live.games);
  return (
    <div class="stack">
      <RatingChange handle={handle} table={session.id} />
      {onward("#rated", t.league.match.again)}
    </div>
  );
}
