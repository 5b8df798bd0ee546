// Words that many screens use, in English.

import type { Contract } from "continental-client";
import type { Words } from "..";
import { meldCounts } from "../contracts";
import { count, list } from "./grammar";

const RANKS: Record<string, string> = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS: Record<string, string> = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const common = {
  you: "You",
  close: "Close",
  cancel: "Cancel",
  reconnecting: "Connection lost. Reconnecting…",
  offline: "Offline. Reconnecting…",
  connecting: "Connecting…",
  toStart: "Start page",
  loading: {
    failed: "A part of the page could not be loaded.",
    broken: "Something went wrong on this screen. Your seat and your games are safe.",
  },
  preferences: {
    title: "Settings",
    language: "Language",
    turnSound: "Sound for my turn",
    mayISound: "Sound for May I",
    vibration: "Vibrate",
    awake: "Keep the screen awake",
    large: "Large text and cards",
    askBeforeDiscard: "Ask before I discard a useful card",
    shortcuts: "Single keys make moves",
  },
  kinds: { trio: "Trio", straight: "Straight" },
  contract: (contract: Contract) =>
    list(meldCounts(contract).map(({ kind, number, size }) => `${count(number, kind)}${size ? ` of ${size}` : ""}`)),
  part: (kind: string, size: number) => `${kind} of ${size}`,
  presets: {
    continental: "Continental",
    spanish: "Spanish Continental",
    contract: "Contract rummy",
    shanghai: "Shanghai",
    liverpool: "Liverpool",
    carioca: "Carioca",
    shanghai_ten: "Ten-deal Shanghai",
    carioca_long: "Long Carioca",
  } as Words,
  levels: { easy: "Easy", normal: "Normal", strong: "Strong", expert: "Expert" },
  cards: {
    letters: { T: "10" } as Words,
    joker: "joker",
    wild: "wild",
    fresh: "just drawn",
    fits: "can be laid off",
    name: (rank: string, suit: string) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`,
    count: (cards: number) => count(cards, "card"),
  },
};
