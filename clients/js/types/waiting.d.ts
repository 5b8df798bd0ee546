export declare const LONGEST_DELAY_MS = 3000;
/** Delays that double, spread so that the clients of a restarted server do not all come at once. @returns {() => number} */
export declare function backoff(): () => number;
/** Lets any number of tasks wait for the next change in something. */
export declare class Signal {
    #private;
    /** Ends at the next `raise`, or after `ms` if that is given. @param {number} [ms] @returns {Promise<void>} */
    next(ms?: number): Promise<void>;
    raise(): void;
}
/**
 * Calls a user's callback. What it throws is reported as uncaught, and cannot leave the SDK half way through a frame.
 * @template {unknown[]} A @param {((...values: A) => void) | undefined} callback @param {A} values
 */
export declare function notify<A extends unknown[]>(callback: ((...values: A) => void) | undefined, ...values: A): void;
