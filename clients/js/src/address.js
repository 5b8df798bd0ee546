// Servers and tables, as people write them.

import { BadAddress } from "./errors.js";

const DEFAULT_PORT = "8765";
export const DEFAULT_SERVER = `http://127.0.0.1:${DEFAULT_PORT}`;
const TABLE_ID = /^[\w-]{1,64}$/;
const HOST = /^(\[[\da-f:.]+\]|[\w-]+(\.[\w-]+)*\.?)$/;

/** @param {string} text */
const quoted = (text) => JSON.stringify(String(text).slice(0, 80));

/**
 * Takes an http(s) or ws(s) URL, HOST, HOST:PORT, or a table's link. `server` is an http(s) URL in one spelling, with
 * no slash at its end. `table` is empty if none was named.
 * @param {string} text
 * @returns {{server: string, table: string}}
 */
export function parseAddress(text) {
  const given = String(text).trim().replace(/^<|>$/g, "");
  const url = urlOf(given.includes("://") ? given.replace(/^ws/i, "http") : `http://${given}`);
  if (!url || !/^https?:$/.test(url.protocol) || !HOST.test(url.hostname) || url.username) {
    throw new BadAddress(
      `${quoted(given)} is not a server's address: write HOST:PORT, a URL such as ${DEFAULT_SERVER}, or a table's link`,
    );
  }
  if (!given.includes("://") && !/^[^/#?]*:\d+([/#?]|$)/.test(given)) url.port = DEFAULT_PORT;
  const path = url.pathname.replace(/\/+$/, "").replace(/\/(v1\/ws|index\.html)$/, "");
  // A link pasted into a sentence often picks up the full stop.
  const table = new URLSearchParams(url.hash.slice(1)).get("table")?.replace(/[^\w-]+$/, "") ?? "";
  return { server: url.origin + path, table };
}

/** Takes a table's id or its link. The link's host is not looked at: one server goes by many names. @param {string} text */
export function tableIdOf(text) {
  const table = typeof text === "string" && (TABLE_ID.test(text.trim()) ? text.trim() : parseAddress(text).table);
  if (table) return table;
  throw new BadAddress(`${quoted(text)} names no table: a table's link looks like ${DEFAULT_SERVER}/#table=ID`);
}

/** @param {string} text */
function urlOf(text) {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
