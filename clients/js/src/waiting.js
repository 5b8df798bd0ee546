// Ways of waiting for a server.

const FIRST_DELAY_MS = 50;
export const LONGEST_DELAY_MS = 3_000;

/** Delays that double, spread so that the clients of a restarted server do not all come at once. @returns {() => number} */
export function backoff() {
  let delay = FIRST_DELAY_MS / 2;
  return () => {
    delay = Math.min(delay * 2, LONGEST_DELAY_MS);
    return (delay * (1 + Math.random())) / 2;
  };
}

/** Lets any number of tasks wait for the next change in something. */
export class Signal {
  /** @type {Set<() => void>} */
  #waiting = new Set();

  /** Ends at the next `raise`, or after `ms` if that is given. @param {number} [ms] @returns {Promise<void>} */
  next(ms) {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.#waiting.delete(wake);
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(wake, ms);
      this.#waiting.add(wake);
    });
  }

  raise() {
    for (const wake of [...this.#waiting]) wake();
  }
}

/**
 * Calls a user's callback. What it throws is reported as uncaught, and cannot leave the SDK half way through a frame.
 * @template {unknown[]} A @param {((...values: A) => void) | undefined} callback @param {A} values
 */
export function notify(callback, ...values) {
  try {
    callback?.(...values);
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}
