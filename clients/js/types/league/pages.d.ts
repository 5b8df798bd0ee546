import { Opaque } from "../values.js";
import type { Ladder, Level, RuleSet, TournamentStatus } from "../../types/protocol.js";
export type Rating = {
    rating: number;
    deviation: number;
    provisional: boolean;
};
export type LadderRow = Rating & {
    rank: number;
    handle: string;
    games: number;
};
export type LadderPage = {
    ladder: Ladder;
    rows: LadderRow[];
    total: number;
    next: string | null;
    anchors: Record<Level, number>;
};
export type RatingPoint = {
    game: number;
    at: number;
    rating: number;
    deviation: number;
};
export type RatedGame = {
    table: string;
    at: number;
    place: number;
    forfeit: boolean;
    rating: number;
    change: number;
    seat: number;
    names: string[];
    levels: (Level | null)[];
    totals: number[];
};
export type ProfilePage = Rating & {
    handle: string;
    bot: boolean;
    since: number;
    ladder: Ladder;
    rank: number | null;
    played: number;
    history: RatingPoint[];
    games: RatedGame[];
    next: string | null;
};
export type LiveSeat = {
    handle: string | null;
    level: Level | null;
    rating: number;
};
export type LiveGame = {
    table: string;
    ladder: Ladder;
    since: number;
    seats: LiveSeat[];
};
export type OnlineBot = Rating & {
    handle: string;
    games: number;
    tables: number;
    presets: string[] | null;
    min_turn_ms: number;
    restricted: boolean;
};
export type StandingsRow = {
    rank: number;
    handle: string;
    bot: boolean;
    points: number;
    games: number;
    wins: number;
    forfeits: number;
    total: number;
    withdrawn: boolean;
};
export type RoundGame = {
    table: string;
    handles: (string | null)[];
    places: number[] | null;
    totals: number[] | null;
    forfeits: number[];
    played: boolean;
};
export type Standings = {
    tournament: string;
    name: string;
    status: TournamentStatus;
    round: number;
    rounds: number;
    ended: boolean;
    preset: string;
    players: number;
    rules: RuleSet;
    level: Level;
    rows: StandingsRow[];
    shown_round: number;
    tables: RoundGame[];
};
/** Reads a server's ladders, profiles and standings. It needs no player, and tries each request once. */
export declare class LeaguePages extends Opaque {
    #private;
    /** @param {string} [server] */
    constructor(server?: string);
    /** @param {Ladder} ladder @param {string} [cursor] The `next` of the page before. @returns {Promise<LadderPage>} */
    ladder(ladder: Ladder, cursor?: string): Promise<LadderPage>;
    /** @param {string} handle @param {string} [cursor] The `next` of the page before. @returns {Promise<ProfilePage>} */
    profile(handle: string, cursor?: string): Promise<ProfilePage>;
    /** The newest ladder games in play. @returns {Promise<LiveGame[]>} */
    liveGames(): Promise<LiveGame[]>;
    /** The bots that accept challenges. @returns {Promise<OnlineBot[]>} */
    onlineBots(): Promise<OnlineBot[]>;
    /** @param {string} tournament @param {number} [round] Whose tables it has; by default the latest's. @returns {Promise<Standings>} */
    standings(tournament: string, round?: number): Promise<Standings>;
    /** The bytes of a file that is safe to open in a spreadsheet. @param {string} tournament @returns {Promise<Uint8Array>} */
    standingsCsv(tournament: string): Promise<Uint8Array>;
}
