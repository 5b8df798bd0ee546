// The server's time, as a client can know it.

/** A round trip that took longer than twice this was held up on the way there or back, and nobody knows which. */
const LONGEST_ONE_WAY_MS = 200;

/** Each reply bounds the offset between the two clocks, so a slow one, whose bounds are wide, changes nothing. */
export class ServerClock {
  /** The least and the most that the server's clock can be ahead of this one. @type {[number, number] | undefined} */
  #bounds;

  now() {
    const [least, most] = this.#bounds ?? [0, 0];
    return Math.round(Date.now() + least + Math.min((most - least) / 2, LONGEST_ONE_WAY_MS));
  }

  /** Whether another round trip is likely to tell the time much better. */
  get isRough() {
    return !this.#bounds || this.#bounds[1] - this.#bounds[0] > 2 * LONGEST_ONE_WAY_MS;
  }

  /** Takes in a reply that has just come. @param {number} at Its time. @param {number} sent The local time of its command. */
  measure(at, sent) {
    const [least, most] = [at - Date.now(), at - sent];
    const [knownLeast, knownMost] = this.#bounds ?? [least, most];
    const wasSet = least > knownMost || most < knownLeast; // one of the clocks has been set, or has drifted
    this.#bounds = wasSet ? [least, most] : [Math.max(least, knownLeast), Math.min(most, knownMost)];
  }
}
