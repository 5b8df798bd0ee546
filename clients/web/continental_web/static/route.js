// What the page's address names, and its place in the browser's history.

/**
 * `#table=ID` has the page `table` and the id `ID`. The start page has neither.
 * @typedef {{page: string, id: string}} Route
 */

const TABLE_PAGES = ["table", "watch", "replay"];

/** A link that is pasted into a sentence often picks up the full stop. @param {string} id */
const tidy = (id) => id.replace(/[^\w-]+$/, "");

/** @param {string} hash @returns {Route} */
export function routeOf(hash) {
  const [page = "", id = ""] = new URLSearchParams(hash.slice(1)).entries().next().value ?? [];
  return { page, id: TABLE_PAGES.includes(page) ? tidy(id) : id };
}

/** @param {Route} route */
export const hashOf = ({ page, id }) => (id ? `#${new URLSearchParams({ [page]: id })}` : `#${page}`);

/** Whether the route is that of a table to sit at or to watch. @param {Route} route */
export const namesTable = ({ page, id }) => id !== "" && (page === "table" || page === "watch");

/** The table that a device's link goes on to, or "". @param {string} link */
export const tableAfterCode = (link) => tidy(new URLSearchParams(link.split("#")[1]).get("table") ?? "");

/** The state of each entry in the history that the page has shown. */
const SHOWN = "shown";

/** Puts the route in the address, as a new entry in the history unless it is there already. @param {Route} route */
export function showAddress(route) {
  if (hashOf(routeOf(location.hash)) === hashOf(route)) history.replaceState(SHOWN, "");
  else history.pushState(SHOWN, "", hashOf(route));
}

/** Someone who came by a table's link gets the start page behind it, so that Back asks before it leaves the seat. */
export function keepBackInside() {
  const { hash } = location;
  if (routeOf(hash).page !== "table" || history.state === SHOWN) return;
  history.replaceState(SHOWN, "", "#");
  history.pushState(SHOWN, "", hash);
}
