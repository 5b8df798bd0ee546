// Keeps a tap from answering any offer but the one that the player saw.
//
// The same buttons serve one offer after another, and a finger that is on its way cannot stop. So when an offer goes,
// they rest for a moment before they serve the next.

import type { Card } from "continental-client";
import { DOUBLE_TAP_MS } from "../shared/input-guard";
import { reactive } from "../shared/reactive";

const AFTER_DEADLINE_MS = 1_200;
// A deadline is seen coming, but a card that someone else takes goes with no warning.
const AFTER_SNATCH_MS = 2_200;

/** What the buttons would do now. `expires` is on the same clock as every `now` here. */
export type Offer = { kind: string; card?: Card; expires?: number };

export class MoveGuard {
  /** The offer that the buttons serve. */
  #live: Offer | undefined;
  #liveSince = 0;
  /** The offer that went last, until the rest is over. */
  @reactive accessor rest: { offer: Offer; answered: boolean; until: number } | undefined;

  /** Call this whenever the offer changes, and when a rest is over. */
  follow(offer: Offer | undefined, now: number) {
    const live = this.#live;
    if (live && (offer?.kind !== live.kind || offer.card !== live.card)) {
      const snatched = live.kind === "may_i" && now < (live.expires ?? Infinity);
      this.rest = { offer: live, answered: false, until: now + (snatched ? AFTER_SNATCH_MS : AFTER_DEADLINE_MS) };
      this.#live = undefined;
    }

    if (!this.#live) this.#liveSince = now;
    if (!this.rest) this.#live = offer;
  }

  wake() {
    this.rest = undefined;
  }

  /** The player has answered, so only a double tap can still be on its way. */
  answered(offer: Offer, now: number) {
    this.rest = { offer, answered: true, until: now + DOUBLE_TAP_MS };
    this.#live = undefined;
  }

  /** The May I on offer has ended with no card missed: it was answered elsewhere, or the game was paused. */
  withdrawn(now: number) {
    if (this.#live?.kind === "may_i") this.answered(this.#live, now);
  }

  /** A tap did nothing. Whoever keeps tapping is not looking, so the rest lasts until they stop. */
  tappedInVain(now: number) {
    const rest = this.rest ?? { offer: { kind: "may_i" }, answered: true, until: now };
    this.rest = { ...rest, until: Math.max(rest.until, now + DOUBLE_TAP_MS) };
    this.#live = undefined;
  }

  /** The card that the player was offered by May I and did not answer for, while the buttons rest from it. */
  get missedCard() {
    return this.rest?.offer.kind === "may_i" && !this.rest.answered ? this.rest.offer.card : undefined;
  }

  /** @param began When the finger came down. */
  allowsPress(began: number) {
    return Boolean(this.#live) && began >= this.#liveSince;
  }

  /** Each kind of offer has keys of its own, so a key for another kind need not wait. */
  allowsKey(kind: string | undefined) {
    return this.rest?.offer.kind !== kind;
  }
}
