// The players whom this browser remembers: the one that it plays as, and any that it was before.

import { load, save } from "./storage.js";

/** A newcomer has only a name until the server has answered. @typedef {{name: string, token?: string, player?: string}} KeptPlayer */

const MAX_NAME = 32;
const VISIBLE = /[^\p{Z}\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** What is wrong with a name, as the key of a text. @param {string} name */
export function faultOfName(name) {
  const { length } = [...name.trim().normalize()];
  if (!length) return "needName";
  return length > MAX_NAME || !VISIBLE.test(name) ? "badName" : undefined;
}

/** Those who have a token, with the one whom a new tab plays as first. @returns {KeptPlayer[]} */
export const keptPlayers = () =>
  [load("player"), ...(load("otherPlayers") ?? [])].flatMap((kept) => (kept?.token ? [kept] : []));

/** @param {KeptPlayer} one @param {KeptPlayer} other */
const isSame = (one, other) => one.token === other.token || (one.player !== undefined && one.player === other.player);

/** Of two entries for one player, the earlier stands. @param {KeptPlayer[]} players */
function keep(players) {
  const distinct = players.filter((kept, place) => players.findIndex((other) => isSame(kept, other)) === place);
  const [first = { name: "" }, ...others] = distinct;
  save("otherPlayers", others);
  save("player", first);
}

/** Makes this the player whom the browser plays as, and keeps the others. @param {KeptPlayer} chosen */
export const putFirst = (chosen) => keep([chosen, ...keptPlayers()]);

/** Notes a player's newest name and token, without changing whom the browser plays as. @param {KeptPlayer} fresh */
export const update = (fresh) => keep([...keptPlayers().map((kept) => (isSame(kept, fresh) ? fresh : kept)), fresh]);

/** Adds the players that are not kept yet. @param {KeptPlayer[]} found */
export const addMissing = (found) => found.length > 0 && keep([...keptPlayers(), ...found]);

/** @param {string | undefined} token */
export const forget = (token) => keep(keptPlayers().filter((kept) => kept.token !== token));
