import { Opaque } from "../values.js";
import type { ClubStandings, GameOutcome, Ladder, LadderPage, LiveGame, LiveGames, OnlineBot, ProfilePage, Standings } from "../../types/protocol.js";
/** Reads a server's ladders, profiles and standings. It tries each request once. */
export declare class LeaguePages extends Opaque {
    #private;
    /**
     * @param {string} [server]
     * @param {string | (() => string | undefined)} [token] A member's, or what gives it. A club answers nothing without one.
     */
    constructor(server?: string, token?: string | (() => string | undefined));
    /** @param {Ladder} ladder @param {string} [cursor] The `next` of the page before. @returns {Promise<LadderPage>} */
    ladder(ladder: Ladder, cursor?: string): Promise<LadderPage>;
    /** @param {string} handle @param {string} [cursor] The `next` of the page before. @returns {Promise<ProfilePage>} */
    profile(handle: string, cursor?: string): Promise<ProfilePage>;
    /** The newest ladder games in play. @returns {Promise<LiveGame[]>} */
    liveGames(): Promise<LiveGame[]>;
    /** Those `games`, and the ones that have just `finished`. @returns {Promise<LiveGames>} */
    latestGames(): Promise<LiveGames>;
    /** The places and forfeits of any finished game. @param {string} table @returns {Promise<GameOutcome>} */
    result(table: string): Promise<GameOutcome>;
    /** The bots that accept challenges. @returns {Promise<OnlineBot[]>} */
    onlineBots(): Promise<OnlineBot[]>;
    /** @param {string} tournament @param {number} [round] Whose tables it has; by default the latest's. @returns {Promise<Standings>} */
    standings(tournament: string, round?: number): Promise<Standings>;
    /** The standings, with the tables of every round. @param {string} tournament @returns {Promise<Standings>} */
    allRounds(tournament: string): Promise<Standings>;
    /** The bytes of a file that is safe to open in a spreadsheet. @param {string} tournament @returns {Promise<Uint8Array>} */
    standingsCsv(tournament: string): Promise<Uint8Array>;
    /** A club's standings. @param {number} [season] By default the present one. @returns {Promise<ClubStandings>} */
    clubStandings(season?: number): Promise<ClubStandings>;
}
