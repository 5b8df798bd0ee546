// The players whom this browser remembers: the one that it plays as, and any that it was before.

import { load, save } from "../shared/storage";

/** A newcomer has only a name until the server has answered. */
export type KeptPlayer = { name: string; token?: string; player?: string };

const MAX_NAME = 32;
const VISIBLE = /[^\p{Z}\p{C}\p{M}\p{Default_Ignorable_Code_Point}\u2800]/u;

/** What is wrong with a name, as the key of a text. */
export function faultOfName(name: string) {
  const { length } = [...name.trim().normalize()];
  if (!length) return "needName";
  return length > MAX_NAME || !VISIBLE.test(name) ? "badName" : undefined;
}

/** Those who have a token, with the one whom a new tab plays as first. */
export const keptPlayers = (): KeptPlayer[] =>
  [load("player"), ...(load("otherPlayers") ?? [])].flatMap((kept) => (kept?.token ? [kept] : []));

const isSame = (one: KeptPlayer, other: KeptPlayer) =>
  one.token === other.token || (one.player !== undefined && one.player === other.player);

/** Of two entries for one player, the earlier stands. */
function keep(players: KeptPlayer[]) {
  const distinct = players.filter((kept, place) => players.findIndex((other) => isSame(kept, other)) === place);
  const [first = { name: "" }, ...others] = distinct;
  save("otherPlayers", others);
  save("player", first);
}

/** Makes this the player whom the browser plays as, and keeps the others. */
export const putFirst = (chosen: KeptPlayer) => keep([chosen, ...keptPlayers()]);

/** Notes a player's newest name and token, without changing whom the browser plays as. */
export const update = (fresh: KeptPlayer) =>
  keep([...keptPlayers().map((kept) => (isSame(kept, fresh) ? fresh : kept)), fresh]);

/** Adds the players that are not kept yet. */
export const addMissing = (found: KeptPlayer[]) => found.length > 0 && keep([...keptPlayers(), ...found]);

export const forget = (token: string | undefined) => keep(keptPlayers().filter((kept) => kept.token !== token));

export const isSameName = (one: string, other: string) => one.localeCompare(other, "en", { sensitivity: "base" }) === 0;
