import { ClientError } from "../errors.js";
import { Opaque } from "../values.js";
import type { Client } from "../client.js";
import type { Fields } from "../connection.js";
import type { Forfeited, KeptApart, Ladder, MatchRow, RatingChanged } from "../../types/protocol.js";
export type Match = MatchRow & {
    join_by?: number;
    waiting?: boolean;
};
/** @import { Client } from "../client.js" */
/** @import { Fields } from "../connection.js" */
/** @import { AnyFrame, Forfeited, KeptApart, Ladder, MatchRow, RatingChanged } from "../../types/protocol.js" */
/**
 * A table at which the player is expected. It has `join_by` if this client has been called, and there is a limit.
 * It is `waiting` if the client has been called, and there is none because of an outage.
 * @typedef {MatchRow & {join_by?: number, waiting?: boolean}} Match
 */
/** What the server may have to be told, most urgent first. Only after `check_in` is it known whether a seek was served. */
declare const ERRANDS: readonly ["check_in", "seek", "offer"];
export type Errand = typeof ERRANDS[number];
/** Seeks, through any lost connections, and gives the id of the table to `join`. @param {Client} client */
export declare function findRatedGame(client: Client): Promise<string>;
/**
 * Follows a player's handle and matches, and holds their seek and their offer to accept challenges, which on the server
 * end with each connection. Make one for a client, and join each of its `matches` yourself.
 */
export declare class Membership extends Opaque {
    #private;
    /** Whether the server has answered yet. Until then there is no `handle`, and there are no `matches`. */
    isKnown: boolean;
    /** @type {string | undefined} */
    handle: string | undefined;
    /** Whether the handle is a bot's. */
    bot: boolean;
    /** By table, oldest first. One that is over stays until `refresh`. @type {Map<string, Match>} */
    matches: Map<string, Match>;
    /** The ladder on which a game is sought. @type {Ladder | undefined} */
    seeking: Ladder | undefined;
    /** Why the latest seek or offer was dropped. @type {ClientError | undefined} */
    refusal: ClientError | undefined;
    /** Set if the latest seek could not meet others from the same network address. @type {KeptApart | undefined} */
    keptApart: KeptApart | undefined;
    /** The latest forfeit that the server has told of. @type {Forfeited | undefined} */
    lastForfeit: Forfeited | undefined;
    /** The latest change of rating that the server has told of. @type {RatingChanged | undefined} */
    lastRating: RatingChanged | undefined;
    /** @param {Client} client @param {() => void} [onChange] Is called when any field may have changed. */
    constructor(client: Client, onChange?: () => void);
    /** Asks the server for the handle and the matches again. */
    refresh(): void;
    /** Seeks one rated game on the handle's ladder, until a new ladder match is in `matches`. */
    seek(): void;
    /** A match may be on its way all the same. */
    cancelSeek(): void;
    /** Lists the bot as online. Call it again when its room for `tables` changes. @param {Fields<"accept_challenges">} offer */
    acceptChallenges(offer: Fields<"accept_challenges">): void;
    /** Ends any seek, and follows the player no more. */
    close(): void;
}
export {};
