// Melds on the table, and what can be added to them.

import { cardOf, hasRank, isWild, mostWilds, RANKS, rankAbove } from "./cards.js";

/** @import { Card, End, Meld, Reason, RuleSet } from "../../types/protocol.js" */

/** A meld that need not be on the table. @typedef {Omit<Meld, "id" | "seat">} MeldShape */

export const MAX_STRAIGHT = RANKS.length;
/** @type {End[]} */
const ENDS = ["low", "high"];

/** The natural card of a place in a straight; -1 is the place below it. @param {MeldShape} straight @param {number} place */
export const cardAt = ({ rank, suit }, place) => cardOf(rankAbove(rank, place), suit ?? "");

/** A wild that stands for itself counts as natural. @param {MeldShape} meld @param {Card} card @param {number} place */
const isNatural = (meld, card, place) =>
  meld.kind === "trio" ? hasRank(card, meld.rank) : card === cardAt(meld, place);

/** The places, from 0, whose cards stand for another. @param {MeldShape} meld */
export const wildPlaces = (meld) => meld.cards.flatMap((card, place) => (isNatural(meld, card, place) ? [] : [place]));

/** @param {MeldShape} meld */
export const turnsCorner = ({ kind, rank, cards }) =>
  kind === "straight" && RANKS.indexOf(rank) + cards.length > RANKS.length + 1;

/**
 * The meld with one more card, legal or not.
 * @template {MeldShape} M @param {M} meld @param {Card} card @param {End} [end] @returns {M}
 */
export const extended = (meld, card, end) =>
  end === "low" && meld.kind === "straight"
    ? { ...meld, cards: [card, ...meld.cards], rank: rankAbove(meld.rank, -1) }
    : { ...meld, cards: [...meld.cards, card] };

/** Why the rules forbid the meld, its least size aside. @param {MeldShape} meld @param {RuleSet} rules @returns {Reason | undefined} */
export function faultOf(meld, rules) {
  const wilds = wildPlaces(meld);
  if (!wilds.every((place) => isWild(meld.cards[place], rules))) return "not_a_meld";
  if (meld.kind === "straight" && meld.cards.length > MAX_STRAIGHT) return "straight_too_long";
  if (turnsCorner(meld) && !rules.turn_corner) return "turns_corner";
  return wilds.length > mostWilds(meld.cards.length, rules) ? "too_many_wilds" : undefined;
}

/**
 * Each place on these melds that takes the card. Only a straight has an `end`.
 * @param {Card} card @param {readonly Meld[]} melds @param {RuleSet} rules
 * @returns {{meld: number, end?: End}[]}
 */
export function fits(card, melds, rules) {
  const forLayOffs = rules.cap_lay_offs === false ? { ...rules, wild_cap: /** @type {const} */ ("any") } : rules;
  return melds.flatMap((meld) => {
    /** @type {{meld: number, end?: End}[]} */
    const places = meld.kind === "trio" ? [{ meld: meld.id }] : ENDS.map((end) => ({ meld: meld.id, end }));
    return places.filter(({ end }) => !faultOf(extended(meld, card, end), forLayOffs));
  });
}

/** The place of the wild that the card may replace, where the house allows that. @param {Card} card @param {MeldShape} meld @param {RuleSet} rules */
export function swapPlace(card, meld, { swap_wilds }) {
  const allowed = swap_wilds === "any" || (swap_wilds === "straights" && meld.kind === "straight");
  return allowed ? wildPlaces(meld).find((place) => isNatural(meld, card, place)) : undefined;
}
