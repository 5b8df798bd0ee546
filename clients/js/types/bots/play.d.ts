import type { AnyBot } from "./driver.js";
import type { Answer, Table } from "../table.js";
import type { View } from "../../types/protocol.js";
export type LateAnswer = {
    table: string;
    move: Answer;
    tookMs: number;
    allowedMs: number;
};
/**
 * Plays the seat to the end of the game, and gives the last view. The bot sees every event, but is asked only the
 * newest prompt. If it crashes, hangs or moves illegally, a house bot takes its seat and `BotFailure` is thrown.
 * @param {Table} table @param {AnyBot} bot
 * @param {{onLate?: (late: LateAnswer) => void}} [options] By default, an answer that misses its clock gets a warning.
 * @returns {Promise<View>}
 */
export declare function play(table: Table, bot: AnyBot, { onLate }?: {
    onLate?: (late: LateAnswer) => void;
}): Promise<View>;
