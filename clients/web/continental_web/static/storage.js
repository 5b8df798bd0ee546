// What this browser remembers between visits.

// Two servers behind one proxy share an origin, but not their players.
const PREFIX = `continental:${new URL(".", location.href).pathname}:`;
const TABLES_KEPT = 50;

/**
 * @typedef {object} TableNotes
 * @property {number} [touched]
 * @property {number} [seat]
 * @property {number} [wantedSeat] Of a table that the player made, or asked for as a rematch.
 * @property {boolean} [finished]
 * @property {number[]} [muted] The seats whose chat is hidden.
 * @property {string} [commitment] The first one seen before the game started.
 * @property {string} [entropy] This player's contribution to the shuffle.
 * @property {Record<number, Card[]>} [dealt] The hand that the player got in each deal.
 * @property {{after: number, at: number}} [logFrom] The step after which this browser saw the present deal.
 * @property {import("./game/hand.js").SavedHand} [hand]
 *
 * @typedef {object} Stored
 * @property {import("./players.js").KeptPlayer} player
 * @property {import("./players.js").KeptPlayer[]} otherPlayers
 * @property {string} language
 * @property {import("./alerts.js").Alerts} alerts
 * @property {boolean} chatOff
 * @property {boolean} primerDismissed
 * @property {import("./game/settings.js").Settings} settings
 * @property {Record<string, TableNotes>} tables
 */

/** Serves for the life of the page where the browser refuses to store. @type {Map<string, string>} */
const unsaved = new Map();

/** @template {keyof Stored} K @param {K} key @returns {Stored[K] | undefined} */
export function load(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @template {keyof Stored} K @param {K} key @param {Stored[K]} value */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** The tables visited, latest first. */
export const visitedTables = () =>
  Object.entries(load("tables") ?? {}).sort(([, a], [, b]) => (b.touched ?? 0) - (a.touched ?? 0));

/** @param {string} table @returns {TableNotes} */
export const notesOn = (table) => new Map(visitedTables()).get(table) ?? {};

/** @param {string} table @param {TableNotes} changes */
export function note(table, changes) {
  const others = visitedTables().filter(([id]) => id !== table);
  const notes = { ...notesOn(table), ...changes, touched: Date.now() };
  save("tables", { ...Object.fromEntries(others.slice(0, TABLES_KEPT - 1)), [table]: notes });
}
