import { TableCommands } from "./commands.js";
import type { Connection } from "./connection.js";
import type { Step } from "./feed.js";
import type { AnyEvent, AnyFrame, Level, Move, Prompt, Snapshot, Update, View, Waiting } from "../types/protocol.js";
export type Unaddressed<M> = M extends unknown ? Omit<M, "table" | "prompt"> & {
    table?: string;
    prompt?: number;
} : never;
export type Answer = Unaddressed<Move> & {
    note?: string;
};
export type TableOptions = {
    /**
     * Is called with the snapshot, each update, and any other
     * frame that names the table, when `view` and `prompt` have just taken it in.
     */
    onFrame?: (frame: AnyFrame, table: Table) => void;
    /**
     * Whether a seat that is lost to timeouts is taken back at once. The default is true.
     */
    comeBack?: boolean;
    /**
     * Whether the table is followed after its game has ended, until `leave`.
     */
    stay?: boolean;
};
export type WatchOptions = {
    /**
     * A step from an earlier visit. The first snapshot's `missed` then lists those after it.
     */
    since?: Step;
};
export type SeatOptions = {
    /**
     * The default is the seat held, or else the lowest free one.
     */
    seat?: number;
    /**
     * Goes into the shuffle. The default is 128 fresh bits.
     */
    entropy?: string;
    /**
     * Changes nothing at the table: a seat that is away stays so, and without one you watch.
     */
    rejoin?: boolean;
};
export type TableState = {
    /**
     * Undefined until the table has been entered.
     */
    view: View | undefined;
    seat: number | undefined;
    prompt: Prompt | undefined;
    online: number[] | undefined;
    waiting: Waiting | undefined;
    connected: boolean;
    failure: Error | undefined;
};
/** @import { Connection } from "./connection.js" */
/** @import { Holder, Step } from "./feed.js" */
/** @import { AnyEvent, AnyFrame, Level, Move, Prompt, Snapshot, Update, View, Waiting } from "../types/protocol.js" */
/**
 * @template M
 * @typedef {M extends unknown ? Omit<M, "table" | "prompt"> & {table?: string, prompt?: number} : never} Unaddressed
 */
/** A move that may leave out its `table` and `prompt`. A `note` says why, for `continental`. @typedef {Unaddressed<Move> & {note?: string}} Answer */
/**
 * @typedef {object} TableOptions
 * @property {(frame: AnyFrame, table: Table) => void} [onFrame] Is called with the snapshot, each update, and any other
 *   frame that names the table, when `view` and `prompt` have just taken it in.
 * @property {boolean} [comeBack] Whether a seat that is lost to timeouts is taken back at once. The default is true.
 * @property {boolean} [stay] Whether the table is followed after its game has ended, until `leave`.
 */
/**
 * @typedef {object} WatchOptions
 * @property {Step} [since] A step from an earlier visit. The first snapshot's `missed` then lists those after it.
 */
/**
 * @typedef {object} SeatOptions
 * @property {number} [seat] The default is the seat held, or else the lowest free one.
 * @property {string} [entropy] Goes into the shuffle. The default is 128 fresh bits.
 * @property {boolean} [rejoin] Changes nothing at the table: a seat that is away stays so, and without one you watch.
 */
/**
 * All of a table that can change, as one value. Each field means what the table's own does.
 * @typedef {object} TableState
 * @property {View | undefined} view Undefined until the table has been entered.
 * @property {number | undefined} seat
 * @property {Prompt | undefined} prompt
 * @property {number[] | undefined} online
 * @property {Waiting | undefined} waiting
 * @property {boolean} connected
 * @property {Error | undefined} failure
 */
/** 128 random bits as text. `getRandomValues` is the part of `crypto` that a page served over plain HTTP has too. */
export declare const freshEntropy: () => string;
/**
 * One table: its `view` and `prompt` as they are now, its frames, and the commands that concern it. Get one from a
 * `Client`. Iterating gives a snapshot and then each update; a later snapshot replaces all that came before it.
 */
export declare class Table extends TableCommands {
    #private;
    /** Whether a seat that is lost to timeouts is taken back at once. */
    comeBack: boolean;
    /** Whether the seat is away because its time ran out, rather than because its player left. */
    timedAway: boolean;
    /** @param {Connection} connection @param {import("./visits.js").Visits} visits @param {string} id @param {TableOptions} options */
    constructor(connection: Connection, visits: import("./visits.js").Visits, id: string, options: TableOptions);
    /** The invitation to the table. */
    get link(): string;
    /** It is the same object until something in it changes. @returns {TableState} */
    get state(): TableState;
    /**
     * Calls the listener after each change of `state`, until the function that it gives is called. It needs no `this`.
     * @param {() => void} listener
     */
    subscribe: (listener: () => void) => () => void;
    /** The table after the newest step. A step makes a new view, in which the unchanged parts are the same objects. */
    get view(): View;
    /** Undefined for a watcher. */
    get seat(): number | undefined;
    /** The seat's newest prompt. */
    get prompt(): Prompt | undefined;
    /** The seats whose players are connected. It is undefined until just after the first snapshot. */
    get online(): number[] | undefined;
    /** Whom a ladder or tournament table is waiting for, and until when. */
    get waiting(): Waiting | undefined;
    /** Whether the table is being followed right now. It is false while missed updates are given. */
    get connected(): boolean;
    /** Why the table is followed no more: `Closed` once it is left. @returns {Error | undefined} */
    get failure(): Error | undefined;
    /** How many frames have arrived that iterating has not given yet. */
    get backlog(): number;
    /** The time on the server's clock, to compare with a `deadline` or `closes_at`. */
    now(): number;
    /** Never negative. @param {number} deadline */
    secondsUntil(deadline: number): number;
    /** Takes a seat, or takes the one held back from the house bot that plays it. @param {SeatOptions & WatchOptions} [options] */
    join({ seat, entropy, since, rejoin }?: SeatOptions & WatchOptions): Promise<void>;
    /** Follows the table without a seat. @param {WatchOptions} [options] */
    watch({ since }?: WatchOptions): Promise<void>;
    /** Gives whether the move was made: false if its prompt had closed. An illegal one throws `Refused`. @param {Answer} move */
    move({ type, note: _notForTheServer, ...fields }: Answer): Promise<boolean>;
    /** The move that the house bot `expert` would make, or undefined if no prompt is open. It is refused where hints are not allowed. */
    hint(): Promise<Move | undefined>;
    /** As `hint`, with the reason: the `move`, and `why`. */
    advice(): Promise<import("../types/protocol.js").Advice | undefined>;
    /** Seats a house bot wherever there is room, which starts the game unless it has a host. @param {Level} [level] */
    fillWithBots(level?: Level): Promise<void>;
    /**
     * Ends the frames. Before the start this frees the seat, and after it a house bot plays on, unless another connection
     * of the player's is at the seat. While another `Table` of this client's has the same table, the server is told nothing.
     * @param {{keepSeat?: boolean}} [options] With `keepSeat`, the seat stays as it does when a connection is lost.
     */
    leave({ keepSeat }?: {
        keepSeat?: boolean;
    }): Promise<void>;
    /** Leaves, and gives the seat up whatever other connections and `Table`s the player has. */
    giveUp(): Promise<void>;
    /** Waits until the game has ended or the table is left. It throws if the table can be followed no more. */
    untilOver(): Promise<void>;
    /** Frames are kept from this call until the loop ends. @returns {AsyncGenerator<Snapshot | Update, void, void>} */
    [Symbol.asyncIterator](): AsyncGenerator<Snapshot | Update, void, void>;
    /** The events of each update, for a client that has no use for the frames around them. @returns {AsyncGenerator<AnyEvent, void, void>} */
    events(): AsyncGenerator<AnyEvent, void, void>;
}
