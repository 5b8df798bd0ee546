// What happened at a table, kept as events so that it can be told in either language.

const LINES_KEPT = 80;
const UNTOLD = ["turn_started", "window_opened", "window_closed", "passed", "declined", "player_left", "player_joined"];

/**
 * @typedef {object} LostClaim
 * @property {"first_right" | "arrival" | "seat_order" | "closed"} why
 * @property {Card} card
 * @property {number} [to] The seat that got the card.
 *
 * @typedef {{id: number, event: TableEvent | {type: "claim_lost"} & LostClaim}} Line
 */

export class Log {
  /** @type {Line[]} */
  lines = [];
  #lastId = 0;
  #claiming = false;
  /** Who last got a card from the pile, and by what right. @type {LostClaim | undefined} */
  #taken;

  /**
   * Adds one step, and gives the viewer's claim if the step defeated it.
   * @param {TableEvent[]} events @param {number | undefined} viewer @param {Rules} rules
   */
  add(events, viewer, rules) {
    /** @type {LostClaim | undefined} */
    let lost;
    for (const event of events) {
      if (!UNTOLD.includes(event.type)) this.lines.push({ id: ++this.#lastId, event });
      if (event.type === "window_opened") this.#claiming = false;
      if (event.type === "may_i_claimed" && event.seat === viewer) this.#claiming = true;
      if (event.type === "drew" && event.source === "discard" && event.card) {
        this.#taken = { why: "first_right", card: event.card, to: event.seat };
      } else if (event.type === "may_i_granted") {
        this.#taken = {
          why: rules.may_i === "seat_order" ? "seat_order" : "arrival",
          card: event.card,
          to: event.seat,
        };
      } else {
        if (event.type === "turn_started") this.#taken = undefined;
        continue;
      }
      if (this.#claiming && event.seat !== viewer) {
        lost = this.#taken;
        this.lines.push({ id: ++this.#lastId, event: { type: "claim_lost", ...lost } });
      }
    }
    this.lines = this.lines.slice(-LINES_KEPT);
    return lost;
  }

  /** Why a claim that the server called too late came to nothing. @param {Card} card @returns {LostClaim} */
  whyLate(card) {
    return this.#taken?.card === card ? this.#taken : { why: "closed", card };
  }
}
