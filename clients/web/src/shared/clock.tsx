// Deadlines on the server's clock.

import { useEffect, useState } from "preact/hooks";
import { classes } from "./classes";

export const TICK_MS = 200;
const HURRY_MS = 10_000;

/** The milliseconds left, renewed while the caller is shown. Polled, since the server's time is corrected as the page runs. */
export function useTimeLeft(deadline: number, now: () => number) {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick((ticks) => ticks + 1), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return Math.max(0, deadline - now());
}

/** A deadline that has passed is not shown: after a standstill the server is about to replace it. */
export function Clock({ deadline, now, urgent }: { deadline: number; now: () => number; urgent?: boolean }) {
  const left = useTimeLeft(deadline, now);
  const seconds = Math.ceil(left / 1000);
  return (
    <span class={classes({ clock: true, spent: !left, hurry: urgent && left < HURRY_MS })} role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, "0")}
    </span>
  );
}
