// What has happened, and how a deal or a game ended, in Swedish.

import type * as english from "../en/log";
import { list } from "./grammar";

export const log: typeof english.log = {
  log: {
    cut: (draws) => `Dragning om given: ${draws.join(", ")}`,
    dealStarted: (deal, contract, dealer) => `Giv ${deal}: ${contract}. ${dealer} är givare.`,
    drew: {
      stock: (name, card) => `${name} drog ${card ?? "ur talongen"}`,
      discard: (name, card) => `${name} tog ${card}`,
      penalty: (name, card) => `${name} drog ${card ? `${card} som straffkort` : "ett straffkort"}`,
    },
    claimed: (name, place) => `${name} sa May I${place > 1 ? ` (nr ${place})` : ""}`,
    may_i_granted: (name, card) => `${name} fick ${card} med May I`,
    discarded: (name, card) => `${name} slängde ${card}`,
    laid_off: (name, card) => `${name} byggde på med ${card}`,
    swapped: (name, card, wild) => `${name} bytte ${card} mot ${wild}`,
    laid_down: (name) => `${name} lade ut`,
    timed_out: (name) => `${name} hann inte i tid`,
    stock_turned: "Slänghögen blev ny talong",
    clocks_restarted: "Klockorna nollställdes",
  },
  result: {
    went_out: (name) => `${name} gick ut`,
    bonus: (name, points) => `${name} gick ut på en gång och får ${points} poängs avdrag`,
    stock_out: () => "Talongen tog slut",
    stalled: () => "Ingen drog ur talongen på 40 turer",
    won: (names) => `${list(names)} ${names.length > 1 ? "delade segern" : "vann"}`,
    endedEarly: "Den som driver servern avslutade partiet i förtid. Bara färdigspelade givar räknas.",
    withTotal: (total) => `Lägst summa: ${total} straffpoäng`,
    tieBreak: (names, total) => `${list(names)} slutade lika på ${total}. Lägst poäng i sista given avgjorde.`,
    stillTied: (total) => `Lika på ${total}, och även i sista given.`,
    next: (contract) => `Nästa kontrakt: ${contract}`,
    hands: "Kort kvar på hand",
    sheet: "Straffpoäng",
    deal: "Giv",
    total: "Summa",
    replay: "Repris",
    download: "Spara partiet",
    standIn: (name) => `Botten som tog över efter ${name}`,
    byBot: "en bott spelade klart",
  },
};
