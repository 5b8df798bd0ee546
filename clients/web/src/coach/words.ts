// The coach's moves and reasons as sentences.

import type { Answer, Card, Explanation, View } from "continental-client";
import { marked, t } from "../text";
import { namer } from "../text/narration";

const LONGEST_MELD_SHOWN = 4;

const row = (cards: Card[]) => cards.map(marked).join("");

const meldInBrief = (cards: Card[]) =>
  cards.length > LONGEST_MELD_SHOWN ? `${row(cards.slice(0, 2))}…${row(cards.slice(-1))}` : row(cards);

/** @param view The table before the move. */
export function describeMove(move: Answer, view: View) {
  const words = t.moves;
  const offered = view.window ? marked(view.window.card) : "";
  switch (move.type) {
    case "draw":
      return move.source === "stock" ? words.stock : words.take(offered);
    case "lay_down":
      return words.lay_down(move.melds.map(row).join(" · "));
    case "lay_off": {
      const end = move.end ? ` (${t.table.ends[move.end].toLowerCase()})` : "";
      return words.lay_off(marked(move.card), meldInBrief(view.melds[move.meld].cards)) + end;
    }
    case "swap":
      return words.swap(marked(move.card), meldInBrief(view.melds[move.meld].cards));
    case "discard":
      return words.discard(marked(move.card));
    default:
      return words[move.type](offered);
  }
}

/** Gives "" for a reason that this page does not know. */
export function describeReason({ reason, card, count = 0, points = 0, seat }: Explanation, view: View, own?: number) {
  const name = seat === undefined || seat === own ? undefined : namer(view, undefined)(seat);
  return t.why[reason]?.({ card: card ? marked(card) : "", count, points, name }) ?? "";
}
