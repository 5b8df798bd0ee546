import type { AnyBot } from "./driver.js";
import type { Table } from "../table.js";
import type { View } from "../../types/protocol.js";
/** @import { AnyBot } from "./driver.js" */
/** @import { Answer, Table } from "../table.js" */
/** @import { Prompt, View } from "../../types/protocol.js" */
/**
 * Plays the seat to the end of the game, and gives the last view. The bot sees every event, but is asked only the
 * newest prompt. If it crashes, hangs or moves illegally, a house bot takes its seat and `BotFailure` is thrown.
 * @param {Table} table @param {AnyBot} bot
 * @returns {Promise<View>}
 */
export declare function play(table: Table, bot: AnyBot): Promise<View>;
