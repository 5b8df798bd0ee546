// Something that is asked of the server, for a screen that must tell a failure from an empty answer.

import { ClientError } from "../sdk/index.js";
import { useEffect, useState } from "./base.js";

/**
 * Calls `ask` when one of `inputs` changes. After a failure it does so again at `retry`, and when the network is back.
 * @template T @param {() => Promise<T> | undefined} ask @param {unknown[]} inputs
 * @returns {{value?: T, error?: ClientError, retry: () => void}}
 */
export function useFetched(ask, inputs) {
  const [outcome, setOutcome] = useState(/** @type {{value?: T, error?: ClientError}} */ ({}));
  const [tries, setTries] = useState(0);
  const retry = () => setTries((before) => before + 1);
  useEffect(() => {
    const wanted = new AbortController();
    setOutcome({});
    ask()?.then(
      (value) => wanted.signal.aborted || setOutcome({ value }),
      (error) => {
        if (!(error instanceof ClientError)) throw error;
        if (!wanted.signal.aborted) setOutcome({ error });
        addEventListener("online", retry, wanted);
      },
    );
    return () => wanted.abort();
  }, [...inputs, tries]);
  return { ...outcome, retry };
}
