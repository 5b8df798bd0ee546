// The playing of the cards, in English.

import { count, list } from "./grammar.js";

/** @import { Words } from "../index.js" */

export const play = {
  table: {
    log: "Log",
    players: "Players",
    stock: "Stock",
    pile: "Pile",
    dealer: "Dealer",
    bot: "bot",
    /** @param {number} points */
    points: (points) => `${points} pts`,
    /** @param {string} name */
    turnOf: (name) => `${name} is playing`,
    yourDraw: "Your turn: draw a card",
    yourPlay: "Your turn",
    botPlays: "A bot is playing for you",
    back: "I’m back",
    drawStock: "Draw from stock",
    /** @param {string} card */
    take: (card) => `Take ${card}`,
    /** @param {string} card */
    discard: (card) => `Discard ${card}`.trim(),
    layDown: "Lay down",
    suggest: "Show lay-down",
    pickDiscard: "Select a card to discard.",
    pickLayOff: "Lay off the marked cards, or discard.",
    pickMeld: "Tap a lit meld, or discard the card.",
    canLayDown: "You hold the contract.",
    mustLayDown: "You hold the contract and must lay it down.",
    wildWhere: "Where does the wild go?",
    cardWhere: "Where does the card go?",
    ends: { low: "Low end", high: "High end" },
    swap: "Swap for the wild",
    layOff: "Lay off",
    slotAdd: "put the selected cards here",
    slotReturn: "take the cards back",
    slotHelp: "Select cards, then tap a meld",
    faults: {
      ranks: "The marked trio has mixed ranks.",
      suits: "The marked straight has mixed suits.",
      repeat: "The marked straight has the same card twice.",
    },
    /** @param {string[]} cards */
    lacks: (cards) => `The marked straight lacks ${list(cards)}.`,
    ownMeld: "Your meld",
    /** @param {string} name */
    meldOf: (name) => `${name}’s meld`,
    tooLate: "Your move came too late, and was not made.",
    timedOut: "Your time ran out, so a move was made for you.",
  },
  primer: {
    title: "How to play",
    /** @param {string} contract */
    contract: (contract) => `Your contract: collect and lay down ${contract}.`,
    trio: "A trio is three of one rank.",
    straight: "A straight is four in a row in one suit.",
    /** @param {number} penalty */
    mayI: (penalty) => `takes the discard out of turn${penalty ? `, for ${count(penalty, "penalty card")}` : ""}.`,
    dismiss: "Hide this hint",
  },
  mayI: {
    pass: "Pass",
    /** @param {string} card */
    question: (card) => `Do you want ${card}?`,
    /** @param {string} card @param {number} penalty */
    offer: (card, penalty) => `You get ${card} ${penalty ? `+ ${count(penalty, "penalty card")}` : "with no penalty"}`,
    /** @param {number} left */
    left: (left) => `You have ${count(left, "May I", "May I’s")} left in this deal.`,
    waiting: "Waiting for May I",
    /** @type {Words} */
    barred: {
      may_i_off: "This table has no May I",
      no_penalty_card: "Too few cards for a penalty",
      claim_limit: "None left in this deal",
      down: "Not after laying down",
      own_discard: "Not for your own discard",
    },
    /** @param {string} name @param {string} card */
    gone: (name, card) => `${card} went to ${name}`,
    /** @param {string} card */
    closed: (card) => `Too late for ${card}`,
    passAll: "Pass for this deal",
    passAllHelp: "Pass on every May I for the rest of this deal. You still play your own turns.",
  },
  /** @type {Record<LostClaim["reason"], (card: string, name: string) => string>} */
  lost: {
    taken_in_turn: (card, name) => `${name} took ${card}: the player in turn has first right.`,
    earlier_claim: (card, name) => `${name} got ${card} by asking before you.`,
    seat_order: (card, name) => `${name} got ${card} by being earlier in turn.`,
    time_up: (card, name) => `Your May I for ${card} arrived too late.${name && ` ${name} got the card.`}`,
  },
  hand: {
    title: "Your hand",
    keys: "Arrow keys move, Space selects, Shift and an arrow key rearranges.",
    sort: "Sort by",
    rank: "Rank",
    suit: "Suit",
    /** @param {number} cards */
    short: (cards) => `${count(cards, "card")} short`,
    ready: "Contract in hand",
    allMustFit: "Every card must fit",
    down: "You are down",
  },
};
