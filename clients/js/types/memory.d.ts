import type { AnyEvent, Memory, View } from "../types/protocol.js";
/** @import { Card, AnyEvent, Memory, View } from "../types/protocol.js" */
/** @param {number} players @returns {Memory} */
export declare const blankMemory: (players: number) => Memory;
/**
 * Changes the view's `memory` by an event that the rest of the view has not taken in yet.
 * @param {View} view @param {AnyEvent} event @param {number | undefined} viewer
 */
export declare function remember(view: View, event: AnyEvent, viewer: number | undefined): void;
