// Fits the other seats to the room that they have.

import type { View } from "continental-client";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Widths of a meld's card, in pixels. Only a meld that is wider than its seat takes them below the style sheet's size. */
const [SMALLEST, LARGEST] = [16, 64];

/** The largest whole number from `least` to `most` that fits, or else `least`. */
function largest(least: number, most: number, fits: (size: number) => boolean) {
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (fits(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

function sizeCards(list: HTMLElement) {
  const rows = [...list.querySelectorAll(".melds, .open-hand")];
  if (!rows.length) return;
  const setSize = (size: number) => list.style.setProperty("--fitted", `${size}px`);
  list.style.removeProperty("--fitted");
  const usual = Math.round(list.querySelector<HTMLElement>(".card.small")?.offsetWidth ?? SMALLEST);
  const size = largest(SMALLEST, Math.max(usual, LARGEST), (size) => {
    setSize(size);
    const isNarrowEnough = rows.every((row) => row.scrollWidth <= row.clientWidth);
    return isNarrowEnough && (size <= usual || list.scrollHeight <= list.clientHeight);
  });
  setSize(size);
}

/** Scrolls the list alone, since the page must not move under the player's finger. */
function showSeatInTurn(list: HTMLElement) {
  const seat = list.querySelector<HTMLElement>(".active");
  if (!seat) return;
  const lowest = seat.offsetTop + seat.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(seat.offsetTop, Math.max(list.scrollTop, lowest + 1));
}

/** Gives the ref for the list of seats. Its melds are as large as they can be, and the seat in turn is in sight. */
export function useFittedSeats({ melds, turn }: View, openHands: unknown) {
  const ref = useRef<HTMLUListElement>(null);
  const shown = melds.map(({ cards }) => cards.length).join();
  useLayoutEffect(() => {
    const list = ref.current as HTMLElement;
    // It also calls at once, before the next paint.
    const observer = new ResizeObserver(() => {
      sizeCards(list);
      showSeatInTurn(list);
    });
    observer.observe(list, { box: "border-box" });
    return () => observer.disconnect();
  }, [shown, openHands]);
  useLayoutEffect(() => showSeatInTurn(ref.current as HTMLElement), [turn]);
  return ref;
}
