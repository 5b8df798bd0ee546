// What this browser notes of the player's seat: the evidence for the check of the shuffle, and the seat's loss.

import type { Client, GameRow, Update, View } from "continental-client";
import { refusedWith } from "continental-client";
import type { TableNotes } from "../shared/storage";
import { note, notesOn, visitedTables } from "../shared/storage";
import { isolated, t } from "../text";

/** Evidence about one stay in one seat says nothing of another. */
const NO_EVIDENCE = { entropy: undefined, dealt: undefined, hand: undefined };

/** Call it when the server has said which seat the player has, if any. */
export function noteSeat(table: string, view: View, seat: number | undefined) {
  const noted = notesOn(table);
  const playing = seat !== undefined && view.status === "playing";
  if (noted.seat === seat && Boolean(noted.playing) === playing) return;
  const isLost = noted.seat !== undefined && seat === undefined;
  // Before the game, the host can move a player with their contribution.
  const isAnother = noted.seat !== undefined && noted.seat !== seat && view.status !== "waiting";
  const lostTo = isLost && noted.playing ? view.seats[noted.seat ?? -1]?.name : undefined;
  note(table, { ...(isLost || isAnother ? NO_EVIDENCE : {}), seat, playing, lostTo });
}

/** A player who left the waiting room and came back on another device made their contribution there. */
export function noteMissedSteps(table: string, missed: Update[]) {
  const { seat } = notesOn(table);
  const left = missed.some(({ events }) => events.some((event) => event.type === "player_left" && event.seat === seat));
  if (left) note(table, NO_EVIDENCE);
}

/** Finds out what became of the games that this browser last saw in play, and that are not among `unfinished`. */
export async function noteLostSeats(client: Client, unfinished: GameRow[]) {
  for (const [id, { playing }] of visitedTables()) {
    if (!playing || unfinished.some(({ table }) => table === id)) continue;
    try {
      const table = await client.join(id, { rejoin: true, comeBack: false });
      noteSeat(id, table.view, table.seat);
      await table.leave({ keepSeat: true });
      note(id, { playing: false });
    } catch (error) {
      if (!refusedWith(error, "no_such_table", "not_allowed")) throw error;
      note(id, { playing: false, lostTo: refusedWith(error, "not_allowed") ? "" : undefined });
    }
  }
}

/** Why the player no longer has the seat that they played in. */
export const lossInWords = ({ lostTo }: TableNotes) =>
  lostTo === undefined ? undefined : lostTo ? t.frame.seatGivenTo(isolated(lostTo)) : t.causes.removed;
