// The second half of a double tap would land on whatever the first half has put there.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 24;

/** The felt is left out, since a player may well be quick there and it has guards of its own. */
export function ignoreSecondTaps() {
  let first: MouseEvent | undefined;
  let isTouch = false;
  /** A browser counts a mouse's clicks, but not always a finger's. */
  const isSecond = (tap: MouseEvent) =>
    first &&
    (tap.detail > 1 || (isTouch && tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS)) &&
    Math.hypot(tap.x - first.x, tap.y - first.y) < DOUBLE_TAP_PIXELS;
  const listener = (tap: MouseEvent) => {
    if (!tap.detail || !(tap.target instanceof Element)) return; // A key made it.
    if (isSecond(tap)) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      first = tap.target.closest(":is(button, a):not(.felt *)") ? tap : undefined;
    }
  };
  addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType !== "mouse";
  });
  addEventListener("click", listener, { capture: true });
}
