import type { AnyEvent, SeatView, Snapshot, Update, View } from "../types/protocol.js";
/** @import { Card, DealStarted, AnyEvent, SeatView, Snapshot, Update, View, Window } from "../types/protocol.js" */
/** A copy of a table, made from a snapshot and the updates after it. Its views share nothing with the frames. */
export declare class Mirror {
    table: string;
    seat: number | undefined;
    seq: number;
    at: number;
    /** Each step replaces it by a new one, in which the parts that did not change are the same objects. */
    view: View;
    prompt: import("../types/protocol.js").Prompt | undefined;
    /** @param {Snapshot} snapshot @param {Mirror} [earlier] The one that it replaces, whose unchanged parts it takes over. */
    constructor({ table, seat, seq, at, view, prompt }: Snapshot, earlier?: Mirror);
    /** Takes in the next step. @param {Update} update */
    apply(update: Update): void;
    /** The snapshot that the server would send now. @returns {Snapshot} */
    snapshot(): Snapshot;
}
/** A seat that is known to be taken. @param {View} view @param {number} seat */
export declare const seatAt: (view: View, seat: number) => SeatView;
/**
 * Changes a view of your own in place by one event, as the seat `viewer` sees it. An unknown event changes nothing.
 * @param {View} view @param {AnyEvent} given @param {number | undefined} viewer
 */
export declare function applyEvent(view: View, given: AnyEvent, viewer: number | undefined): void;
