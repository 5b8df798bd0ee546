// Words that many screens use, in Swedish.

import { meldCounts } from "../contracts";
import type * as english from "../en/common";
import { count, list } from "./grammar";

const RANKS: Record<string, string> = { A: "ess", T: "10", J: "knekt", Q: "dam", K: "kung" };
const SUITS: Record<string, string> = { C: "klöver", D: "ruter", H: "hjärter", S: "spader" };

export const common: typeof english.common = {
  you: "Du",
  close: "Stäng",
  cancel: "Avbryt",
  reconnecting: "Anslutningen bröts. Ansluter igen…",
  offline: "Offline. Ansluter igen…",
  connecting: "Ansluter…",
  toStart: "Startsidan",
  loading: {
    failed: "En del av sidan kunde inte laddas.",
    broken: "Något gick fel på den här sidan. Din plats och dina partier finns kvar.",
  },
  preferences: {
    title: "Inställningar",
    language: "Språk",
    turnSound: "Ljud när det är min tur",
    mayISound: "Ljud för May I",
    vibration: "Vibrera",
    awake: "Håll skärmen tänd",
    large: "Stor text och stora kort",
    askBeforeDiscard: "Fråga innan jag slänger ett användbart kort",
    shortcuts: "Spela med enstaka tangenter",
  },
  kinds: { trio: "Trio", straight: "Straight" },
  contract: (contract) =>
    list(
      meldCounts(contract).map(
        ({ kind, number, size }) =>
          `${count(number, kind, kind === "trio" ? "trior" : "straighter")}${size ? ` på ${size}` : ""}`,
      ),
    ),
  part: (kind, size) => `${kind} på ${size}`,
  presets: {
    continental: "Continental",
    spanish: "Spansk Continental",
    contract: "Kontraktsrummy",
    shanghai: "Shanghai",
    liverpool: "Liverpool",
    carioca: "Carioca",
    shanghai_ten: "Tiogivs-Shanghai",
    carioca_long: "Lång Carioca",
  },
  levels: { easy: "Lätta", normal: "Normala", strong: "Starka", expert: "Experter" },
  cards: {
    letters: { A: "E", T: "10", J: "Kn", Q: "D" },
    joker: "joker",
    wild: "vilt",
    fresh: "nyss draget",
    fits: "går att bygga på med",
    name: (rank, suit) => `${SUITS[suit]} ${RANKS[rank] ?? rank}`,
    count: (cards) => `${cards} kort`,
  },
};
