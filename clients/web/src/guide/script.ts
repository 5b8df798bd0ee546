// The guided deal's fixed cards, and what happens in it. It is played in the page alone, with no server and no clock.

import type { AnyEvent, Card, Meld, RuleSet, View } from "continental-client";
import { applyEvent, handPoints, newDeck } from "continental-client";
import { presets } from "../shared/presets";
import type { Instruction } from "./words";

export const [YOU, ASTRID, BRUNO] = [0, 1, 2];

/** The one move that a step asks of the learner. */
export type Task =
  | { type: "draw"; source: "stock" | "discard" }
  | { type: "may_i" | "lay_down" }
  | { type: "discard"; card: Card }
  | { type: "lay_off"; card: Card; meld: number };

/** A step with no `task` is a rival's, and plays by itself. */
export interface GuideStep {
  events: AnyEvent[];
  task?: Task;
  say?: Instruction;
  /** What must lie in the boxes before the task can be done, and what is said until it does. */
  build?: { melds: Card[][]; say: Instruction };
}

const cards = (text: string) => text.split(" ") as Card[];

const CONTRACT = { trios: 1, straights: 1 };
const HAND = cards("KC KD 4H 5H 6H 9S 2C JD");
const [TRIO, STRAIGHT] = [cards("KC KD JK"), cards("3H 4H 5H 6H 7H")];
const LEFT_OVER = [[], cards("3C 4S 6S 8C TD JC QH QS"), cards("QC")];
const MELDS: Meld[] = [
  { id: 0, seat: BRUNO, kind: "trio", rank: "9", cards: cards("9C 9D 9H") },
  { id: 1, seat: BRUNO, kind: "straight", rank: "5", suit: "D", cards: cards("5D 6D 7D 8D") },
  { id: 2, seat: YOU, kind: "trio", rank: "K", cards: TRIO },
  { id: 3, seat: YOU, kind: "straight", rank: "3", suit: "H", cards: STRAIGHT },
];

const rules: RuleSet = { ...presets.continental, players: 3, hand_size: HAND.length, contracts: [CONTRACT] };
const points = LEFT_OVER.map((hand) => handPoints(hand, rules));

const turn = (seat: number, card: Card, eligible: number[]): AnyEvent[] => [
  { type: "turn_started", seat },
  { type: "window_opened", card, eligible, closes_at: 0 },
];

/** Of three players, the one who may claim is the one after the next. */
const discard = (seat: number, card: Card): AnyEvent[] => [
  { type: "discarded", seat, card },
  ...turn((seat + 1) % 3, card, [(seat + 2) % 3]),
];

const layDown = (seat: number): AnyEvent => ({
  type: "laid_down",
  seat,
  melds: MELDS.filter((meld) => meld.seat === seat),
});

const layOff = (say: Instruction, card: Card, meld: number): GuideStep => ({
  say,
  task: { type: "lay_off", card, meld },
  events: [{ type: "laid_off", seat: YOU, meld, card }],
});

const OPENING: AnyEvent[] = [
  {
    type: "deal_started",
    deal: 1,
    dealer: BRUNO,
    contract: CONTRACT,
    upcard: "TS",
    stock: newDeck(rules).length - 3 * HAND.length - 1,
    hand: HAND,
  },
  ...turn(YOU, "TS", [ASTRID, BRUNO]),
];

export const STEPS: GuideStep[] = [
  {
    say: "draw",
    task: { type: "draw", source: "stock" },
    events: [{ type: "drew", seat: YOU, source: "stock", card: "JK" }],
  },
  {
    build: { melds: [TRIO], say: "buildTrio" },
    say: "discard",
    task: { type: "discard", card: "JD" },
    events: discard(YOU, "JD"),
  },
  { events: [{ type: "drew", seat: ASTRID, source: "stock" }] },
  { events: discard(ASTRID, "7H") },
  { say: "claim", task: { type: "may_i" }, events: [{ type: "may_i_claimed", seat: YOU, place: 1 }] },
  {
    events: [
      { type: "may_i_granted", seat: YOU, card: "7H" },
      { type: "drew", seat: YOU, source: "penalty", card: "KS" },
    ],
  },
  { events: [{ type: "drew", seat: BRUNO, source: "stock" }] },
  { events: [layDown(BRUNO)] },
  { events: discard(BRUNO, "3H") },
  {
    say: "take",
    task: { type: "draw", source: "discard" },
    events: [{ type: "drew", seat: YOU, source: "discard", card: "3H" }],
  },
  {
    build: { melds: [TRIO, STRAIGHT], say: "buildStraight" },
    say: "layDown",
    task: { type: "lay_down" },
    events: [layDown(YOU)],
  },
  layOff("layOffOwn", "KS", 2),
  layOff("layOffRival", "9S", 0),
  {
    say: "goOut",
    task: { type: "discard", card: "2C" },
    events: [
      { type: "discarded", seat: YOU, card: "2C" },
      { type: "deal_ended", deal: 1, reason: "went_out", out: YOU, hands: LEFT_OVER, points, totals: points },
      { type: "game_ended", totals: points, winners: [YOU] },
    ],
  },
];

export const eventsBefore = (step: number) => [...OPENING, ...STEPS.slice(0, step).flatMap(({ events }) => events)];

export function viewBefore(step: number, ownName: string) {
  const names = [ownName, "Astrid", "Bruno"];
  const view: View = {
    status: "waiting",
    rules,
    timing: { window_ms: 0, turn_ms: 0, pause_ms: 0, bot_ms: 0 },
    practice: true,
    seats: names.map((name, seat) => ({
      name,
      bot: seat !== YOU,
      away: false,
      cards: 0,
      down: false,
      total: 0,
      claims_won: 0,
    })),
    ...{ stock: 0, stock_turned: false, discards: [], melds: [], scores: [] },
  };
  for (const event of eventsBefore(step)) applyEvent(view, event, YOU);
  return view;
}
