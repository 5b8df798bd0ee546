// Keeps a tap from acting on anything but what the player saw.
//
// The same buttons serve one offer after another, and a finger that is on its way cannot stop. So when an offer goes,
// they rest for a moment before they serve the next.

/** How long after a tap the next one is taken for its double. */
export const DOUBLE_TAP_MS = 500;
const AFTER_DEADLINE_MS = 1_200;
// A deadline is seen coming, but a card that someone else takes goes with no warning.
const AFTER_SNATCH_MS = 2_200;

/**
 * What the buttons would do now. `expires` is on the same clock as every `now` here.
 * @typedef {{kind: string, card?: Card, expires?: number}} Offer
 */

export class Guard {
  /** The offer that the buttons serve. @type {Offer | undefined} */
  #live;
  #liveSince = 0;
  /** The offer that went last, until the rest is over. @type {{offer: Offer, answered: boolean, until: number} | undefined} */
  rest;

  /** Call this whenever the buttons are drawn. @param {Offer | undefined} offer @param {number} now */
  follow(offer, now) {
    const live = this.#live;
    if (live && (offer?.kind !== live.kind || offer.card !== live.card)) {
      const snatched = live.kind === "may_i" && now < (live.expires ?? Infinity);
      this.rest = { offer: live, answered: false, until: now + (snatched ? AFTER_SNATCH_MS : AFTER_DEADLINE_MS) };
      this.#live = undefined;
    }
    if (this.rest && now >= this.rest.until) this.rest = undefined;
    if (!this.#live) this.#liveSince = now;
    if (!this.rest) this.#live = offer;
  }

  /** The player has answered, so only a double tap can still be on its way. @param {Offer} offer @param {number} now */
  answered(offer, now) {
    this.rest = { offer, answered: true, until: now + DOUBLE_TAP_MS };
    this.#live = undefined;
  }

  /** The May I on offer has ended with no card missed: it was answered elsewhere, or the game was paused. @param {number} now */
  withdrawn(now) {
    if (this.#live?.kind === "may_i") this.answered(this.#live, now);
  }

  /** A tap did nothing. Whoever keeps tapping is not looking, so the rest lasts until they stop. @param {number} now */
  tappedInVain(now) {
    this.rest ??= { offer: { kind: "may_i" }, answered: true, until: now };
    this.rest.until = Math.max(this.rest.until, now + DOUBLE_TAP_MS);
    this.#live = undefined;
  }

  /** The card that the player was offered by May I and did not answer for, while the buttons rest from it. */
  get missedCard() {
    return this.rest?.offer.kind === "may_i" && !this.rest.answered ? this.rest.offer.card : undefined;
  }

  /** @param {number} began When the finger came down. */
  allowsPress(began) {
    return Boolean(this.#live) && began >= this.#liveSince;
  }

  /** Each kind of offer has keys of its own, so a key for another kind need not wait. @param {string | undefined} kind */
  allowsKey(kind) {
    return this.rest?.offer.kind !== kind;
  }
}
