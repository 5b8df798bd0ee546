import { Opaque } from "./values.js";
import type { Connection, Fields, RequestOptions } from "./connection.js";
import type { Feed } from "./feed.js";
import type { Commands, Emote, Replies } from "../types/protocol.js";
/** The part of `Table` that hosts, pauses and chats. */
export declare class TableCommands extends Opaque {
    #private;
    id: string;
    /** @param {Connection} connection @param {Feed} feed */
    constructor(connection: Connection, feed: Feed);
    /** Why the table is followed no more. @returns {Error | undefined} */
    get failure(): Error | undefined;
    /**
     * Sends any command about this table, once it is being followed, and gives the reply.
     * @template {keyof Commands} T
     * @param {T} type @param {Omit<Fields<T>, "table">} fields @param {RequestOptions} [options]
     * @returns {Promise<Replies[T]>}
     */
    request<T extends keyof Commands>(type: T, fields: Omit<Fields<T>, "table">, options?: RequestOptions): Promise<Replies[T]>;
    /** As host, starts the game. It does nothing if the game has started. */
    start(): Promise<void>;
    /** As host, removes whoever has the seat. It is not sent twice, since the seat may be another's by then. @param {number} seat */
    remove(seat: number): Promise<void>;
    /** As host, changes the settings before the game. @param {Omit<Fields<"change_table">, "table">} changes */
    change(changes: Omit<Fields<"change_table">, "table">): Promise<void>;
    /** As host, offers a seat that a house bot plays to the next newcomer, or takes the offer back. @param {number} seat */
    offerSeat(seat: number, on?: boolean): Promise<void>;
    /** As host, lets a seat's player ask for hints, which everybody sees. @param {number} seat */
    allowHints(seat: number, on?: boolean): Promise<void>;
    /** Succeeds the host of a waiting table, who has been gone for a while. */
    takeHost(): Promise<void>;
    /** Has a house bot play for a player who is not connected. @param {number} seat */
    handToBot(seat: number): Promise<void>;
    /** Passes every discard for the rest of this deal, or with false has the seat asked again. */
    autoPass(on?: boolean): Promise<void>;
    /** Passes by itself on each discard that does not help your hand. Others may notice which those are. */
    askUsefulOnly(on?: boolean): Promise<void>;
    /** Between deals, says that the next one may start. It does nothing if that has started. */
    ready(): Promise<void>;
    pause(): Promise<void>;
    resume(): Promise<void>;
    /** Sends a line of chat. @param {string} text */
    say(text: string): Promise<void>;
    /** Sends a quick reaction. @param {Emote} emote */
    react(emote: Emote): Promise<void>;
}
