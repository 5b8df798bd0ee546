// What a ladder or tournament table has to tell a player: in the line above the felt, or in its place.

import { signal } from "@preact/signals";
import type { ClientError, View } from "continental-client";
import { refusedWith } from "continental-client";
import type { News, Props } from "../table/banners";
import { forfeitOf } from "../table/outcome";
import { explain, t } from "../text";
import { currentMembership } from "./membership";

/** The table at which the player has read why house bots are there. */
const understoodAt = signal<string>();

export function contestNews({ session, view }: Props): News | undefined {
  if (!view.contest || view.winners) return undefined;
  const words = t.league.match;
  const membership = currentMembership();
  const keptSeat = view.reserved?.find(({ name }) => name === membership?.handle)?.seat;
  const reason = forfeitOf(view.result, session.seat ?? keptSeat)?.reason;
  if (reason) return { text: reason === "absent" ? words.youForfeited.absent : words.atRisk[reason] };
  if (view.result?.unrated?.includes(session.seat ?? -1)) return { text: words.unratedSeat };
  const isApart = membership?.keptApart && session.seat !== undefined && view.contest.startsWith("ladder:");
  if (!isApart || understoodAt.value === session.id) return undefined;
  const act = async () => {
    understoodAt.value = session.id;
  };
  return { text: words.keptApart, label: t.close, act };
}

/** Why a table can be shown no more. The server deletes that of a contest that it calls off, and gives no reason. */
export const whyGone = (failure: ClientError, lastSeen: View | undefined) =>
  refusedWith(failure, "no_such_table") && lastSeen?.contest && lastSeen.status === "waiting"
    ? t.league.match.tableClosed
    : explain(failure);
