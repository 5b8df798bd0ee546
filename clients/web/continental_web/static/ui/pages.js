// The screens and notices that stand by themselves, and so can be added here with a line.

import { LeaguePanel } from "./league/home-panel.js";
import { Ladder } from "./league/ladder.js";
import { Live } from "./league/live.js";
import { MatchNotice } from "./league/match-notice.js";
import { Player } from "./league/player.js";
import { PlayRated } from "./league/rated.js";
import { Tournament } from "./league/tournament.js";
import { Tournaments } from "./league/tournaments.js";

/** @typedef {import("../app.js").App} App */

/** A screen for each address `#PAGE=ID`. It needs no player. @type {Record<string, (props: {app: App, id: string}) => unknown>} */
export const PAGES = {
  rated: PlayRated,
  ladder: Ladder,
  player: Player,
  live: Live,
  tournaments: Tournaments,
  tournament: Tournament,
};

/** Panels on the start page, after the player's own games. @type {((props: {app: App}) => unknown)[]} */
export const HOME_PANELS = [LeaguePanel];

/** Shown above every screen, and kept alive from one to the next. @type {((props: {app: App}) => unknown)[]} */
export const NOTICES = [MatchNotice];
