// What has happened, and how a deal or a game ended, in English.

import { count, list } from "./grammar.js";

export const log = {
  log: {
    /** @param {string[]} draws */
    cut: (draws) => `The cut: ${draws.join(", ")}`,
    /** @param {number} deal @param {string} contract @param {string} dealer */
    dealStarted: (deal, contract, dealer) => `Deal ${deal}: ${contract}. ${dealer} dealt.`,
    /** @type {Record<"stock" | "discard" | "penalty", (name: string, card?: string) => string>} */
    drew: {
      stock: (name, card) => `${name} drew ${card ?? "from the stock"}`,
      discard: (name, card) => `${name} took ${card}`,
      penalty: (name, card) => `${name} drew ${card ? `${card} as a penalty` : "a penalty card"}`,
    },
    /** @param {string} name @param {number} place */
    claimed: (name, place) => `${name} said May I${place > 1 ? ` (no. ${place})` : ""}`,
    /** @param {string} name @param {string} card */
    may_i_granted: (name, card) => `${name} got ${card} by May I`,
    /** @param {string} name @param {string} card */
    discarded: (name, card) => `${name} discarded ${card}`,
    /** @param {string} name @param {string} card */
    laid_off: (name, card) => `${name} laid off ${card}`,
    /** @param {string} name @param {string} card @param {string} wild */
    swapped: (name, card, wild) => `${name} swapped ${card} for ${wild}`,
    /** @param {string} name */
    laid_down: (name) => `${name} laid down`,
    /** @param {string} name */
    timed_out: (name) => `${name} ran out of time`,
    stock_turned: "The pile became the new stock",
    clocks_restarted: "The clocks started afresh",
  },
  result: {
    /** @param {string} name */
    went_out: (name) => `${name} went out`,
    /** @param {string} name @param {number} points */
    bonus: (name, points) => `${name} went out in one turn, for ${count(points, "point")} off`,
    stock_out: () => "The stock ran out",
    stalled: () => "Nobody drew from the stock for 40 turns",
    /** @param {string[]} names */
    won: (names) => `${list(names)} ${names.length > 1 ? "shared the win" : "won"}`,
    /** @param {number} total */
    withTotal: (total) => `Lowest total: ${count(total, "point")}`,
    endedEarly: "The server’s operator ended the game early. Only finished deals count.",
    /** @param {string[]} names @param {number} total */
    tieBreak: (names, total) => `${list(names)} tied on ${total}. The lowest score in the last deal decided.`,
    /** @param {number} total */
    stillTied: (total) => `Tied on ${total}, and in the last deal too.`,
    /** @param {string} contract */
    next: (contract) => `Next: ${contract}`,
    hands: "Cards left in hand",
    sheet: "Score sheet",
    deal: "Deal",
    total: "Total",
    replay: "Replay",
    download: "Save the game",
    /** @param {string} name */
    standIn: (name) => `The bot in ${name}’s seat`,
    byBot: "finished by a bot",
  },
};
