// Tells the player, on any screen, that a ladder or tournament game awaits them.

import type { Forfeited, Match } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { account } from "../account/account";
import { cue } from "../shared/alerts";
import { Clock } from "../shared/clock";
import { IconButton } from "../shared/icons";
import { hashOf, router } from "../shared/router";
import { notesOn } from "../shared/storage";
import { currentSession } from "../table/current-session";
import { t } from "../text";
import { currentMembership } from "./membership";

const REFRESH_MS = 4_000;

/** A tab that is out of sight has only its title and its sound. */
function useAlarm(table: string | undefined) {
  useEffect(() => {
    if (!table) return;
    const [before, title] = [document.title, `${t.league.match.ready} · Continental`];
    document.title = title;
    cue("draw");
    return () => {
      if (document.title === title) document.title = before;
    };
  }, [table]);
}

const moreAbout = ({ table, tournament }: Forfeited) =>
  tournament
    ? [hashOf({ page: "tournament", id: tournament }), t.league.tournament.standings]
    : [hashOf({ page: "replay", id: table }), t.result.replay];

export function MatchNotice() {
  const words = t.league.match;
  const membership = currentMembership();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [, tick] = useState(0);
  const now = () => account.client?.now() ?? 0;
  /** The notes tell whether the player has sat down, in whichever tab. */
  const isCalling = ({ table, join_by = 0, waiting }: Match) =>
    (waiting || now() < join_by) && notesOn(table).seat === undefined;

  const atTable = router.route.page === "table" ? router.route.id : undefined;
  const elsewhere = [...(membership?.matches.values() ?? [])].filter(({ table }) => table !== atTable);
  // A game that has begun is listed on the start page, and must not cover another table or a replay.
  const showsCards = Boolean(currentSession.value) || ["replay", "follow"].includes(router.route.page);
  const hasRoom = router.route.page !== "" && !showsCards;
  const shown = elsewhere.filter((match) => !dismissed.includes(match.table) && (hasRoom || isCalling(match)));
  const match = shown.find(isCalling) ?? shown.at(-1);
  const calls = match && isCalling(match);
  useAlarm(calls ? match.table : undefined);
  // No frame says that a match is over.
  useEffect(() => {
    if (!match) return;
    membership?.refresh();
    const timer = setInterval(() => (document.hidden ? tick((ticks) => ticks + 1) : membership?.refresh()), REFRESH_MS);
    return () => clearInterval(timer);
  }, [match?.table, membership]);

  // A forfeit is told until the player closes it, or goes to a table. Its own table tells it in its own way.
  const forfeit = membership?.lastForfeit;
  const [understood, setUnderstood] = useState<Forfeited>();
  const toldByTable = forfeit?.table === atTable ? forfeit : undefined;
  useEffect(() => void (showsCards && setUnderstood(forfeit)), [router.route]);
  useEffect(() => void (toldByTable && setUnderstood(toldByTable)), [toldByTable]);
  const lost = forfeit !== understood && !toldByTable ? forfeit : undefined;
  const close = () => {
    setUnderstood(forfeit);
    if (match) setDismissed([...dismissed, match.table]);
  };

  const kind = match?.tournament ? "tournament" : "ladder";
  const news = [lost && words.youForfeited[lost.reason], match && (calls ? words.calling[kind] : words.playing[kind])];
  const [href, label] = match ? [`#table=${match.table}`, t.home.enter] : lost ? moreAbout(lost) : [];
  return (
    <aside class="announcement match-notice" aria-label={words.title}>
      <p role="alert">{news.filter(Boolean).join(" ")}</p>
      {calls && match.join_by && <Clock deadline={match.join_by} now={now} />}
      {href && (
        <div>
          <a class="button" href={href}>
            {label}
          </a>
          <IconButton icon="close" label={t.close} onClick={close} />
        </div>
      )}
    </aside>
  );
}
