import type { Code, Error as ErrorFrame } from "../types/protocol.js";
/** @import { Code, Error as ErrorFrame } from "../types/protocol.js" */
/** The base of this package's errors. */
export declare class ClientError extends Error {
    name: string;
}
/** The text names no server, or no table where one is needed. */
export declare class BadAddress extends ClientError {
    name: string;
}
/** The first attempt failed, or the server stayed away for longer than the client's patience. */
export declare class CannotConnect extends ClientError {
    name: string;
}
/** A command that is not safe to repeat got no answer. It may or may not have been carried out. */
export declare class OutcomeUnknown extends ClientError {
    name: string;
}
/** The client was closed, or the table left. */
export declare class Closed extends ClientError {
    name: string;
}
/** A bot crashed, hung or gave no legal move. What it threw, or the refusal of its move, is the `cause`. */
export declare class BotFailure extends ClientError {
    name: string;
}
/** The server turned a command down. A later server may use a `code`, `reason` or `limit` that is not known here. */
export declare class Refused extends ClientError {
    code: Code | (string & {});
    reason: import("../types/protocol.js").Reason | undefined;
    limit: import("../types/protocol.js").Limit | undefined;
    lost: import("../types/protocol.js").LostClaim | undefined;
    /** For a command about a table, what stood in the way. */
    cause: import("../types/protocol.js").Cause | undefined;
    /** For refused rules, the reason and its parameters. */
    badRules: import("../types/protocol.js").RulesFault | undefined;
    /** The whole `error` frame. */
    frame: Partial<Omit<ErrorFrame, "code">> & {
        code: Code | (string & {});
    };
    name: string;
    /** @param {Partial<Omit<ErrorFrame, "code">> & {code: Code | (string & {})}} frame */
    constructor(frame: Partial<Omit<ErrorFrame, "code">> & {
        code: Code | (string & {});
    });
    /** Whether the same command may well succeed in a moment. */
    get isPassing(): boolean;
}
/** Whether an error is a refusal with one of these codes. @param {unknown} error @param {Code[]} codes */
export declare const refusedWith: (error: unknown, ...codes: Code[]) => boolean;
