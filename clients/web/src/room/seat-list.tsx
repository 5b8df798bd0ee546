// Who has each seat, with what the player may do about it. The waiting room and the game share it.

import type { Level, View } from "continental-client";
import { classes } from "../shared/classes";
import { useConfirm } from "../shared/confirm";
import { Avatar, IconButton } from "../shared/icons";
import { botTag } from "../table/seat-head";
import type { Session } from "../table/session";
import { isolated, t } from "../text";
import { waitingInWords } from "./seat-requests";

export type SeatProps = { session: Session; view: View; seat: number };

/** The name of a player for whom the seat is kept, and who has not come. */
export function keptFor(view: View, seat: number) {
  const occupant = view.seats[seat];
  const kept = (!occupant || (occupant.bot && !view.contest)) && view.reserved?.find((one) => one.seat === seat);
  return kept ? kept.name || t.room.aPlayer : undefined;
}

/** Whether the player can have a house bot play for this seat's absent player. */
export const canHandToBot = ({ session, view, seat }: SeatProps) =>
  session.isPlaying && view.status !== "waiting" && !view.contest && session.isAbsent(seat) && !view.seats[seat]?.away;

function tagsOf({ session, view, seat }: SeatProps) {
  const occupant = view.seats[seat];
  const kept = keptFor(view, seat);
  return [
    seat === session.seat && t.you,
    view.host === seat && t.room.host,
    occupant?.bot && botTag(occupant.level),
    occupant?.away ? t.room.botPlays : session.isAbsent(seat) && t.room.absent,
    occupant && kept && t.room.keptFor(isolated(kept)),
    occupant?.hints && t.coach.hasHints,
    view.offered_seats?.includes(seat) && t.room.onOffer,
  ].filter(Boolean);
}

function SeatRow({
  session,
  view,
  seat,
  level,
  confirm,
}: SeatProps & { level: Level; confirm: ReturnType<typeof useConfirm>["confirm"] }) {
  const { table } = session;
  const occupant = view.seats[seat];
  const kept = keptFor(view, seat);
  const isWaiting = view.status === "waiting";
  const hosts = session.isHost && view.status !== "finished";
  const arranges = isWaiting && session.seat !== undefined && !view.contest && (hosts || !view.hosted);
  const name = occupant?.name ?? (kept ? t.room.keptFor(isolated(kept)) : t.room.free);

  // The seat may have changed hands while the question was open.
  const remove = () => table.view.seats[seat]?.name === occupant?.name && session.attempt(() => table.remove(seat));
  const askToRemove = () => {
    const who = isolated(occupant?.name ?? kept ?? "");
    const warning = !occupant ? t.room.releaseWarning : isWaiting ? t.room.removeWarning : t.room.removeInGameWarning;
    if (occupant?.bot) remove();
    else confirm(t.room.remove(who), warning(who), t.room.remove(who), remove);
  };
  const link = (label: string, action: () => Promise<unknown>) => (
    <button type="button" class="link" onClick={() => session.attempt(action)}>
      {label}
    </button>
  );
  const isOffered = view.offered_seats?.includes(seat);
  const offer = () => table.offerSeat(seat, !isOffered);
  const askToOffer = async () => {
    if (isOffered || occupant?.bot) return offer();
    const offerIfSame = () => table.view.seats[seat]?.name === name && session.attempt(offer);
    return confirm(t.room.offer, t.room.offerWarning(isolated(name)), t.room.offer, offerIfSame);
  };
  const canOffer = hosts && !isWaiting && (occupant?.bot || occupant?.away);
  const canRemove = occupant ? hosts && seat !== session.seat && (isWaiting || !occupant.bot) : arranges && kept;
  const hasCompany = view.seats.some((other, number) => number !== seat && other && !other.bot);
  const canSetHints = hosts && occupant && !occupant.bot && (hasCompany || occupant.hints);
  const tags = tagsOf({ session, view, seat });

  return (
    <li class={classes({ row: true, "seat-row": true, absent: session.isAbsent(seat) })}>
      {occupant ? <Avatar name={name} seat={seat} /> : <span class="avatar free" />}
      <span class="two-lines">
        <strong class={classes({ name: true, quiet: !occupant })}>{name}</strong>
        {tags.length > 0 && <span>{tags.join(" · ")}</span>}
      </span>
      {!occupant && arranges && link(t.room.addBot, () => session.addBot(level, seat))}
      {canHandToBot({ session, view, seat }) && link(t.room.handToBot, () => table.handToBot(seat))}
      {canOffer && link(isOffered ? t.room.withdraw : t.room.offer, askToOffer)}
      {canSetHints &&
        link(occupant.hints ? t.coach.stopHints : t.coach.allowHints, () => table.allowHints(seat, !occupant.hints))}
      {canRemove && (
        <IconButton icon="close" label={t.room.remove(occupant?.name ?? kept ?? "")} onClick={askToRemove} />
      )}
    </li>
  );
}

/** `level` is that of any bot that is added. */
export function SeatList({ session, view, level }: { session: Session; view: View; level: Level }) {
  const { confirm, dialog } = useConfirm();
  const waiting = waitingInWords(session);
  return (
    <>
      <ul class="rows" aria-live="polite" aria-label={t.table.players}>
        {view.seats.map((_, seat) => (
          <SeatRow {...{ session, view, seat, level, confirm }} />
        ))}
      </ul>
      <div role="status">
        {waiting && (
          <p class="aside">
            {waiting} {view.status === "waiting" ? t.room.howToMakeRoom : t.room.howToGiveSeat}
          </p>
        )}
      </div>
      {dialog}
    </>
  );
}
