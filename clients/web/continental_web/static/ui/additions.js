// Laying off and swapping, from the moves that the prompt lists.

import { extended } from "../sdk/index.js";
import { t } from "../text/index.js";
import { html } from "./base.js";
import { MeldCards } from "./board.js";

/**
 * @typedef {import("../net/session.js").Session} Session
 * @typedef {(question: import("./table.js").Question) => void} Ask
 */

/** @param {Session} session */
export const additionsOf = ({ asked }) => asked?.moves.filter((move) => "meld" in move) ?? [];

/** @param {Session} session */
export const additionsOfSelected = (session) =>
  additionsOf(session).filter(({ card }) => card === session.hand.selected[0]?.card);

/** Makes the only move, or asks which. @param {MeldMove[]} moves @param {Session} session @param {View} view @param {Ask} ask */
export function add(moves, session, { melds }, ask) {
  if (moves.length === 1) return session.play(moves[0]);
  const answers = moves.map((move) => {
    const [meld, swap] = [melds[move.meld], move.type === "swap"];
    const end = move.type === "lay_off" ? move.end : undefined;
    return {
      label: swap ? t.table.swap : end ? t.table.ends[end] : t.table.layOff,
      picture: html`<${MeldCards} meld=${swap ? meld : extended(meld, move.card, end)} />`,
      choose: () => session.play(move),
    };
  });
  return ask({ title: t.table.cardWhere, answers });
}

/** @param {Session} session @param {View} view @param {Ask} ask @returns {import("./board.js").MeldTargets} */
export function meldTargets(session, view, ask) {
  const card = session.hand.selected[0]?.card;
  /** @param {Meld} meld */
  const movesOn = (meld) => additionsOfSelected(session).filter((move) => move.meld === meld.id);
  return {
    lit: (meld) => movesOn(meld).length > 0,
    press(meld) {
      if (movesOn(meld).length) add(movesOn(meld), session, view, ask);
      else if (card) session.play({ type: "lay_off", meld: meld.id, card }); // The refusal will say why not.
    },
  };
}
