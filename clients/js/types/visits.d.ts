import type { Connection } from "./connection.js";
import type { Feed } from "./feed.js";
import type { AnyFrame } from "../types/protocol.js";
/** @import { Connection } from "./connection.js" */
/** @import { Feed } from "./feed.js" */
/** @import { AnyFrame } from "../types/protocol.js" */
/** Gives each table its frames and the connection's news, and keeps one visit's `leave` ahead of the next's `join`. */
export declare class Visits {
    #private;
    /** Ends when the table's last `leave` has been answered. @param {string} table */
    lastDeparture(table: string): Promise<unknown>;
    /** @param {string} table @param {Feed} feed */
    begin(table: string, feed: Feed): void;
    /** @param {string} table @param {Feed} feed @param {() => Promise<unknown>} [depart] Tells the server. */
    end(table: string, feed: Feed, depart?: () => Promise<unknown>): Promise<void>;
    /** Forgets a table that could not be entered. @param {string} table */
    abandon(table: string): void;
    /** @param {AnyFrame} frame */
    receive(frame: AnyFrame): void;
    /** @param {Connection} connection */
    connectionChanged({ status, failure }: Connection): void;
}
