// What happened at a table, kept as events so that it can be told in any language.

import type { AnyEvent, LostClaim } from "continental-client";

const LINES_KEPT = 80;
const UNTOLD = ["turn_started", "window_opened", "window_closed", "passed", "declined", "player_left", "player_joined"];

export type Line = { id: number; event: AnyEvent | ({ type: "claim_lost" } & LostClaim) };

/** The log after these events. */
export function logged(log: Line[], events: Line["event"][]): Line[] {
  const first = (log.at(-1)?.id ?? 0) + 1;
  const told = events.filter(({ type }) => !UNTOLD.includes(type)).map((event, n) => ({ id: first + n, event }));
  return told.length ? [...log, ...told].slice(-LINES_KEPT) : log;
}
