// How far a learner has come in the guided deal, and which of their moves it accepts.

import type { Card } from "continental-client";
import { reactive } from "../shared/reactive";
import { showMoves } from "../table/card-animations";
import { cardsOf, Hand } from "../table/hand";
import type { Task } from "./script";
import { STEPS, viewBefore, YOU } from "./script";

const inOrder = (cards: Card[]) => cards.toSorted().join();

export class GuidedDeal {
  @reactive accessor position = 0;
  /** Whether the learner has just tried another move than the one asked for. */
  @reactive accessor hasStrayed = false;
  readonly hand = new Hand();

  constructor() {
    this.#followHand();
  }

  /** Undefined once the deal is over. */
  get step() {
    return STEPS.at(this.position);
  }

  /** The melds that the step needs in the boxes, until they are there. */
  get building() {
    const build = this.step?.build;
    const built = this.hand.slots.map((slot) => inOrder(cardsOf(slot)));
    return build?.melds.every((meld) => built.includes(inOrder(meld))) ? undefined : build;
  }

  /** The cards that the learner is asked to pick now. */
  get wanted() {
    const task = this.step?.task;
    return this.building?.melds.flat() ?? (task && "card" in task ? [task.card] : []);
  }

  get selected() {
    const [card, another] = cardsOf(this.hand.selected);
    return another ? undefined : card;
  }

  /** Makes the move if it is the step's. */
  attempt(move: Task) {
    const task = this.step?.task;
    if (!task) return;
    const given: Record<string, unknown> = move;
    const isAsked = Object.entries(task).every(([field, value]) => given[field] === value);
    if (isAsked && !this.building) this.advance();
    else this.hasStrayed = true;
  }

  /** Does the picking and building for the learner, or else the move itself. */
  showMe() {
    const { building, hand } = this;
    const task = this.step?.task;
    this.hasStrayed = false;
    if (building) hand.draft(hand.slots.map((_, box) => building.melds[box] ?? []));
    else if (task && "card" in task && this.selected !== task.card) hand.point(task.card);
    else if (task) this.advance();
  }

  advance() {
    const { step } = this;
    if (!step) return;
    showMoves(step.events, YOU);
    this.position += 1;
    this.hasStrayed = false;
    this.#followHand();
    if (step.task) this.hand.clearSelection();
  }

  #followHand() {
    this.hand.follow(viewBefore(this.position, ""), YOU);
  }
}
