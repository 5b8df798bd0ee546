/** A deep copy. Unlike `structuredClone`, it also takes the proxies of Vue and the like. @template T @param {T} value @returns {T} */
export declare const copyOf: <T>(value: T) => T;
/**
 * Gives `next`, with each part that equals the same part of `previous` replaced by that one. It changes neither.
 * @template T @param {unknown} previous @param {T} next @returns {T}
 */
export declare function shareUnchanged<T>(previous: unknown, next: T): T;
/**
 * The base of the classes that have private fields, which cannot be reached through a proxy. Vue wraps only what
 * calls itself a plain object, and leaves these as it does a `WebSocket`.
 */
export declare class Opaque {
    get [Symbol.toStringTag](): string;
}
