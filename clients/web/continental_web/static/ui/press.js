// Presses on the buttons and piles, which count only for what the player saw. The timing is in game/guard.js.

import { useEffect, useRef, useState } from "./base.js";

/** Tells the guard what is being drawn, and draws again when its rest is over. @param {import("../net/play.js").Play} play */
export function useGuard({ guard, offer }) {
  const [draws, setDraws] = useState(0);
  guard.follow(offer, performance.now());
  const until = guard.rest?.until;
  useEffect(() => {
    const timer = until && setTimeout(() => setDraws(draws + 1), until - performance.now() + 1);
    return () => clearTimeout(timer);
  }, [until, draws]);
}

/** Gives the handlers for a button. They tell `pressed` when the finger or key came down, which a click does not say. */
export function usePress() {
  const down = useRef(/** @type {{on: EventTarget | null, at: number} | undefined} */ (undefined));
  /** @param {PointerEvent | KeyboardEvent} event */
  const begin = (event) => {
    if (!("repeat" in event && event.repeat)) down.current = { on: event.currentTarget, at: event.timeStamp };
    else if (event.key === "Enter") event.preventDefault(); // A held Enter would click again and again.
  };
  return (/** @type {(began: number) => void} */ pressed) => ({
    onPointerDown: begin,
    onKeyDown: (/** @type {KeyboardEvent} */ event) => ["Enter", " "].includes(event.key) && begin(event),
    /** @param {MouseEvent} event */
    onClick({ currentTarget, timeStamp }) {
      const began = down.current?.on === currentTarget ? down.current.at : timeStamp;
      down.current = undefined;
      pressed(began);
    },
  });
}
