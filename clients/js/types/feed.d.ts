import { Mirror } from "./mirror.js";
import { Signal } from "./waiting.js";
import type { Connection, Fields } from "./connection.js";
import type { AnyFrame, Snapshot } from "../types/protocol.js";
export type Step = {
    after: number;
    at: number;
};
/** @import { Connection, Fields } from "./connection.js" */
/** @import { AnyFrame, Snapshot, Update } from "../types/protocol.js" */
/** A step of a table, as a client names the last one that it has. @typedef {{after: number, at: number}} Step */
/** Mirrors one table, and passes its frames on: each step once and in order, across any number of reconnections. */
export declare class Feed {
    #private;
    /** From the first snapshot on. @type {Mirror | undefined} */
    mirror: Mirror | undefined;
    /** Whether the present socket has had its snapshot, and has missed no step since. */
    following: boolean;
    /** The seats whose players are connected, once the server has said. @type {number[] | undefined} */
    online: number[] | undefined;
    /** Whether it last entered by `join`, and not by `watch`. */
    hasJoined: boolean;
    /** Why it follows the table no more. @type {Error | undefined} */
    failure: Error | undefined;
    /** Raised by each step, and by the failure. */
    changed: Signal;
    /**
     * @param {Connection} connection
     * @param {string} table
     * @param {Promise<unknown>} earlierVisit Ends when the server has seen any earlier `leave` of this table.
     * @param {(frame: AnyFrame) => void} onFrame
     */
    constructor(connection: Connection, table: string, earlierVisit: Promise<unknown>, onFrame: (frame: AnyFrame) => void);
    /** The server's time. No step is made in the future, so it is never before the newest one's. */
    now(): number;
    /** Joins or watches. @param {"join" | "watch"} type @param {Omit<Fields<"join">, "table">} fields */
    enter(type: "join" | "watch", fields: Omit<Fields<"join">, "table">): Promise<Snapshot>;
    /** Enters again as soon as there is a connection. That takes no seat, and brings back none that is away. */
    resume(): void;
    /** @param {AnyFrame} frame */
    receive(frame: AnyFrame): void;
    /** @param {Error} failure */
    fail(failure: Error): void;
}
