// Plain data that is replaced, never changed in place, so that a framework can tell by identity what is new.

/** A deep copy. Unlike `structuredClone`, it also takes the proxies of Vue and the like. @template T @param {T} value @returns {T} */
export const copyOf = (value) => JSON.parse(JSON.stringify(value));

/**
 * Gives `next`, with each part that equals the same part of `previous` replaced by that one. It changes neither.
 * @template T @param {unknown} previous @param {T} next @returns {T}
 */
export function shareUnchanged(previous, next) {
  if (previous === next || !isObject(previous) || !isObject(next)) return next;
  if (Array.isArray(previous) !== Array.isArray(next)) return next;
  const parts = Object.entries(next).map(([key, part]) => [key, shareUnchanged(previous[key], part)]);
  const isSame =
    parts.length === Object.keys(previous).length &&
    parts.every(([key, part]) => key in previous && previous[key] === part);
  if (isSame) return /** @type {T} */ (previous);
  return /** @type {T} */ (Array.isArray(next) ? parts.map(([, part]) => part) : Object.fromEntries(parts));
}

/** @param {unknown} value @returns {value is Record<string, any>} */
const isObject = (value) => typeof value === "object" && value !== null;

/**
 * The base of the classes that have private fields, which cannot be reached through a proxy. Vue wraps only what
 * calls itself a plain object, and leaves these as it does a `WebSocket`.
 */
export class Opaque {
  get [Symbol.toStringTag]() {
    return this.constructor.name;
  }
}
