// The server's HTTP side. Paths are relative, so the page also works under a proxy's prefix.

import { Refused } from "../sdk/index.js";

/** @param {string} path */
async function get(path) {
  const response = await fetch(path).catch(() => {
    throw new Refused({ code: "offline" });
  });
  if (response.ok) return response.text();
  throw new Refused({
    code: { 404: "no_such_table", 409: "not_finished", 429: "rate_limited" }[response.status] ?? "unavailable",
  });
}

/** @returns {Promise<Record<string, Rules>>} */
export const fetchPresets = async () => JSON.parse(await get("v1/presets"));

/** @returns {Promise<TableRow[]>} */
export const fetchPublicTables = async () => JSON.parse(await get("v1/tables")).tables;

/** @param {string} table */
export const recordPath = (table) => `v1/tables/${encodeURIComponent(table)}/record`;

/** @param {string} table */
export const fetchRecord = (table) => get(recordPath(table));
