// Events as sentences.

import type { DealEnded, LostClaim, View } from "continental-client";
import type { Line } from "../table/log";
import { isVoid, winnersOf } from "../table/outcome";
import { isolated, marked, t } from "./index";
import { narrateCompany } from "./narration-company";

export type Namer = (seat: number) => string;

export const namer =
  (view: View, viewer: number | undefined): Namer =>
  (seat) =>
    seat === viewer ? t.you : isolated(view.seats[seat]?.name ?? "");

/** A seat that a house bot finished did not win by its player's hand. */
export function whoWon(view: View, viewer: number | undefined) {
  const winners = winnersOf(view);
  if (!winners.length || isVoid(view)) return t.league.match.noWinner;
  const names = winners.map((seat) =>
    view.seats[seat]?.away ? t.result.standIn(namer(view, undefined)(seat)) : namer(view, viewer)(seat),
  );
  return t.result.won(names);
}

export const whyLost = ({ reason, card, to }: LostClaim, name: Namer) =>
  t.lost[reason]?.(marked(card), to === undefined ? "" : name(to)) ?? t.errors.too_late;

export function howItEnded({ reason, out, points }: DealEnded, name: Namer) {
  if (out === undefined) return t.result[reason]("");
  return points[out] < 0 ? t.result.bonus(name(out), -points[out]) : t.result[reason](name(out));
}

/** Gives "" for an event that is not worth a line. */
export function narrate(event: Line["event"], view: View, viewer: number | undefined) {
  const name = namer(view, viewer);
  const { log } = t;
  switch (event.type) {
    case "dealer_chosen":
      return event.draws.length ? log.cut(event.draws.map(({ seat, card }) => `${name(seat)} ${marked(card)}`)) : "";
    case "deal_started":
      return log.dealStarted(event.deal, t.contract(event.contract), name(event.dealer));
    case "drew":
      return log.drew[event.source](name(event.seat), event.card && marked(event.card));
    case "may_i_claimed":
      return log.claimed(name(event.seat), event.place);
    case "may_i_granted":
    case "discarded":
    case "laid_off":
      return log[event.type](name(event.seat), marked(event.card));
    case "swapped":
      return log.swapped(name(event.seat), marked(event.card), marked(event.wild));
    case "laid_down":
    case "timed_out":
      return log[event.type](name(event.seat));
    case "stock_turned":
    case "clocks_restarted": // They may not run yet, since a contest waits for those whom an outage cut off.
      return log[event.type];
    case "seat_taken_over":
      return t.company.seat_taken_over(name(event.seat), isolated(event.from));
    case "claim_lost":
      return whyLost(event, name);
    case "deal_ended":
      return howItEnded(event, name);
    case "game_ended":
      return whoWon(view, viewer);
    default:
      return narrateCompany(event, name);
  }
}
