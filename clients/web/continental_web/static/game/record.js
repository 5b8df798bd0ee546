// Reads a game's record (docs/clients/records.md), and gives the table as it stood after any step.

import { applyEvent, JOKER, RANKS, SUITS, WILD_CARDS } from "../sdk/index.js";
import { Log } from "./log.js";

export const MAX_RECORD_BYTES = 64 * 2 ** 20;
const NEWEST_VERSION = 2;
const CARD_FIELDS = "card cards wild upcard hands decks stacked melds rank suit".split(" ");
const EXACT_FIELDS = ["name", "entropy", "contributions", "table"];
const CARD_NAMES = new Set([JOKER, ...RANKS, ...SUITS, ...RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit))]);

export class BadRecord extends Error {
  /** @param {"too_big" | "not_a_record" | "newer" | "damaged"} why */
  constructor(why) {
    super(why);
    this.why = why;
  }
}

/** Letter case makes no difference, except in what players wrote. @param {unknown} value @param {string} field @returns {any} */
function respelt(value, field) {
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

/** @param {unknown} value @param {number} least @param {number} most */
const within = (value, least, most) => Number.isInteger(value) && Number(value) >= least && Number(value) <= most;

/** Whether the record is small enough to show, and plays to an end. @param {GameRecord} record */
function playsThrough(record) {
  const { players, packs, jokers_per_pack, contracts, wilds } = record.rules;
  if (!wilds.every((kind) => Object.hasOwn(WILD_CARDS, kind))) return false;
  if (!within(players, 2, 8) || !within(packs, 1, 4) || !within(jokers_per_pack, 0, 4)) return false;
  if (record.opening && !within(record.opening.rules.players, 2, 8)) return false;
  if (record.players.length !== players || !within(contracts.length, 1, 20)) return false;
  const view = viewAfter(record, record.steps.length - 1, 0);
  return view.status === "finished" && view.seats.length === players && stopsOf(record).length > 0;
}

/** @param {string} text @returns {GameRecord} */
export function readRecord(text) {
  let stage = /** @type {BadRecord["why"]} */ ("not_a_record");
  try {
    const record = respelt(JSON.parse(text), "");
    if (record.format === "continental-record") {
      stage = record.version > NEWEST_VERSION ? "newer" : "damaged";
      if (within(record.version, 1, NEWEST_VERSION) && playsThrough(record)) return record;
    }
  } catch (error) {
    if (error instanceof BadRecord) throw error;
  }
  throw new BadRecord(stage);
}

/** An event as a seat saw it; with no seat, nothing is hidden. @param {TableEvent} event @param {number | undefined} seat @returns {TableEvent} */
export function seenBy(event, seat) {
  if (seat === undefined) return event;
  if (event.type === "deal_started") return { ...event, hand: event.hands?.[seat], hands: undefined };
  if (event.type === "drew" && event.seat !== seat && event.source !== "discard") return { ...event, card: undefined };
  return event;
}

/** @param {GameRecord} record @param {number} step An index into `steps`. @param {number} seat */
export function viewAfter(record, step, seat) {
  const { practice, steps } = record;
  const { rules, timing } = record.opening ?? record;
  const empty = { stock: 0, stock_turned: false, discards: [], melds: [], scores: [] };
  /** @type {View} */
  const view = { status: "waiting", rules, timing, practice, seats: Array(rules.players).fill(null), ...empty };
  for (const { events } of steps.slice(0, step + 1)) {
    for (const event of events) applyEvent(view, seenBy(event, seat), seat);
  }
  return view;
}

/** @param {GameRecord} record @param {number} step @param {number | undefined} seat */
export function logAfter({ steps }, step, seat) {
  const log = new Log();
  log.add(steps.slice(0, step + 1).flatMap(({ events }) => events.map((event) => seenBy(event, seat))));
  return log;
}

/** The steps worth stopping at, from the first deal on, each with its deal. @param {GameRecord} record */
export function stopsOf({ steps }) {
  const dull = ["passed", "declined", "window_closed", "clocks_restarted"];
  let deal = 0;
  return steps.flatMap(({ events }, step) => {
    if (events.some(({ type }) => type === "deal_started")) deal += 1;
    return deal && events.some(({ type }) => !dull.includes(type)) ? [{ step, deal }] : [];
  });
}
