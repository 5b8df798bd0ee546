// Words that many screens use, in English.

import { count, list } from "./grammar.js";

/** @import { Words } from "../index.js" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const common = {
  language: "English",
  you: "You",
  close: "Close",
  cancel: "Cancel",
  reconnecting: "Connection lost. Reconnecting…",
  offline: "Offline. Reconnecting…",
  connecting: "Connecting…",
  toStart: "Start page",
  preferences: {
    title: "Language and sound",
    language: "Language",
    turnSound: "Sound for my turn",
    mayISound: "Sound for May I",
    vibration: "Vibrate",
    awake: "Keep the screen awake",
  },
  kinds: { trio: "Trio", straight: "Straight" },
  /** @param {Contract} contract */
  contract: ({ trios, straights }) =>
    list([trios ? count(trios, "trio") : "", straights ? count(straights, "straight") : ""].filter(Boolean)),
  /** @type {Words} */
  presets: {
    continental: "Continental",
    spanish: "Spanish Continental",
    contract: "Contract rummy",
    shanghai: "Shanghai",
    liverpool: "Liverpool",
    carioca: "Carioca",
  },
  levels: { easy: "Easy", normal: "Normal", strong: "Strong", expert: "Expert" },
  cards: {
    /** @type {Words} */
    letters: { T: "10" },
    joker: "joker",
    wild: "wild",
    fresh: "just drawn",
    fits: "can be laid off",
    /** @param {string} rank @param {string} suit */
    name: (rank, suit) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`,
    /** @param {number} cards */
    count: (cards) => count(cards, "card"),
  },
};
