// A request that a button makes.

import { explain } from "../text/index.js";
import { useRef, useState } from "./base.js";

/** `run` does one thing at a time, and `problem` says why the latest failed. */
export function useTask() {
  const [failure, setFailure] = useState(/** @type {unknown} */ (undefined));
  const isRunning = useRef(false);
  /** @param {() => Promise<unknown>} action */
  const run = async (action) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setFailure(undefined);
    await action().catch(setFailure);
    isRunning.current = false;
  };
  return { run, problem: failure === undefined ? undefined : explain(failure) };
}
