// The line above the felt that says why the game stands still, or why the player has no seat.

import type { View } from "continental-client";
import { seatAt } from "continental-client";
import { contestNews } from "../league/table-news";
import { canHandToBot } from "../room/seat-list";
import { isolated, t } from "../text";
import type { Session } from "./session";

export type Props = { session: Session; view: View };

export type News = { text: string; label?: string; act?: () => Promise<unknown> };

const LONGEST_NAME = 14;

/** A long name is cut short, since each line here takes room from the cards. */
function nameAt(view: View, seat: number) {
  const letters = [...seatAt(view, seat).name];
  return isolated(letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 2).join("")}…` : letters.join(""));
}

function seatNews({ session, view }: Props): News | undefined {
  if (session.seat !== undefined || view.winners) return undefined;
  const [offered] = view.offered_seats ?? [];
  if (offered === undefined) {
    return session.wasTurnedAway ? { text: view.hosted ? t.frame.lateAskHost : t.frame.late } : undefined;
  }
  const text = t.frame.seatOnOffer(nameAt(view, offered));
  return { text, label: t.room.sit, act: () => session.sit(offered) };
}

function standstill({ session, view }: Props): News | undefined {
  const { table, seat: own } = session;
  if (view.winners) return undefined;
  if (view.paused) {
    const text = t.company.game_paused(view.paused_by === own ? t.you : nameAt(view, view.paused_by ?? 0));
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

export const Banners = (props: Props) =>
  [contestNews(props) ?? seatNews(props), standstill(props)].map(
    (news) =>
      news && (
        <p key={news.text}>
          <span>{news.text}</span>
          {news.act && (
            <button type="button" class="button" onClick={() => news.act && props.session.attempt(news.act)}>
              {news.label}
            </button>
          )}
        </p>
      ),
  );
