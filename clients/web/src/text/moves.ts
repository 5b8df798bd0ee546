// A move in a few words, for a hint or the coach.

import type { Answer, Card } from "continental-client";
import { marked, t } from "./index";

/** @param offered The card of a draw or a May I. */
export function describeMove(move: Answer, offered: Card | undefined) {
  const words = t.moves;
  const card = "card" in move ? marked(move.card) : offered ? marked(offered) : "";
  switch (move.type) {
    case "draw":
      return move.source === "stock" ? words.stock : words.take(card);
    case "lay_down":
      return words.lay_down(move.melds.map((meld) => meld.map(marked).join("")).join(" · "));
    default:
      return words[move.type](card);
  }
}
