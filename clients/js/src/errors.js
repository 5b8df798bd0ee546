// What can go wrong. Each error's message is a line fit to show to a person.

/** @import { Code, Error as ErrorFrame } from "../types/protocol.js" */

/** The base of this package's errors. */
export class ClientError extends Error {
  name = "ClientError";
}

/** The text names no server, or no table where one is needed. */
export class BadAddress extends ClientError {
  name = "BadAddress";
}

/** The first attempt failed, or the server stayed away for longer than the client's patience. */
export class CannotConnect extends ClientError {
  name = "CannotConnect";
}

/** A command that is not safe to repeat got no answer. It may or may not have been carried out. */
export class OutcomeUnknown extends ClientError {
  name = "OutcomeUnknown";
}

/** The client was closed, or the table left. */
export class Closed extends ClientError {
  name = "Closed";
}

/** A bot crashed, hung or gave no legal move. What it threw, or the refusal of its move, is the `cause`. */
export class BotFailure extends ClientError {
  name = "BotFailure";
}

/** The server turned a command down. A later server may use a `code`, `reason` or `limit` that is not known here. */
export class Refused extends ClientError {
  name = "Refused";

  /** @param {Partial<Omit<ErrorFrame, "code">> & {code: Code | (string & {})}} frame */
  constructor(frame) {
    super(frame.message ?? frame.code);
    this.code = frame.code;
    this.reason = frame.reason;
    this.limit = frame.limit;
    this.lost = frame.lost;
    /** For a command about a table, what stood in the way. */
    this.cause = frame.cause;
    /** For refused rules, the reason and its parameters. */
    this.badRules = frame.bad_rules;
    /** The whole `error` frame. */
    this.frame = frame;
  }

  /** Whether the same command may well succeed in a moment. */
  get isPassing() {
    return (this.code === "rate_limited" || this.code === "unavailable") && !this.limit;
  }
}

/** Whether an error is a refusal with one of these codes. @param {unknown} error @param {Code[]} codes */
export const refusedWith = (error, ...codes) => error instanceof Refused && codes.some((code) => code === error.code);
