import { League } from "./league/league.js";
import { Table } from "./table.js";
import { Opaque } from "./values.js";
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
     * Be an earlier player on a new device: a code, a recovery key, or a link with one.
     */
    code?: string;
    /**
     * What a new player needs at a club: an invitation's code or link. The link also does as the server.
     */
    invitation?: string;
    /**
     * This device's label among the player's devices.
     */
    device?: string;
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
/**
 * @typedef {object} ClientOptions
 * @property {string} [name] A new player's name.
 * @property {string} [token] Be an earlier player again; `name` is then ignored.
 * @property {string} [code] Be an earlier player on a new device: a code, a recovery key, or a link with one.
 * @property {string} [invitation] What a new player needs at a club: an invitation's code or link. The link also does as the server.
 * @property {string} [device] This device's label among the player's devices.
 * @property {number} [patienceMs] How long to keep trying after a lost connection, `rate_limited` or `unavailable`.
 * @property {number} [heartbeatMs] The time between pings, and the time that the server has to answer one.
 * @property {(status: ConnectionStatus, client: Client) => void} [onStatus] Is called when `status` has changed.
 * @property {(frame: AnyFrame, client: Client) => void} [onFrame] Is called with every frame, as it comes off the wire.
 */
/**
 * Connects as a new player, or as the earlier one who has `token` or `code`. It tries once, since a server that has never
 * answered is more likely a wrong address than an outage.
 * @param {string} [server] @param {ClientOptions} [options]
 */
export declare function connect(server?: string, options?: ClientOptions): Promise<Client>;
/**
 * One player's connection, at any number of tables. Call `close` when done, as it keeps a Node process alive.
 * Unlike `connect`, the constructor waits for nothing and outlasts a failed first attempt, which suits a page.
 */
export declare class Client extends Opaque {
    #private;
    /** Handles, challenges and tournaments. */
    league: League;
    /** @param {string} [server] @param {ClientOptions} [options] */
    constructor(server?: string, options?: ClientOptions);
    /** Tells of every frame, as `onFrame` does, until the function that it gives is called. @param {(frame: AnyFrame) => void} listener */
    listen(listener: (frame: AnyFrame) => void): () => undefined;
    /** @returns {ConnectionStatus} */
    get status(): ConnectionStatus;
    get connected(): boolean;
    /** Why the client is closed. @returns {Error | undefined} */
    get failure(): Error | undefined;
    /** The player's id. Like `name` and `token`, it is empty until the server has first answered. */
    get player(): string;
    get name(): string;
    /** This device's credential. Keep it to return to your seats later. */
    get token(): string;
    /** The club's name, if the server is one. */
    get club(): string | undefined;
    /** The time on the server's clock. */
    now(): number;
    /** The invitation to a table. @param {string} table */
    link(table: string): string;
    /** The link for others to any page of the web table. @param {string} page @param {string} id */
    linkTo(page: string, id: string): string;
    /** The link by which a browser uses a code, and then opens the table if one is named. @param {string} code @param {string} [table] */
    linkForCode(code: string, table?: string): string;
    /** The link to a club for the code that `invite` has given. @param {string} code */
    linkForInvitation(code: string): string;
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
    /** Changes the player's name. Seats and games are kept. @param {string} name */
    rename(name: string): Promise<void>;
    /** Gives a code by which one more device becomes this player, and the time at which it expires. */
    linkDevice(): Promise<import("../types/protocol.js").DeviceLink>;
    /** Tells whose a code or a recovery key is, without using it up. @param {string} code */
    inspectCode(code: string): Promise<import("../types/protocol.js").CodeOwner>;
    /** The player's devices, and when the recovery key was made. */
    listDevices(): Promise<import("../types/protocol.js").Devices>;
    /** The rule sets that the player has saved, on any device. */
    listRules(): Promise<import("../types/protocol.js").NamedRules[]>;
    /** Replaces any rule set of that name, and gives them all. @param {string} name @param {Fields<"save_rules">["rules"]} rules */
    saveRules(name: string, rules: Fields<"save_rules">["rules"]): Promise<import("../types/protocol.js").NamedRules[]>;
    /** Gives those that are left. @param {string} name */
    deleteRules(name: string): Promise<import("../types/protocol.js").NamedRules[]>;
    /** Voids a device's token. If the device is this one, the client then closes. @param {string} device */
    signOut(device: string): Promise<void>;
    /** Gives a recovery key, which replaces the earlier one and is never shown again. */
    newRecoveryKey(): Promise<string>;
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
    /** Gives up a seat, or one that is kept for the player, without going to its table. @param {string} table */
    giveUp(table: string): Promise<void>;
    /** A club's notice and rules, and who is online. */
    showClub(): Promise<import("../types/protocol.js").Club>;
    /** The public tables. */
    listTables(): Promise<import("../types/protocol.js").TableRow[]>;
    /** The player's newest finished games, or unfinished ones. `allGames` gives the older ones too. @param {{unfinished?: boolean}} [which] */
    listGames({ unfinished }?: {
        unfinished?: boolean;
    }): Promise<GameRow[]>;
    /**
     * Every game that the player has finished, or every unfinished one, newest first and fetched a page at a time.
     * @param {{unfinished?: boolean}} [which] @returns {AsyncGenerator<GameRow, void, void>}
     */
    allGames({ unfinished }?: {
        unfinished?: boolean;
    }): AsyncGenerator<GameRow, void, void>;
}
