// Lets a tap or a key act only on what the player was looking at. All input passes here before any screen gets it.
//
// It stops three things: the second half of a double tap, a tap that was on its way when the table changed, and typing
// that goes on after its field has gone. table/move-guard.ts adds how long the buttons rest between two offers.

import { useEffect, useState } from "preact/hooks";

/** How long after a tap the next one is taken for its double. */
export const DOUBLE_TAP_MS = 500;
/** How long a finger takes to stop when the screen changes by itself. */
const REACTION_MS = 800;
const DOUBLE_TAP_PIXELS = 32;
const TYPING_PAUSE_MS = 2_500;

/** The finger or key that came down last, until its click. */
let press: { at: number; isTouch: boolean } | undefined;
let clickBeganAt = 0;
/** The last tap that counted. It may have taken its element out of the page, so its group is noted at once. */
let lastTap: { event: MouseEvent; button: Element | null; group: Element | null } | undefined;
let settledAt = 0;
let settleTimer = 0;
let typingUntil = 0;

const isTextField = (target: unknown) =>
  target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])");

/** When the finger or key came down for the click that is being handled. */
export const pressBeganAt = () => clickBeganAt;

/** The table has changed, or been uncovered, so it takes no taps for a moment. The style sheet shows that. */
export function settleTable(ms: number) {
  const now = performance.now();

  settledAt = Math.max(settledAt, now + ms);
  document.documentElement.classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => {
    settledAt = Math.min(settledAt, performance.now());
    document.documentElement.classList.remove("settling");
  }, settledAt - now);
}

/** The game has changed the screen, which the player may not have noticed yet. */
export function noteScreenChange() {
  if (isTextField(document.activeElement)) typingUntil = performance.now() + TYPING_PAUSE_MS;
  settleTable(REACTION_MS);
}

/** False until a tap can no longer have been meant for what was there before the caller. */
export function useSettled() {
  const [settled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), DOUBLE_TAP_MS);
    return () => clearTimeout(timer);
  }, []);
  return settled;
}

/** Within an element marked `data-repeatable`, quick taps all count, except one that would undo a selection. */
function isDouble(tap: MouseEvent, target: Element, isTouch: boolean) {
  if (!lastTap) return false;
  const { event: first, button, group } = lastTap;
  const undoes = button?.contains(target) && button.matches("[aria-pressed=true]");
  if (group?.contains(target) && !undoes) return false;
  // A browser counts a mouse's clicks, but not always a finger's.
  const isQuick = tap.detail === 2 || ((isTouch || tap.detail > 2) && tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS);
  return isQuick && Math.hypot(tap.x - first.x, tap.y - first.y) < DOUBLE_TAP_PIXELS;
}

function stop(event: Event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function guardClick(click: MouseEvent) {
  const [{ target }, began] = [click, press];
  press = undefined;
  clickBeganAt = began?.at ?? click.timeStamp;
  // A label or a screen reader made it.
  if (!began || !(target instanceof Element)) return;
  const wasOnItsWay = began.at < settledAt && target.closest(".felt") && !target.closest(".hand, dialog");
  const isTap = click.detail > 0;
  if (wasOnItsWay || (isTap && isDouble(click, target, began.isTouch))) stop(click);
  else if (isTap)
    lastTap = { event: click, button: target.closest("button"), group: target.closest("[data-repeatable]") };
}

function guardKey(event: KeyboardEvent) {
  const { key = "", timeStamp, repeat } = event;
  const inField = isTextField(event.target);
  if (key === "Tab" || key === "Escape" || (inField && key === "Enter")) typingUntil = 0;
  else if (inField || timeStamp < typingUntil) {
    typingUntil = timeStamp + TYPING_PAUSE_MS;
    const isText = (key.length === 1 || key === "Enter") && !event.ctrlKey && !event.metaKey;
    if (!inField && isText) return stop(event);
  }
  // A held Enter would click again and again.
  if (key === "Enter" && repeat) stop(event);
  else if ((key === "Enter" || key === " ") && !repeat && !inField) press = { at: timeStamp, isTouch: false };
}

function notePress({ timeStamp, pointerType }: PointerEvent) {
  press = { at: timeStamp, isTouch: pointerType !== "mouse" };
  typingUntil = 0;
}

export function guardInput() {
  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("click", guardClick, { capture: true });
  addEventListener("keydown", guardKey, { capture: true });
}
