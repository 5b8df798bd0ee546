import type { Snapshot, Update } from "../types/protocol.js";
/** @import { Snapshot, Update } from "../types/protocol.js" */
/** Keeps frames only while it is open. Those that it missed are made up for by a snapshot. */
export declare class FrameQueue {
    #private;
    /** @type {(Snapshot | Update)[]} */
    frames: (Snapshot | Update)[];
    /** @param {Snapshot | Update} frame */
    push(frame: Snapshot | Update): void;
    /** @param {() => Snapshot} snapshotNow */
    open(snapshotNow: () => Snapshot): void;
    close(): void;
}
