// Something that a screen asks of the server.

import { ClientError } from "continental-client";
import { useEffect, useState } from "preact/hooks";

export interface Query<T> {
  answer?: T;
  failure?: ClientError;
  /** Asks again now. */
  refresh: () => void;
}

/**
 * Calls `ask` at once, when one of `inputs` changes, and after a failure when the network is back. `ask` gives undefined
 * if there is nothing to ask yet.
 * @param everyMs With it, it also asks at this interval while the page is in sight, and keeps the last answer until
 * there is a newer one.
 */
export function useQuery<T>(ask: () => Promise<T> | undefined, inputs: unknown[], everyMs?: number): Query<T> {
  const [state, setState] = useState<Omit<Query<T>, "refresh">>({});
  const [refreshes, setRefreshes] = useState(0);
  useEffect(() => {
    const shown = new AbortController();
    let [isAsking, hasFailed] = [false, false];
    const attempt = async () => {
      if (isAsking || (everyMs && document.hidden)) return;
      isAsking = true;
      try {
        const answer = await ask();
        hasFailed = false;
        if (!shown.signal.aborted) setState({ answer });
      } catch (failure) {
        if (!(failure instanceof ClientError)) throw failure;
        hasFailed = true;
        if (!shown.signal.aborted) setState((last) => ({ ...last, failure }));
      }
      isAsking = false;
    };
    if (!everyMs) setState({});
    attempt();
    addEventListener("online", () => (everyMs || hasFailed) && attempt(), shown);
    if (everyMs) document.addEventListener("visibilitychange", attempt, shown);
    const timer = everyMs && setInterval(attempt, everyMs);
    return () => {
      shown.abort();
      clearInterval(timer);
    };
  }, [...inputs, everyMs, refreshes]);
  return { ...state, refresh: () => setRefreshes((count) => count + 1) };
}
