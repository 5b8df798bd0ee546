// Presses on the buttons and piles, which count only for what the player saw. The timing is in move-guard.ts.

import { useRef } from "preact/hooks";

/** Gives the handlers for a button. They tell `pressed` when the finger or key came down, which a click does not say. */
export function usePress() {
  const down = useRef<{ on: EventTarget | null; at: number }>(undefined);
  const begin = (event: PointerEvent | KeyboardEvent) => {
    if (!("repeat" in event && event.repeat)) down.current = { on: event.currentTarget, at: event.timeStamp };
    else if (event.key === "Enter") event.preventDefault(); // A held Enter would click again and again.
  };
  return (pressed: (began: number) => void) => ({
    onPointerDown: begin,
    onKeyDown: (event: KeyboardEvent) => ["Enter", " "].includes(event.key) && begin(event),
    onClick({ currentTarget, timeStamp }: MouseEvent) {
      const began = down.current?.on === currentTarget ? down.current.at : timeStamp;
      down.current = undefined;
      pressed(began);
    },
  });
}
