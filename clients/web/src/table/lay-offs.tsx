// Laying off and swapping, from the moves that the prompt lists.

import type { LayOff, Meld, Swap, View } from "continental-client";
import { extended } from "continental-client";
import type { Question } from "../shared/question";
import { t } from "../text";
import { namer } from "../text/narration";
import type { MeldTargets } from "./board";
import { MeldCards } from "./board";
import type { Play } from "./play";

export type Ask = (question: Question) => void;

export const additionsOf = ({ asked }: Play) => asked?.moves.filter((move) => "meld" in move) ?? [];

export const additionsOfSelected = (play: Play) =>
  additionsOf(play).filter(({ card }) => card === play.hand.selected[0]?.card);

const MOST_ANSWERS = 4;

/** Makes the only move, or asks which. A wild can fit dozens of places, which are easier to pick on the table. */
export function add(moves: MeldMove[], play: Play, view: View, ask: Ask) {
  if (moves.length === 1) return play.answer(moves[0]);
  const isOwn = (move: MeldMove) => Number(view.melds[move.meld].seat === play.seat);
  const shown = moves.toSorted((a, b) => isOwn(b) - isOwn(a)).slice(0, MOST_ANSWERS);
  const answers = shown.map((move) => {
    const [meld, swap] = [view.melds[move.meld], move.type === "swap"];
    const end = move.type === "lay_off" ? move.end : undefined;
    const owner = meld.seat === play.seat ? t.table.ownMeld : t.table.meldOf(namer(view, play.seat)(meld.seat));
    return {
      label: `${owner}: ${swap ? t.table.swap : end ? t.table.ends[end] : t.table.layOff}`,
      picture: <MeldCards meld={swap ? meld : extended(meld, move.card, end)} />,
      choose: () => play.answer(move),
    };
  });
  return ask({ title: t.table.cardWhere, text: moves.length > shown.length ? t.table.morePlaces : undefined, answers });
}

export function meldTargets(play: Play, view: View, ask: Ask): MeldTargets {
  const card = play.hand.selected[0]?.card;
  const movesOn = (meld: Meld) => additionsOfSelected(play).filter((move) => move.meld === meld.id);
  return {
    lit: (meld) => movesOn(meld).length > 0,
    press(meld) {
      if (movesOn(meld).length) add(movesOn(meld), play, view, ask);
      else if (card) play.answer({ type: "lay_off", meld: meld.id, card }); // The refusal will say why not.
    },
  };
}

export type MeldMove = LayOff | Swap;
