// Who sits in a seat, and how they stand.

import type { Level, View } from "continental-client";
import { seatAt } from "continental-client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { CardBack } from "../shared/card";
import { classes } from "../shared/classes";
import { Avatar } from "../shared/icons";
import { t } from "../text";

/** For each seat, whether its player is not connected. A replay has nobody to miss. */
export const AbsentSeats = createContext<boolean[]>([]);

/** What sets a seat apart just now, the most pressing first. */
function SeatTags({ view, seat }: { view: View; seat: number }) {
  const place = (view.window?.claims.indexOf(seat) ?? -1) + 1;
  if (place)
    return (
      <span class="tag claim">
        {t.mayI.name} <b>{place}</b>
      </span>
    );
  if (seatAt(view, seat).away) return <span class="tag">{t.frame.away}</span>;
  return view.dealer === seat && <span class="tag">{t.table.dealer}</span>;
}

export const botTag = (level: Level | undefined) =>
  level ? `${t.table.bot} (${t.league.levels[level]})` : t.table.bot;

export function SeatHead({ view, seat }: { view: View; seat: number }) {
  const { name, bot, level, cards, down, total, away, hints } = seatAt(view, seat);
  const absent = useContext(AbsentSeats)[seat];
  const remark = bot ? botTag(level) : absent && !away && t.room.absent;
  return (
    <div class={classes({ "seat-head": true, absent })}>
      <Avatar name={name} seat={seat} />
      <span class="two-lines">
        <strong>{name}</strong>
        <span>
          {t.table.points(total)}
          {remark && ` · ${remark}`}
          {hints && ` · ${t.coach.hasHints}`}
          <SeatTags view={view} seat={seat} />
        </span>
      </span>
      <span class={classes({ count: true, few: down && cards <= 2 })} role="img" aria-label={t.cards.count(cards)}>
        <CardBack />
        {cards}
      </span>
    </div>
  );
}
