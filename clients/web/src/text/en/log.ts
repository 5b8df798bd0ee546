// What has happened, and how a deal or a game ended, in English.

import { count, list } from "./grammar";

export const log = {
  log: {
    cut: (draws: string[]) => `The cut: ${draws.join(", ")}`,
    dealStarted: (deal: number, contract: string, dealer: string) => `Deal ${deal}: ${contract}. ${dealer} dealt.`,
    drew: {
      stock: (name, card) => `${name} drew ${card ?? "from the stock"}`,
      discard: (name, card) => `${name} took ${card}`,
      penalty: (name, card) => `${name} drew ${card ? `${card} as a penalty` : "a penalty card"}`,
    } as Record<"stock" | "discard" | "penalty", (name: string, card?: string) => string>,
    claimed: (name: string, place: number) => `${name} said May I${place > 1 ? ` (no. ${place})` : ""}`,
    may_i_granted: (name: string, card: string) => `${name} got ${card} by May I`,
    discarded: (name: string, card: string) => `${name} discarded ${card}`,
    laid_off: (name: string, card: string) => `${name} laid off ${card}`,
    swapped: (name: string, card: string, wild: string) => `${name} swapped ${card} for ${wild}`,
    laid_down: (name: string) => `${name} laid down`,
    timed_out: (name: string) => `${name} ran out of time`,
    stock_turned: "The pile became the new stock",
    clocks_restarted: "The clocks were reset",
  },
  result: {
    went_out: (name: string) => `${name} went out`,
    bonus: (name: string, points: number) => `${name} went out in one turn, for ${count(points, "point")} off`,
    stock_out: () => "The stock ran out",
    stalled: () => "Nobody drew from the stock for 40 turns",
    won: (names: string[]) => `${list(names)} ${names.length > 1 ? "shared the win" : "won"}`,
    withTotal: (total: number) => `Lowest total: ${count(total, "point")}`,
    endedEarly: "The server’s operator ended the game early. Only finished deals count.",
    tieBreak: (names: string[], total: number) =>
      `${list(names)} tied on ${total}. The lowest score in the last deal decided.`,
    stillTied: (total: number) => `Tied on ${total}, and in the last deal too.`,
    next: (contract: string) => `Next: ${contract}`,
    hands: "Cards left in hand",
    sheet: "Score sheet",
    deal: "Deal",
    total: "Total",
    replay: "Replay",
    download: "Save the game",
    standIn: (name: string) => `The bot in ${name}’s seat`,
    byBot: "finished by a bot",
  },
};
