// What happened at a table, kept as events so that it can be told in any language.

const LINES_KEPT = 80;
const UNTOLD = ["turn_started", "window_opened", "window_closed", "passed", "declined", "player_left", "player_joined"];

/** @typedef {{id: number, event: TableEvent | {type: "claim_lost"} & LostClaim}} Line */

export class Log {
  /** @type {Line[]} */
  lines = [];
  #lastId = 0;

  /** @param {Line["event"][]} events */
  add(events) {
    const told = events.filter(({ type }) => !UNTOLD.includes(type)).map((event) => ({ id: ++this.#lastId, event }));
    this.lines = [...this.lines, ...told].slice(-LINES_KEPT);
  }
}
