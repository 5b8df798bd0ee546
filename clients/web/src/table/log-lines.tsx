// The log, as it is read and as it is spoken.

import type { View } from "continental-client";
import { Sentence } from "../shared/card";
import { spoken } from "../text";
import { narrate } from "../text/narration";
import type { Line } from "./log";

const LINES_ANNOUNCED = 8;

/** A line names whoever had a seat when it happened. */
function textOf({ event, formerNames }: Line, view: View, viewer: number | undefined) {
  if (!formerNames) return narrate(event, view, viewer);
  const seats = view.seats.map((seat, number) => seat && { ...seat, name: formerNames[number] ?? seat.name });
  return narrate(event, { ...view, seats }, viewer !== undefined && viewer in formerNames ? undefined : viewer);
}

export const toldLines = (log: Line[], view: View, viewer: number | undefined) =>
  log
    .map((line) => ({ id: line.id, type: line.event.type, text: textOf(line, view, viewer) }))
    .filter(({ text }) => text);

export type Lines = ReturnType<typeof toldLines>;

/** Newest first. */
export const LogLines = ({ lines }: { lines: Lines }) => (
  <ol class="log">
    {lines.toReversed().map(({ id, type, text }) => (
      <li key={id} class={type}>
        <Sentence text={text} />
      </li>
    ))}
  </ol>
);

/** For screen readers. */
export const SpokenLog = ({ lines }: { lines: Lines }) => (
  <div class="unseen" role="log">
    {lines.slice(-LINES_ANNOUNCED).map(({ id, text }) => (
      <p key={id}>{spoken(text)}</p>
    ))}
  </div>
);
