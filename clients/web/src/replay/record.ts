// Reads a game's record (docs/clients/records.md), and gives the table as it stood after any step.

import type { AnyEvent, Card, Contract, RuleSet, Timing, View } from "continental-client";
import { applyEvent, JOKER, RANKS, SUITS, WILD_CARDS } from "continental-client";
import { router } from "../shared/router";
import { tabStore } from "../shared/storage";
import { logged } from "../table/log";

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
const NEWEST_VERSION = 3;
const CARD_FIELDS = "card cards wild upcard hands decks stacked melds rank suit".split(" ");
const EXACT_FIELDS = ["name", "entropy", "contributions", "table"];
const CARD_NAMES = new Set([JOKER, ...RANKS, ...SUITS, ...RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit))]);

/** A finished game: docs/clients/records.md. */
export interface GameRecord {
  format: string;
  version: number;
  table: string;
  /** The options that came after version 1 are left out while they have their defaults. */
  rules: RuleSet;
  timing: Timing;
  practice: boolean;
  shuffle: { secret: string; contributions: string[]; commitment?: string; stacked?: Card[][]; dealer?: number };
  players: { name: string; bot: boolean }[];
  decks: Card[][];
  steps: { seq: number; at: number; events: AnyEvent[] }[];
  scores: number[][];
  totals: number[];
  winners: number[];
  /** The settings that the table was made with, if its host changed them. */
  opening?: { rules: RuleSet; timing: Timing };
  digest: string;
}

export class BadRecord extends Error {
  constructor(readonly why: "too_big" | "not_a_record" | "newer" | "damaged") {
    super(why);
  }
}

/** Letter case makes no difference, except in what players wrote. */
function respelt(value: unknown, field: string): unknown {
  if (Array.isArray(value)) return value.map((item) => respelt(item, field));
  if (value && typeof value === "object") {
    const entries = Object.entries(value).map(([key, item]) => {
      const name = key.toLowerCase();
      // The keys of `header_digests` are names of fields, but its values are all digests.
      return [name, respelt(item, field === "header_digests" ? "" : name)];
    });
    return Object.fromEntries(entries);
  }
  if (typeof value !== "string" || EXACT_FIELDS.includes(field)) return value;
  if (!CARD_FIELDS.includes(field)) return value.toLowerCase();
  const card = value.toUpperCase().replace("10", "T");
  if (!CARD_NAMES.has(card)) throw new BadRecord("damaged");
  return card;
}

const within = (value: unknown, least: number, most: number) =>
  Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

const isSmall = ({ trios, straights, melds = [] }: Contract) =>
  within(trios, 0, 7) && within(straights, 0, 4) && melds.length <= 7 && melds.every(({ size }) => within(size, 3, 13));

/** Whether the record is small enough to show, and plays to an end. */
function playsThrough(record: GameRecord) {
  const { players, packs, jokers_per_pack, contracts, wilds } = record.rules;
  if (!wilds.every((kind) => Object.hasOwn(WILD_CARDS, kind))) return false;
  if (!within(players, 2, 8) || !within(packs, 1, 4) || !within(jokers_per_pack, 0, 4)) return false;
  if (record.opening && !within(record.opening.rules.players, 2, 8)) return false;
  if (record.players.length !== players || !within(contracts.length, 1, 20)) return false;
  if (!contracts.every(isSmall)) return false;
  const view = viewAfter(record, record.steps.length - 1, 0);
  return view.status === "finished" && view.seats.length === players && stopsOf(record).length > 0;
}

export function readRecord(text: string): GameRecord {
  let stage = "not_a_record" as BadRecord["why"];
  try {
    const record = respelt(JSON.parse(text), "") as GameRecord;
    if (record.format === "continental-record") {
      stage = record.version > NEWEST_VERSION ? "newer" : "damaged";
      if (within(record.version, 1, NEWEST_VERSION) && playsThrough(record)) return record;
    }
  } catch (error) {
    if (error instanceof BadRecord) throw error;
  }
  throw new BadRecord(stage);
}

/** An event as a seat saw it; with no seat, nothing is hidden. */
export function seenBy(event: AnyEvent, seat: number | undefined): AnyEvent {
  if (seat === undefined) return event;
  if (event.type === "deal_started") return { ...event, hand: event.hands?.[seat], hands: undefined };
  if (event.type === "drew" && event.seat !== seat && event.source !== "discard") return { ...event, card: undefined };
  return event;
}

/** @param step An index into `steps`. */
export function viewAfter(record: GameRecord, step: number, seat: number) {
  const { practice, steps } = record;
  const { rules, timing } = record.opening ?? record;
  const empty = { stock: 0, stock_turned: false, discards: [], melds: [], scores: [] };
  const view: View = { status: "waiting", rules, timing, practice, seats: Array(rules.players).fill(null), ...empty };
  for (const { events } of steps.slice(0, step + 1)) {
    for (const event of events) applyEvent(view, seenBy(event, seat), seat);
  }
  return view;
}

export function logAfter({ steps }: GameRecord, step: number, seat: number | undefined) {
  return logged(
    [],
    steps.slice(0, step + 1).flatMap(({ events }) => events.map((event) => seenBy(event, seat))),
    [],
  );
}

const DULL = ["passed", "declined", "window_closed", "clocks_restarted"];

export const isWorthShowing = (events: AnyEvent[]) => events.some(({ type }) => !DULL.includes(type));

/** The steps worth stopping at, from the first deal on, each with its deal. */
export function stopsOf({ steps }: GameRecord) {
  let deal = 0;
  return steps.flatMap(({ events }, step) => {
    if (events.some(({ type }) => type === "deal_started")) deal += 1;
    return deal && isWorthShowing(events) ? [{ step, deal }] : [];
  });
}

/** Goes to the replay of a saved game, or throws `BadRecord`. */
export async function openRecordFile(file: File) {
  if (file.size > MAX_RECORD_BYTES) throw new BadRecord("too_big");
  const text = await file.text();
  readRecord(text);
  tabStore.save("openedRecord", text);
  router.go({ page: "replay", id: "" });
}
