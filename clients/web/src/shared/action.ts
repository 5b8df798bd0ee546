// A request that a button makes.

import { Refused } from "continental-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { explain } from "../text";
import { isOutage } from "./http";

/** Words for the codes that mean something of their own in one place. They are asked for in the language of the moment. */
export type Meanings = () => Record<string, string>;

/**
 * `run` does one thing at a time, and `problem` says why the latest failed. While the connection is lost it fails at once,
 * since the SDK would carry the request out later, when the player is no longer looking.
 */
export function useAction({ needsServer = true } = {}) {
  const [state, setState] = useState<{ busy?: boolean; failure?: unknown; meanings?: Meanings }>({});
  const isRunning = useRef(false);
  const run = async (action: () => Promise<unknown>, meanings?: Meanings) => {
    if (isRunning.current) return;
    if (needsServer && account.status === "lost") return setState({ failure: new Refused({ code: "offline" }) });
    isRunning.current = true;
    setState({ busy: true });
    const failure = await action().then(
      () => undefined,
      (error) => error,
    );
    isRunning.current = false;
    setState({ failure, meanings });
  };
  const { busy = false, failure, meanings } = state;
  // What an outage prevented is no longer news when the connection is back.
  const isOnline = account.status === "online";
  useEffect(() => void (isOnline && isOutage(failure) && setState({})), [isOnline]);
  const meaning = failure instanceof Refused ? meanings?.()[failure.code] : undefined;
  return { run, busy, problem: failure === undefined ? undefined : (meaning ?? explain(failure)) };
}
