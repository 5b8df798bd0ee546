// Something that the server is asked for again and again while it is shown.

import { ClientError } from "../sdk/index.js";
import { useEffect, useState } from "./base.js";

/**
 * Asks at once, then at each interval while the page is in sight, and when the network comes back. After a failure it
 * still gives the last answer.
 * @template T
 * @param {() => Promise<T>} ask @param {number} everyMs @param {unknown[]} inputs It asks afresh when one of these changes.
 * @returns {{answer?: T, failure?: ClientError}}
 */
export function usePolled(ask, everyMs, inputs) {
  const [state, setState] = useState({});
  useEffect(() => {
    let [isShown, isAsking] = [true, false];
    const refresh = async () => {
      if (document.hidden || isAsking) return;
      isAsking = true;
      try {
        const answer = await ask();
        if (isShown) setState({ answer });
      } catch (failure) {
        if (!(failure instanceof ClientError)) throw failure;
        if (isShown) setState((last) => ({ ...last, failure }));
      }
      isAsking = false;
    };
    refresh();
    const timer = setInterval(refresh, everyMs);
    addEventListener("online", refresh);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      isShown = false;
      clearInterval(timer);
      removeEventListener("online", refresh);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, inputs);
  return state;
}
