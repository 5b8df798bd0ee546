// The player's cards: pressed to select, and dragged or moved by key to arrange.

import type { Card, RuleSet } from "continental-client";
import { isWild } from "continental-client";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CardFace } from "../shared/card";
import { classes } from "../shared/classes";
import { t } from "../text";
import type { Hand, Held } from "./hand";

// Lengths in card widths, unless named as pixels.
const CARD_HEIGHT = 1.4;
const LIFT = 0.2;
const ROW_STEP = 0.86;
const WIDEST_STEP = 1.06;
const STEP_FOR_BIG_PIP = 0.62;
const STEP_FOR_BIG_PIP_AND_STAR = 0.9;
const NARROWEST_STEP = 0.4;
const NARROWEST_STEP_PX = 24;
const WIDTH_FOR_ONE_ROW_PX = 640;
const DRAG_FROM_PX = 8;

/** Fits the cards into a box of fixed size, in as few rows as leave each card readable. */
function layOut(count: number, { width, height }: { width: number; height: number }) {
  for (let rows = width < WIDTH_FOR_ONE_ROW_PX ? 2 : 1; ; rows++) {
    const size = Math.floor(height / (LIFT + CARD_HEIGHT + (rows - 1) * ROW_STEP));
    const fitsOneRow = size * (1 + (count - 1) * STEP_FOR_BIG_PIP_AND_STAR) <= width;
    const columns = Math.max(1, fitsOneRow ? count : Math.ceil(count / rows));
    const step = Math.min(size * WIDEST_STEP, (width - size) / Math.max(1, columns - 1));
    if (step < Math.max(size * NARROWEST_STEP, NARROWEST_STEP_PX) && rows < 3) continue;
    const left = (width - size - step * (columns - 1)) / 2;
    const top = size * (LIFT + (fitsOneRow ? ((rows - 1) * ROW_STEP) / 2 : 0));
    return {
      size,
      /** How much of a card's width the next one leaves in sight. */
      shownOf: (place: number) => ((place + 1) % columns && place + 1 < count ? Math.min(1, step / size) : 1),
      spotOf: (place: number) => ({
        x: Math.round(left + (place % columns) * step),
        y: Math.round(top + Math.floor(place / columns) * size * ROW_STEP),
      }),
    };
  }
}

function useBox() {
  const ref = useRef<HTMLDivElement>(null);
  const [box, setBox] = useState<{ width: number; height: number }>();
  useLayoutEffect(() => {
    const element = ref.current as HTMLElement;
    const measure = () => setBox({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return { ref, box };
}

export function HandCards({
  hand,
  rules,
  single,
  fits,
}: {
  hand: Hand;
  rules: RuleSet;
  /** Whether one card at a time is selected. */
  single: boolean;
  /** Whether a meld would take the card now. */
  fits: (card: Card) => boolean;
}) {
  const { ref, box } = useBox();
  const [dragged, setDragged] = useState<{ held: Held; x: number; y: number }>();
  const [cursor, setCursor] = useState(0);
  const justDragged = useRef(false);
  const hadFocus = useRef(false);
  const { loose } = hand;
  const { size, spotOf, shownOf } = layOut(loose.length, box ?? { width: 0, height: 0 });
  const current = Math.min(cursor, loose.length - 1);

  const focus = (place: number) => (ref.current?.children[place] as HTMLElement | undefined)?.focus();
  // Playing or moving the focused card must not drop a keyboard user at the top of the page.
  useLayoutEffect(() => {
    if (hadFocus.current && document.activeElement === document.body) focus(current);
  });

  const onKey = (event: KeyboardEvent, held: Held, place: number) => {
    const wanted = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: loose.length - 1 }[event.key];
    hadFocus.current = true;
    if (wanted === undefined || !loose[wanted]) return;
    event.preventDefault();
    setCursor(wanted);
    if (event.shiftKey) hand.move(held, wanted);
    else focus(wanted);
  };

  const startDrag = (down: PointerEvent, held: Held, place: number) => {
    justDragged.current = hadFocus.current = false;
    if (down.button !== 0 || !down.isPrimary) return;
    const origin = spotOf(place);
    const listening = new AbortController();
    const follow = ({ clientX, clientY, pointerId }: PointerEvent) => {
      const [dx, dy] = [clientX - down.clientX, clientY - down.clientY];
      if (pointerId !== down.pointerId || (!justDragged.current && Math.hypot(dx, dy) < DRAG_FROM_PX)) return;
      justDragged.current = true;
      const [x, y] = [origin.x + dx, origin.y + dy];
      const distances = loose.map((_, other) => Math.hypot(spotOf(other).x - x, spotOf(other).y - y));
      hand.move(held, distances.indexOf(Math.min(...distances)));
      setDragged({ held, x, y });
    };
    const drop = ({ type }: PointerEvent) => {
      listening.abort();
      setDragged(undefined);
      // A finger that slipped a little, and left the card where it was, meant to press it.
      const slipped = type === "pointerup" && down.pointerType === "touch" && hand.loose[place] === held;
      if (justDragged.current && slipped) hand.toggle(held, single);
    };
    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", drop, listening);
    addEventListener("pointercancel", drop, listening);
  };

  const cardAt = (held: Held, place: number) => {
    const { card } = held;
    const [selected, fresh] = [hand.selected.includes(held), hand.fresh.includes(held)];
    const dragging = dragged?.held === held;
    const { x, y } = dragging ? dragged : spotOf(place);
    const wild = isWild(card, rules);
    const shown = dragging ? 1 : shownOf(place);
    const tight = shown < (wild ? STEP_FOR_BIG_PIP_AND_STAR : STEP_FOR_BIG_PIP);
    const remarks = [fresh && t.cards.fresh, fits(card) && t.cards.fits].filter(Boolean).join(", ");
    return (
      <button
        type="button"
        key={held.id}
        class={classes({ held: true, dragging, tight, fresh, fits: fits(card) })}
        style={{ translate: `${x}px ${y}px`, fontSize: `${size}px`, "--overlap": 1 - shown }}
        aria-pressed={selected}
        aria-description={remarks || undefined}
        tabIndex={place === current ? 0 : -1}
        onClick={({ detail }) => (detail && justDragged.current) || hand.toggle(held, single)}
        onFocus={() => setCursor(place)}
        onKeyDown={(event) => onKey(event, held, place)}
        onPointerDown={(event) => startDrag(event, held, place)}
      >
        <CardFace card={card} wild={wild} />
      </button>
    );
  };

  return (
    <div ref={ref} class="hand" data-repeatable role="toolbar" aria-label={t.hand.title} aria-description={t.hand.keys}>
      {box && loose.map(cardAt)}
    </div>
  );
}
