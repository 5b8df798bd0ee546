// Hints, reviews and their reasons, in English.

import type { CoachReason } from "continental-client";
import { count } from "./grammar";

/** There is no `name` for the player's own seat. */
type Facts = { card: string; count: number; points: number; name?: string };

const why: Record<CoachReason, (facts: Facts) => string> = {
  nearer: ({ card, count: short }) =>
    `${card} ${short ? "brings the contract a card nearer" : "completes the contract"}.`,
  more_ways: ({ card, count: more }) => `With ${card}, ${count(more, "more card")} would bring the contract nearer.`,
  wild: ({ card }) => `${card} is wild, and can stand for any card.`,
  fits: ({ card, name }) => `${card} can be laid off on ${name ? `${name}’s` : "your own"} meld.`,
  too_few_cards: ({ count: cards }) => `The hand is ${count(cards, "card")} too small for the contract.`,
  no_nearer: ({ card }) => `${card} brings the contract no nearer, and a card from the stock might.`,
  dead_weight: ({ card, count: cards }) =>
    `${card} brings the contract no nearer, and means ${count(cards, "more card")} to get rid of.`,
  fits_nowhere: ({ card, points }) => `${card} fits no meld, and would cost ${count(points, "point")}.`,
  penalty: ({ card, count: cards }) => `${card} comes with ${count(cards, "penalty card")}.`,
  needed: ({ card }) => `Without ${card}, the contract is a card further away.`,
  feeds: ({ card, name }) => `${card} fits ${name ? `${name}’s` : "your own"} meld, so a rival could lay it off.`,
  collected: ({ card, name }) => `${name} has taken that rank, and may need ${card} for a trio.`,
  costly: ({ card, points }) => `${card} would cost ${count(points, "point")} if somebody went out.`,
  spare: ({ card, points }) => `The contract is as near without ${card}, which would cost ${count(points, "point")}.`,
  goes_out: () => "It is the last card, so you go out.",
  holds_back: () => "Laying down can wait, since rivals could lay off on your melds.",
  unloads: ({ points }) => `It takes ${count(points, "point")} out of the hand.`,
  frees_wild: () => "A wild can stand for any card.",
  sheds_more: ({ count: cards }) => `It gets rid of ${count(cards, "more card")} in this turn.`,
  goes_with: ({ card, count: cards }) => `${card} could be in a meld with ${count(cards, "card")} of the hand.`,
  has_contract: ({ card }) => `The hand holds the contract without ${card}.`,
  from_stock: ({ count: cards }) =>
    `It draws from the stock, and ${count(cards, "different card")} would bring the contract nearer.`,
  close: () => "The choice is close.",
};

export const coach = {
  coach: {
    title: "Coach",
    hint: "Hint",
    player: "Whose moves",
    thinking: "The expert bot is going through the game…",
    found:
      "The expert bot would have played these moves otherwise. It sees only what the player saw, and it can be wrong.",
    agreed: "The expert bot found no mistake.",
    noMoves: "This seat made no choices of its own.",
    played: (move: string) => `Played: ${move}`,
    choice: (move: string) => `Expert: ${move}`,
    worst: "Worst move",
    hasHints: "gets hints",
    allowHints: "Allow hints",
    stopHints: "Stop hints",
    hintsAllowed: (name: string) => `${name} may ask for hints`,
    hintsStopped: (name: string) => `${name} may no longer ask for hints`,
  },
  moves: {
    stock: "draw from the stock",
    take: (card: string) => `take ${card}`,
    may_i: (card: string) => `May I for ${card}`,
    pass: (card: string) => `pass on ${card}`,
    discard: (card: string) => `discard ${card}`,
    lay_off: (card: string, meld: string) => `lay off ${card} on ${meld}`,
    swap: (card: string, meld: string) => `swap ${card} for the wild in ${meld}`,
    lay_down: (melds: string) => `lay down ${melds}`,
  },
  why,
};
