import { Feed } from "./feed.js";
import type { Connection } from "./connection.js";
import type { AnyFrame } from "../types/protocol.js";
/** @import { Connection } from "./connection.js" */
/** @import { AnyFrame } from "../types/protocol.js" */
/** Keeps one feed for each table, gives it its frames, and keeps one visit's `leave` ahead of the next's `join`. */
export declare class Visits {
    #private;
    /** The table's feed, which is new unless the connection is at the table. @param {Connection} connection @param {string} table */
    begin(connection: Connection, table: string): Feed;
    /** @param {Feed} feed @param {() => Promise<unknown>} [depart] Tells the server. */
    end(feed: Feed, depart?: () => Promise<unknown>): Promise<void>;
    /** @param {AnyFrame} frame */
    receive(frame: AnyFrame): void;
    /** @param {Connection} connection */
    connectionChanged({ status, failure }: Connection): void;
}
