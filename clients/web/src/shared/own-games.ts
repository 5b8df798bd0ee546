// What the server knows of the player's own games, on whichever device they were played.

import type { Client } from "continental-client";
import type { GameRecord } from "../replay/record";

export const OWN_GAMES_REFRESH_MS = 4_000;

export async function unfinishedGames(client: Client) {
  const games = [];
  for await (const game of client.allGames({ unfinished: true })) games.push(game);
  return games;
}

/** The row of an unfinished game at which the player has a seat, or has one kept. */
export const gameInProgress = async (client: Client, table: string) =>
  (await unfinishedGames(client)).find((game) => game.table === table);

/** The newest finished games, and whether there are older ones. */
export async function finishedGames(client: Client, most: number) {
  const games = [];
  for await (const game of client.allGames()) {
    if (games.length === most) return { games, hasMore: true };
    games.push(game);
  }
  return { games, hasMore: false };
}

/** The player's seat in a finished game, if they played in it. */
export async function seatInGame(client: Client, { table, steps }: GameRecord) {
  for await (const game of client.allGames()) {
    if (game.table === table) return game.seat;
    if (game.at < steps[0].at) break;
  }
  return undefined;
}
