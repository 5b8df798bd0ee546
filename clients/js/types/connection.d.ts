import { Signal } from "./waiting.js";
import type { Commands, AnyFrame, Replies, Welcome } from "../types/protocol.js";
export type ConnectionStatus = "connecting" | "online" | "lost" | "closed";
export type Fields<T extends keyof Commands> = Omit<Commands[T], "type" | "id">;
export type RequestOptions = {
    /**
     * Whether the command does no harm if it is carried out twice. Only then is it sent
     * again after a lost connection or `unavailable`.
     */
    repeatable?: boolean;
    /**
     * How long to keep trying after `rate_limited` or `unavailable`, if not the client's.
     */
    patienceMs?: number;
};
/** @import { Commands, AnyFrame, Replies, Welcome } from "../types/protocol.js" */
/** @typedef {"connecting" | "online" | "lost" | "closed"} ConnectionStatus */
/**
 * A command's own fields.
 * @template {keyof Commands} T
 * @typedef {Omit<Commands[T], "type" | "id">} Fields
 */
/**
 * @typedef {object} RequestOptions
 * @property {boolean} [repeatable] Whether the command does no harm if it is carried out twice. Only then is it sent
 *   again after a lost connection or `unavailable`.
 * @property {number} [patienceMs] How long to keep trying after `rate_limited` or `unavailable`, if not the client's.
 */
/** For a command that does no harm if it is carried out twice. @type {RequestOptions} */
export declare const REPEATABLE: RequestOptions;
/** Outlives its sockets, and ends only when it is closed, is refused, or runs out of patience. */
export declare class Connection {
    #private;
    /** @type {ConnectionStatus} */
    status: ConnectionStatus;
    /** Why it is closed. @type {Error | undefined} */
    failure: Error | undefined;
    /** @type {Welcome | undefined} */
    welcome: Welcome | undefined;
    /** The player's name, which may have changed since the `welcome`. */
    name: string;
    /** Whether a `hello` has been sent that may have used a code or an invitation up. */
    hasOfferedCode: boolean;
    /** Raised whenever a waiting command may have become able to go, or to fail. */
    changed: Signal;
    /**
     * @param {object} settings
     * @param {string} settings.server
     * @param {Fields<"hello">} settings.hello
     * @param {number} settings.patienceMs
     * @param {number} settings.heartbeatMs
     * @param {() => void} settings.onStatus
     * @param {(frame: AnyFrame) => void} settings.onFrame
     */
    constructor(settings: {
        server: string;
        hello: Fields<"hello">;
        patienceMs: number;
        heartbeatMs: number;
        onStatus: () => void;
        onFrame: (frame: AnyFrame) => void;
    });
    /** The time on the server's clock. */
    now(): number;
    /** A link to the web table, at the address that the operator has published if there is one. @param {Record<string, string>} route */
    link(route: Record<string, string>): string;
    /**
     * Sends a command until it is answered.
     * @template {keyof Commands} T
     * @param {T} type
     * @param {() => Fields<T> | undefined} fieldsNow Is asked before each attempt. It gives undefined to wait for the
     *   next change, or throws to give up.
     * @param {RequestOptions} [options]
     * @returns {Promise<Replies[T]>}
     */
    request<T extends keyof Commands>(type: T, fieldsNow: () => Fields<T> | undefined, { repeatable, patienceMs }?: RequestOptions): Promise<Replies[T]>;
    /** Finds out now whether the socket lives, or tries for a new one without further delay. @param {number} [withinMs] */
    probe(withinMs?: number): void;
    /** @param {Error} [failure] */
    close(failure?: Error): void;
    /** Closes a connection that is lost, with the cause of the loss. */
    giveUp(): void;
}
