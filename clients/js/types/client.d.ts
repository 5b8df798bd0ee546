import { Table } from "./table.js";
import type { ConnectionStatus, Fields, RequestOptions } from "./connection.js";
import type { SeatOptions, TableOptions, WatchOptions } from "./table.js";
import type { Commands, AnyFrame, GameRow, Replies } from "../types/protocol.js";
export type ClientOptions = {
    /**
     * A new player's name.
     */
    name?: string;
    /**
     * Be an earlier player again; `name` is then ignored.
     */
    token?: string;
    /**
     * How long to keep trying after a lost connection, `rate_limited` or `unavailable`.
     */
    patienceMs?: number;
    /**
     * The time between pings, and the time that the server has to answer one.
     */
    heartbeatMs?: number;
    /**
     * Is called when `status` has changed.
     */
    onStatus?: (status: ConnectionStatus, client: Client) => void;
    /**
     * Is called with every frame, as it comes off the wire.
     */
    onFrame?: (frame: AnyFrame, client: Client) => void;
};
/** @import { ConnectionStatus, Fields, RequestOptions } from "./connection.js" */
/** @import { SeatOptions, TableOptions, WatchOptions } from "./table.js" */
/** @import { Commands, AnyFrame, GameRow, Replies } from "../types/protocol.js" */
/**
 * @typedef {object} ClientOptions
 * @property {string} [name] A new player's name.
 * @property {string} [token] Be an earlier player again; `name` is then ignored.
 * @property {number} [patienceMs] How long to keep trying after a lost connection, `rate_limited` or `unavailable`.
 * @property {number} [heartbeatMs] The time between pings, and the time that the server has to answer one.
 * @property {(status: ConnectionStatus, client: Client) => void} [onStatus] Is called when `status` has changed.
 * @property {(frame: AnyFrame, client: Client) => void} [onFrame] Is called with every frame, as it comes off the wire.
 */
/**
 * Connects as a new player, or as the earlier one who has `token`. It tries once, since a server that has never
 * answered is more likely a wrong address than an outage.
 * @param {string} [server] @param {ClientOptions} [options]
 */
export declare function connect(server?: string, options?: ClientOptions): Promise<Client>;
/**
 * One player's connection, at any number of tables. Call `close` when done, as it keeps a Node process alive.
 * Unlike `connect`, the constructor waits for nothing and outlasts a failed first attempt, which suits a page.
 */
export declare class Client {
    #private;
    /** @param {string} [server] @param {ClientOptions} [options] */
    constructor(server?: string, options?: ClientOptions);
    /** @returns {ConnectionStatus} */
    get status(): ConnectionStatus;
    get connected(): boolean;
    /** Why the client is closed. @returns {Error | undefined} */
    get failure(): Error | undefined;
    /** The player's id. Like `name` and `token`, it is empty until the server has first answered. */
    get player(): string;
    get name(): string;
    /** The player's only credential. Keep it to return to your seats later. */
    get token(): string;
    /** The time on the server's clock. */
    now(): number;
    /** The invitation to a table. @param {string} table */
    link(table: string): string;
    /** Waits for the first attempt to connect. If that fails, it closes the client and throws the cause. */
    firstAttempt(): Promise<void>;
    /** Checks the connection now, as after a device has slept. @param {number} [withinMs] The time for an answer. */
    probe(withinMs?: number): void;
    /** Ends the connection. Seats are kept, and the tables' clocks run on. */
    close(): void;
    /**
     * Sends any command, once there is a connection, and gives the reply.
     * @template {keyof Commands} T
     * @param {T} type @param {Fields<T>} fields @param {RequestOptions} [options]
     * @returns {Promise<Replies[T]>}
     */
    request<T extends keyof Commands>(type: T, fields: Fields<T>, options?: RequestOptions): Promise<Replies[T]>;
    /** A table that is not entered yet: call its `join` or `watch`. @param {string} table @param {TableOptions} [options] */
    table(table: string, options?: TableOptions): Table;
    /** Takes a seat, or returns to the one held. @param {string} table @param {SeatOptions & WatchOptions & TableOptions} [options] */
    join(table: string, options?: SeatOptions & WatchOptions & TableOptions): Promise<Table>;
    /** Follows a table without a seat. @param {string} table @param {WatchOptions & TableOptions} [options] */
    watch(table: string, options?: WatchOptions & TableOptions): Promise<Table>;
    /** Gives the new table's id. Nobody is seated yet. @param {Fields<"create_table">} [options] */
    createTable(options?: Fields<"create_table">): Promise<string>;
    /** Seats one house bot. @param {string} table @param {Omit<Fields<"add_bot">, "table">} [options] */
    addBot(table: string, options?: Omit<Fields<"add_bot">, "table">): Promise<void>;
    /** Gives the id of the table at which a finished game's players meet again. @param {string} table */
    rematch(table: string): Promise<string>;
    /** The public tables. */
    listTables(): Promise<import("../types/protocol.js").TableRow[]>;
    /** The player's newest finished games. `allGames` gives the older ones too. */
    listGames(): Promise<GameRow[]>;
    /** Every game that the player has finished, newest first, fetched a page at a time. @returns {AsyncGenerator<GameRow, void, void>} */
    allGames(): AsyncGenerator<GameRow, void, void>;
}
