// The league, as this page reaches it.

import { LeaguePages, Membership } from "../sdk/index.js";

export const pages = new LeaguePages(new URL(".", location.href).href);

/** @type {WeakMap<import("../sdk/index.js").Client, Membership>} */
const memberships = new WeakMap();

/** The present player's handle, matches and seek, which all screens share. A newcomer has none. @param {import("../app.js").App} app */
export function membershipOf(app) {
  const { client } = app.connection;
  if (!client) return undefined;
  if (!memberships.has(client)) memberships.set(client, new Membership(client, app.changed));
  return memberships.get(client);
}

const SEEK_KEY = `continental:${location.pathname}:seek`;

/** While this tab seeks: the matches that the player had before. It outlasts a reload. @returns {string[] | undefined} */
export function loadSeek() {
  try {
    return JSON.parse(sessionStorage.getItem(SEEK_KEY) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @param {string[] | undefined} earlierMatches */
export function saveSeek(earlierMatches) {
  try {
    sessionStorage.setItem(SEEK_KEY, JSON.stringify(earlierMatches ?? null));
  } catch {
    // Where the browser refuses to store, a reload ends the seek.
  }
}
