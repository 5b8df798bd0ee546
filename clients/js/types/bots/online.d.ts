import { ClientError } from "../errors.js";
import type { AnyBot } from "./driver.js";
import type { Client } from "../client.js";
import type { Fields } from "../connection.js";
import type { Table } from "../table.js";
export type OnlineOptions = {
    /**
     * Whether it seeks rated games.
     */
    ladder?: boolean;
    /**
     * The id or link of a tournament, which it enters and plays to the end.
     */
    tournament?: string;
    /**
     * Whether it accepts challenges, or the
     * limits within which it does.
     */
    challenges?: boolean | Omit<Fields<"accept_challenges">, "tables">;
    /**
     * At how many tables it plays at once. A seat that is already its own is always taken.
     */
    tables?: number;
    /**
     * How many rated games it plays.
     */
    games?: number;
    /**
     * How long a challenger's table may stand still before the bot gives its seat up.
     */
    idleMs?: number;
    /**
     * An `AbortSignal`. Once it is aborted, the bot only finishes its games.
     */
    signal?: {
        readonly aborted: boolean;
    };
    /**
     * Is called with each table whose game has ended.
     */
    onGame?: (table: Table) => void;
    /**
     * As in `play`.
     */
    onLate?: (late: import("./play.js").LateAnswer) => void;
    /**
     * Is told of a table that was lost, or a seek that has to wait.
     */
    onTrouble?: (error: ClientError) => void;
};
/**
 * Plays until there is no more to do, and gives the number of games finished. It begins by taking back the seats that
 * the player holds. The client must have a handle. If the bot fails, it finishes its other games and throws.
 * @param {Client} client @param {AnyBot} bot @param {OnlineOptions} options
 */
export declare function stayOnline(client: Client, bot: AnyBot, options: OnlineOptions): Promise<number>;
