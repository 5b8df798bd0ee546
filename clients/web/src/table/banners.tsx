// The line above the felt that says why the game stands still, or why the player has no seat.

import type { View } from "continental-client";
import { seatAt } from "continental-client";
import type { ComponentChildren } from "preact";
import { contestNews } from "../league/table-news";
import { canHandToBot } from "../room/seat-list";
import { waitingInWords } from "../room/seat-requests";
import { Clock } from "../shared/clock";
import { useSettled } from "../shared/input-guard";
import { gameInProgress } from "../shared/own-games";
import { useQuery } from "../shared/query";
import { notesOn } from "../shared/storage";
import { isolated, t } from "../text";
import { lossInWords } from "./seat-notes";
import type { Session } from "./session";

export type Props = { session: Session; view: View };

/** `until` is a time to count down to. */
export type News = { text: string; until?: number; label?: string; act?: () => Promise<unknown> };

const LONGEST_NAME = 14;

/** A long name is cut short, since each line here takes room from the cards. */
function nameAt(view: View, seat: number, name = seatAt(view, seat).name) {
  const letters = [...name];
  return isolated(letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 2).join("")}…` : letters.join(""));
}

function seatNews({ session, view }: Props, holdsSeat: boolean): News | undefined {
  if (session.seat !== undefined || view.winners) return undefined;
  if (holdsSeat) return { text: t.frame.haveSeat, label: t.frame.toSeat, act: () => session.sit() };
  const [offered] = view.offered_seats ?? [];
  if (offered === undefined) {
    const loss = lossInWords(notesOn(session.id));
    if (loss) return { text: loss };
    return session.wasTurnedAway ? { text: view.hosted ? t.frame.lateAskHost : t.frame.late } : undefined;
  }
  const text = t.frame.seatOnOffer(nameAt(view, offered));
  return { text, label: t.room.sit, act: () => session.sit(offered) };
}

function standstill({ session, view }: Props): News | undefined {
  const { table, seat: own } = session;
  if (view.winners) return undefined;
  if (session.waiting?.outage) {
    const { seats, until } = session.waiting;
    const text = t.league.match.cutOff(seats.map((seat) => nameAt(view, seat)));
    return { text: `${text} ${until ? t.league.match.goesOnIn : t.league.match.organiserDecides}`, until };
  }
  if (view.paused) {
    const pauser = view.paused_by ?? 0;
    const former = session.play.log.findLast(({ event }) => event.type === "game_paused")?.formerNames?.[pauser];
    const text = t.company.game_paused(pauser === own && !former ? t.you : nameAt(view, pauser, former));
    return own === undefined ? { text } : { text, label: t.frame.resume, act: () => table.resume() };
  }
  const hasPeople = view.seats.some((seat) => !seat?.bot);
  if (own === undefined && hasPeople && !view.contest && session.online?.length === 0)
    return { text: t.frame.deserted };
  const seat = [view.turn ?? 0, ...view.seats.keys()].find((seat) => canHandToBot({ session, view, seat }));
  if (seat === undefined) return undefined;
  const text = t.frame.notConnected(nameAt(view, seat));
  return { text, label: t.room.handToBot, act: () => table.handToBot(seat) };
}

/** It comes by itself, perhaps under a finger. */
function NewsLine({
  text,
  label,
  clock,
  onPress,
}: Pick<News, "text" | "label"> & { clock?: ComponentChildren; onPress?: () => void }) {
  const settled = useSettled();
  return (
    <p>
      <span>{text}</span>
      {clock}
      {onPress && (
        <button type="button" class="button" aria-disabled={!settled} onClick={() => settled && onPress()}>
          {label}
        </button>
      )}
    </p>
  );
}

export function Banners({ onPlayers, ...props }: Props & { onPlayers: () => void }) {
  const { session } = props;
  const { client, id, onlyWatches } = session;
  const { answer: ownGame } = useQuery(() => (onlyWatches ? gameInProgress(client, id) : undefined), [onlyWatches]);
  const waiting = waitingInWords(session);
  const news = [contestNews(props) ?? seatNews(props, Boolean(ownGame)), standstill(props)].filter(
    (one) => one !== undefined,
  );
  return (
    <>
      {news.map(({ text, until, label, act }) => (
        <NewsLine
          key={text}
          text={text}
          label={label}
          clock={until && <Clock deadline={until} now={session.now} />}
          onPress={act && (() => session.attempt(act))}
        />
      ))}
      {waiting && <NewsLine text={waiting} label={t.room.giveSeat} onPress={onPlayers} />}
    </>
  );
}
