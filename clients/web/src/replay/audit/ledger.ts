// Follows each card of a record from the hand that it was dealt to, and works out the scores again.

import type { AnyEvent, Card, DealEnded, Meld, RuleSet } from "continental-client";
import { extended, handPoints, partsOf, takeOut } from "continental-client";
import type { GameRecord } from "../record";

const NO_CONTRACT = { trios: 0, straights: 0 };

const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/**
 * The first deal in which a card or a score does not add up, or "result" if only the totals or the winners do not.
 * It takes the cards dealt and drawn on trust, as the check of the shuffle covers those.
 */
export function firstWrongPlay(record: GameRecord): number | "result" | undefined {
  const ledger = new Ledger(record);
  for (const event of record.steps.flatMap(({ events }) => events)) {
    if (!ledger.enter(event)) return event.type === "game_ended" ? "result" : ledger.deal;
  }
  const { scores, totals, winners } = ledger;
  return same([scores, totals, winners], [record.scores, record.totals, record.winners]) ? undefined : "result";
}

class Ledger {
  deal = 0;
  scores: number[][] = [];
  #hands: Card[][] = [];
  #melds: Meld[] = [];
  /** The latest card turned up or discarded. */
  #offered: Card | undefined;
  /** The seat that has laid down in this turn. */
  #justDown: number | undefined;

  readonly rules: RuleSet;
  readonly players: GameRecord["players"];

  constructor({ rules, players }: GameRecord) {
    this.rules = rules;
    this.players = players;
  }

  get totals() {
    return this.players.map((_, seat) => this.scores.reduce((sum, points) => sum + points[seat], 0));
  }

  /** The lowest total wins, and then the lowest score in the last deal. */
  get winners() {
    const lowest = (seats: number[], points: number[]) =>
      seats.filter((seat) => seats.every((other) => points[seat] <= points[other]));
    return lowest(lowest([...this.players.keys()], this.totals), this.scores.at(-1) ?? this.totals);
  }

  /** Gives whether the event agrees with all before it. */
  enter(event: AnyEvent): boolean {
    switch (event.type) {
      case "deal_started":
        this.#hands = structuredClone(event.hands ?? []);
        this.#melds = [];
        this.#offered = event.upcard;
        this.deal += 1;
        if (!same(partsOf(event.contract), partsOf(this.rules.contracts[this.deal - 1] ?? NO_CONTRACT))) return false;
        return event.deal === this.deal && this.scores.length === this.deal - 1;
      case "turn_started":
        this.#justDown = undefined;
        return true;
      case "window_opened":
        return event.card === this.#offered;
      case "drew":
      case "may_i_granted":
        return this.#gain(event.seat, event.card);
      case "discarded":
        this.#offered = event.card;
        return this.#spend(event.seat, event.card);
      case "laid_down":
        this.#justDown = event.seat;
        this.#melds.push(...structuredClone(event.melds));
        return event.melds.every(({ seat, cards }) => seat === event.seat && this.#spend(seat, ...cards));
      case "laid_off":
        this.#melds[event.meld] = extended(this.#melds[event.meld], event.card, event.end);
        return this.#spend(event.seat, event.card);
      case "swapped": {
        const [wild] = this.#melds[event.meld].cards.splice(event.place, 1, event.card);
        return wild === event.wild && this.#spend(event.seat, event.card) && this.#gain(event.seat, wild);
      }
      case "deal_ended":
        return this.#score(event);
      case "game_ended":
        if (!event.early && this.scores.length !== this.rules.contracts.length) return false;
        return same([event.totals, event.winners], [this.totals, this.winners]);
      default:
        return true;
    }
  }

  #gain(seat: number, card: Card | undefined) {
    return Boolean(card && this.#hands[seat].push(card));
  }

  #spend(seat: number, ...cards: Card[]) {
    return cards.every((card) => takeOut(this.#hands[seat], card));
  }

  #score({ hands, points, totals, out }: DealEnded) {
    const bonus = this.rules.going_out_bonus ?? 0;
    const emptied = this.#hands.findIndex((hand) => !hand.length);
    const due = this.#hands.map((hand) => handPoints(hand, this.rules));
    if (emptied === this.#justDown) due[emptied] -= bonus;
    this.scores.push(due);
    const [shown, held] = [hands, this.#hands].map((all) => all.map((hand) => hand.toSorted()));
    return same([shown, points, totals, out ?? -1], [held, due, this.totals, emptied]);
  }
}
