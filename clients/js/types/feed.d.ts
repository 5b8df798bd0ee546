import { Mirror } from "./mirror.js";
import { Signal } from "./waiting.js";
import type { Connection, Fields } from "./connection.js";
import type { AnyFrame, Snapshot, Waiting } from "../types/protocol.js";
export type Step = {
    after: number;
    at?: number;
};
export type Holder = {
    /**
     * Whether it last entered by `join`, and not by `watch`.
     */
    hasJoined: boolean;
    /**
     * Whether it follows the table after its game has ended.
     */
    stays: boolean;
    /**
     * A redundant snapshot tells nothing that earlier frames did not.
     */
    take: (frame: AnyFrame, isRedundant: boolean) => void;
    /**
     * Is called when any of the feed's fields may have changed.
     */
    refresh: () => void;
};
/** @import { Connection, Fields } from "./connection.js" */
/** @import { AnyFrame, Snapshot, Update, Waiting } from "../types/protocol.js" */
/**
 * A step of a table, as a client names the last one that it has. One that has no view, and wants history, gives no `at`.
 * @typedef {{after: number, at?: number}} Step
 */
/**
 * One of those who hold a feed.
 * @typedef {object} Holder
 * @property {boolean} hasJoined Whether it last entered by `join`, and not by `watch`.
 * @property {boolean} stays Whether it follows the table after its game has ended.
 * @property {(frame: AnyFrame, isRedundant: boolean) => void} take A redundant snapshot tells nothing that earlier frames did not.
 * @property {() => void} refresh Is called when any of the feed's fields may have changed.
 */
/** Mirrors one table, and passes its frames on: each step once and in order, across any number of reconnections. */
export declare class Feed {
    #private;
    table: string;
    /** From the first snapshot on. @type {Mirror | undefined} */
    mirror: Mirror | undefined;
    /** Whether the present socket has had its snapshot, and has missed no step since. */
    following: boolean;
    /** The seats whose players are connected, once the server has said. @type {number[] | undefined} */
    online: number[] | undefined;
    /** Whom a contest is waiting for, if anybody. @type {Waiting | undefined} */
    waiting: Waiting | undefined;
    /** Each `Table` that has not left. @type {Set<Holder>} */
    holders: Set<Holder>;
    /** Why it follows the table no more. @type {Error | undefined} */
    failure: Error | undefined;
    /** Raised by each step, and by the failure. */
    changed: Signal;
    /** Frames that come before its first `join` or `watch` are left over from an earlier visit. */
    hasAsked: boolean;
    /**
     * @param {Connection} connection
     * @param {string} table
     * @param {Promise<unknown>} earlierVisit Ends when the server has seen any earlier `leave` of this table.
     */
    constructor(connection: Connection, table: string, earlierVisit: Promise<unknown>);
    /** Whether the connection is to be at the player's seat, and not a watcher. */
    get hasJoined(): boolean;
    /** The server's time. No step is made in the future, so it is never before the newest one's. */
    now(): number;
    /** @param {Omit<Fields<"join">, "table">} fields */
    join(fields: Omit<Fields<"join">, "table">): Promise<Snapshot>;
    /** Enters without taking a seat, and leaves the connection at the one that a holder has joined. @param {Step} [since] */
    follow(since?: Step): Promise<Snapshot>;
    /** Enters again as soon as there is a connection. That takes no seat, and brings back none that is away. */
    resume(): void;
    /** @param {AnyFrame} frame */
    receive(frame: AnyFrame): void;
    /** @param {Error} failure */
    fail(failure: Error): void;
}
