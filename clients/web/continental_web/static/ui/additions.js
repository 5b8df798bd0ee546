// Laying off and swapping, from the moves that the prompt lists.

import { extended } from "../sdk/index.js";
import { t } from "../text/index.js";
import { namer } from "../text/narration.js";
import { html } from "./base.js";
import { MeldCards } from "./board.js";

/**
 * @typedef {import("../net/play.js").Play} Play
 * @typedef {(question: import("./question.js").Question) => void} Ask
 */

/** @param {Play} play */
export const additionsOf = ({ asked }) => asked?.moves.filter((move) => "meld" in move) ?? [];

/** @param {Play} play */
export const additionsOfSelected = (play) =>
  additionsOf(play).filter(({ card }) => card === play.hand.selected[0]?.card);

/** Makes the only move, or asks which. @param {MeldMove[]} moves @param {Play} play @param {View} view @param {Ask} ask */
export function add(moves, play, view, ask) {
  if (moves.length === 1) return play.answer(moves[0]);
  const answers = moves.map((move) => {
    const [meld, swap] = [view.melds[move.meld], move.type === "swap"];
    const end = move.type === "lay_off" ? move.end : undefined;
    const owner = meld.seat === play.seat ? t.table.ownMeld : t.table.meldOf(namer(view, play.seat)(meld.seat));
    return {
      label: `${owner}: ${swap ? t.table.swap : end ? t.table.ends[end] : t.table.layOff}`,
      picture: html`<${MeldCards} meld=${swap ? meld : extended(meld, move.card, end)} />`,
      choose: () => play.answer(move),
    };
  });
  return ask({ title: t.table.cardWhere, answers });
}

/** @param {Play} play @param {View} view @param {Ask} ask @returns {import("./board.js").MeldTargets} */
export function meldTargets(play, view, ask) {
  const card = play.hand.selected[0]?.card;
  /** @param {Meld} meld */
  const movesOn = (meld) => additionsOfSelected(play).filter((move) => move.meld === meld.id);
  return {
    lit: (meld) => movesOn(meld).length > 0,
    press(meld) {
      if (movesOn(meld).length) add(movesOn(meld), play, view, ask);
      else if (card) play.answer({ type: "lay_off", meld: meld.id, card }); // The refusal will say why not.
    },
  };
}
