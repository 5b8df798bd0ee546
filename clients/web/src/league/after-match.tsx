// What a ladder or tournament game leads on to, under its result.

import type { View } from "continental-client";
import { useEffect } from "preact/hooks";
import { account } from "../account/account";
import { useQuery } from "../shared/query";
import { hashOf } from "../shared/router";
import type { Session } from "../table/session";
import { t } from "../text";
import { currentMembership, pages } from "./membership";
import { profileLink, signed } from "./parts";

/** The server pushes the new rating. The profile has it for a page that was not there to hear. */
function RatingChange({ handle, table }: { handle: string; table: string }) {
  const { lastRating } = currentMembership() ?? {};
  const pushed = lastRating?.table === table ? lastRating : undefined;
  const ask = async () => (await pages.profile(handle)).games.find((one) => one.table === table);
  const { answer } = useQuery(() => (pushed ? undefined : ask()), [account.status]);
  const game = pushed ?? answer;
  return (
    <p class="centred" role="status">
      {game && (
        <a class="handle" href={profileLink(handle)}>
          {t.league.match.rating(game.rating, signed(game.change))}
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
      {view.ended_early || view.result?.unrated?.includes(session.seat ?? -1) ? (
        <p class="centred">{t.league.match.notRated}</p>
      ) : (
        <RatingChange handle={handle} table={session.id} />
      )}
      {onward("#rated", t.league.match.again)}
    </div>
  );
}
