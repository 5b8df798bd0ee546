// What happened at a table, kept as events so that it can be told in any language.

import type { AnyEvent, LostClaim, View } from "continental-client";

const LINES_KEPT = 80;
const UNTOLD = ["turn_started", "window_opened", "window_closed", "passed", "declined", "player_left", "player_joined"];

export interface Line {
  id: number;
  event: AnyEvent | ({ type: "claim_lost" } & LostClaim) | { type: "seat_taken_over"; seat: number; from: string };
  /** Who had each seat then, for the seats that have changed hands since. */
  formerNames?: Record<number, string>;
}

/** The names by seat, with "" for a free one. */
export const namesAt = (view: View | undefined) => view?.seats.map((seat) => seat?.name ?? "") ?? [];

/**
 * The log after these events.
 * @param namesBefore Who had the seats before the first of them.
 */
export function logged(log: Line[], events: Line["event"][], namesBefore: string[]): Line[] {
  let [lines, names] = [[...log], [...namesBefore]];
  const tell = (event: Line["event"]) => lines.push({ id: (lines.at(-1)?.id ?? 0) + 1, event });
  const vacate = (seat: number) => {
    const former = { [seat]: names[seat] };
    lines = lines.slice(-LINES_KEPT).map((line) => ({ ...line, formerNames: { ...former, ...line.formerNames } }));
  };
  for (const event of events) {
    // After an outage the clocks restart for each player who comes back.
    const isRepeat = event.type === "clocks_restarted" && lines.at(-1)?.event.type === event.type;
    if (!UNTOLD.includes(event.type) && !isRepeat) tell(event);
    if (event.type === "player_joined" && names[event.seat]) {
      vacate(event.seat);
      tell({ type: "seat_taken_over", seat: event.seat, from: names[event.seat] });
    }
    if (event.type === "player_joined" || event.type === "player_renamed") names[event.seat] = event.name;
    if (event.type === "player_left") {
      vacate(event.seat);
      names[event.seat] = "";
    }
    if (event.type === "table_changed") {
      for (const seat of names.keys()) if (names[seat] && event.seats[seat] !== seat) vacate(seat);
      names = event.seats.map((old) => names[old ?? -1] ?? "");
    }
  }
  return lines.slice(-LINES_KEPT);
}
