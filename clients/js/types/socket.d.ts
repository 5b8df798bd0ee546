import type { AnyFrame } from "../types/protocol.js";
/** Is used once: a lost socket is replaced, never mended. */
export declare class Socket {
    #private;
    /** Why it was lost, or undefined while it lives. @type {string | undefined} */
    loss: string | undefined;
    /** @param {{onOpen: () => void, onFrame: (frame: AnyFrame) => void, onLoss: () => void}} owner */
    constructor(owner: {
        onOpen: () => void;
        onFrame: (frame: AnyFrame) => void;
        onLoss: () => void;
    });
    /** Throws only if no socket can ever be had. @param {string} url */
    open(url: string): Promise<void>;
    /** Gives the reply, or undefined if the socket is lost first. @param {object} command @returns {Promise<AnyFrame | undefined>} */
    ask(command: object): Promise<AnyFrame | undefined>;
    /** The socket counts as lost unless some frame comes in time. @param {number} withinMs */
    expectFrame(withinMs: number): void;
    /** Ends the socket, and tells the owner once. @param {string} cause */
    drop(cause: string): void;
}
