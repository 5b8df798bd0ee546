// A game's result, as the server has worked it out.

import type { Forfeit, GameOutcome, View } from "continental-client";
import { t } from "../text";

export const forfeitOf = (result: GameOutcome | null | undefined, seat: number | undefined) =>
  result?.forfeits?.find((forfeit) => forfeit.seat === seat);

/** A saved game has no `result`, and then the cards alone decide. */
export const winnersOf = ({ result, winners = [] }: View) =>
  result?.places?.flatMap((place, seat) => (place === 1 ? seat : [])) ?? winners;

export function forfeitInWords({ reason }: Pick<Forfeit, "reason">) {
  const why = reason && t.league.forfeits[reason];
  return why ? `${t.league.forfeit}: ${why}` : t.league.forfeit;
}

/** Whether a ladder or tournament game was ended early, which makes it a tie. A replay shows that only by its result. */
export const isVoid = (view: View) =>
  Boolean(view.ended_early && (view.contest || winnersOf(view).length !== view.winners?.length));
