// The server's HTTP side. Paths are relative, so the page also works under a proxy's prefix.

import { Refused } from "../sdk/index.js";

/** @type {Record<number, string>} */
const CODES = {
  400: "bad_message",
  403: "not_allowed",
  404: "no_such_table",
  405: "not_allowed",
  409: "not_finished",
  429: "rate_limited",
};

/** The body of a reply. @param {string} path @param {RequestInit} [options] */
export async function fetchText(path, options) {
  const offline = () => Promise.reject(new Refused({ code: "offline" }));
  const response = await fetch(path, options).catch(offline);
  if (!response.ok) throw new Refused({ code: CODES[response.status] ?? "unavailable" });
  return response.text().catch(offline);
}

/** @param {string} path @param {object} body */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  // Under the page's own referrer policy, some browsers would send no Origin.
  const options = { method: "POST", headers, body: JSON.stringify(body) };
  return JSON.parse(await fetchText(path, { ...options, referrerPolicy: "same-origin" }));
}

/** @returns {Promise<Record<string, Rules>>} */
export const fetchPresets = async () => JSON.parse(await fetchText("v1/presets"));

/** @returns {Promise<TableRow[]>} */
export const fetchPublicTables = async () => JSON.parse(await fetchText("v1/tables")).tables;

/** @param {string} table */
export const recordPath = (table) => `v1/tables/${encodeURIComponent(table)}/record`;

/** @param {string} table */
export const fetchRecord = (table) => fetchText(recordPath(table));

/** A QR code, as the address of an image. @param {string} text @returns {Promise<string>} */
export const fetchQrCode = async (text) => (await post("v1/qr", { text })).image;

/**
 * The players whom the server's cookies keep for this browser, after any change.
 * @param {{remember?: string, forget?: string}} change
 * @returns {Promise<Required<import("../players.js").KeptPlayer>[]>}
 */
export async function fetchCookiePlayers(change = {}) {
  const port = location.port || (location.protocol === "https:" ? 443 : 80);
  return (await post(`v1/browser/${port}/players`, change)).players;
}
