import { Opaque } from "../values.js";
import type { Connection, Fields } from "../connection.js";
/** @import { Connection, Fields } from "../connection.js" */
/** @import { Commands } from "../../types/protocol.js" */
/** Takes a tournament's id or its link, with any full stop that a sentence has added. @param {string} text */
export declare function tournamentIdOf(text: string): string;
/** A client's `league`: its handle, its challenges and its tournaments. A `Membership` seeks and follows matches. */
export declare class League extends Opaque {
    #private;
    /** @param {Connection} connection */
    constructor(connection: Connection);
    /**
     * Gives the player a handle, for good. `version` names a bot's code from now on, and each version is rated by itself.
     * @param {string} handle @param {{bot?: boolean, version?: string}} [options]
     */
    register(handle: string, { bot, version }?: {
        bot?: boolean;
        version?: string;
    }): Promise<void>;
    /** The player's handle, and the matches that are not over. */
    checkIn(): Promise<import("../../types/protocol.js").CheckedIn>;
    /** Asks a bot that is online to a table, and ends when it has sat down. @param {string} table @param {string} handle */
    challenge(table: string, handle: string): Promise<void>;
    /** Gives the new tournament's id. @param {Fields<"create_tournament">} options */
    createTournament(options: Fields<"create_tournament">): Promise<string>;
    /** The link for entrants and onlookers. @param {string} tournament */
    tournamentLink(tournament: string): string;
    /** @param {string} tournament */
    enterTournament(tournament: string): Promise<void>;
    /** Takes the player out of the rounds that have not been drawn. @param {string} tournament */
    leaveTournament(tournament: string): Promise<void>;
    /** As organiser, closes the entries and draws the first round. @param {string} tournament */
    startTournament(tournament: string): Promise<void>;
    /** As organiser, takes an entrant out for good. @param {string} tournament @param {string} handle */
    removeEntrant(tournament: string, handle: string): Promise<void>;
    /** As organiser, goes on without the entrants whom an outage cut off. @param {string} tournament */
    resumeTournament(tournament: string): Promise<void>;
    /** As organiser, has no more rounds drawn. @param {string} tournament */
    endTournament(tournament: string): Promise<void>;
    /** The newest tournaments that the player has made or entered. */
    listTournaments(): Promise<import("../../types/protocol.js").TournamentRow[]>;
    /** How far a tournament has come, and the player's part in it. @param {string} tournament */
    tournament(tournament: string): Promise<import("../../types/protocol.js").TournamentRow>;
}
