// The player's own place: the contract's melds while they are being built, and how near the hand is.

import type { View } from "continental-client";
import { allAtOnce, arrangements, distance, exactMelds, placings, seatAt } from "continental-client";
import { useMemo } from "preact/hooks";
import { cardOrder } from "../shared/card-order";
import { classes } from "../shared/classes";
import { Avatar } from "../shared/icons";
import { shortcut, useKeys } from "../shared/keys";
import type { Question } from "../shared/question";
import { marked, spoken, t } from "../text";
import { HeldCards } from "./board";
import type { Hand } from "./hand";
import { cardsOf } from "./hand";
import { boxesOf, meantAsStraight } from "./meld-boxes";
import type { Play } from "./play";

type Building = Pick<Play, "hand" | "isBuiltRefused">;

/** The boxes, each with what is wrong in it in words. */
export function useBoxes({ hand, isBuiltRefused }: Building, view: View) {
  const { contract, rules } = view;
  const melds = hand.slots.map(cardsOf);
  const boxes = useMemo(
    () => (contract ? boxesOf(melds, contract, rules, exactMelds(view)) : []),
    [JSON.stringify(melds), contract],
  );
  return boxes.map((box) => {
    const { fault, missing, done, row } = box;
    // A meld that is still being built is faulted only once it has been tried.
    const reason = box.reason ?? (isBuiltRefused && !done && row.length ? "meld_too_short" : undefined);
    const gap = missing && t.table.lacks(missing.map(marked));
    return { ...box, complaint: gap ?? (fault ? t.table.faults[fault] : reason && t.reasons[reason]) };
  });
}

export function Slots({ play, view, ask }: { play: Building; view: View; ask: (question: Question) => void }) {
  const { rules, contract } = view;
  const { hand } = play;
  const boxes = useBoxes(play, view);
  const adding = hand.selected.length > 0;

  const press = (slot: number) => {
    if (!adding) return hand.takeBack(slot);
    const cards = cardsOf([...hand.slots[slot], ...hand.selected]).sort(cardOrder("rank", rules));
    if (!contract || !meantAsStraight(boxes[slot].kind, cards, { rules, contract })) return hand.place(slot, cards);
    const orders = placings(cards, rules, contract).map((straight) => straight.cards);
    if (orders.length < 2) return hand.place(slot, orders[0] ?? arrangements(cards, rules).at(-1)?.cards ?? cards);
    ask({
      title: t.table.wildWhere,
      answers: orders.map((order) => ({
        picture: <HeldCards cards={order} rules={rules} />,
        choose: () => hand.place(slot, order),
      })),
    });
  };
  useKeys(Object.fromEntries(boxes.map((_, slot) => [slot + 1, () => press(slot)])));

  return (
    <div class="melds slots">
      {boxes.map(({ kind, size, row: cards, complaint: fault, done: full }, slot) => {
        const purpose = adding ? t.table.slotAdd : cards.length ? t.table.slotReturn : t.table.slotHelp;
        return (
          <button
            type="button"
            class={classes({ slot: true, inviting: adding, full, faulty: fault })}
            title={purpose}
            aria-keyshortcuts={shortcut(String(slot + 1))}
            onClick={() => press(slot)}
          >
            <span class={cards.length ? "unseen" : "slot-name"}>
              {contract?.melds ? t.part(t.kinds[kind], size) : t.kinds[kind]}
            </span>
            {cards.length > 0 && <HeldCards cards={cards} rules={rules} />}
            {contract?.melds && cards.length > 0 && cards.length < size && !fault && (
              <span class="tally">{`${cards.length}/${size}`}</span>
            )}
            {fault && (
              <span class="fault" role="img" aria-label={spoken(fault)}>
                !
              </span>
            )}
          </button>
        );
      })}
    </div>
  );
}

export function HandBar({
  hand,
  view,
  seat,
  canLayDown,
}: {
  hand: Hand;
  view: View;
  seat: number;
  canLayDown: boolean;
}) {
  const { rules, contract, hand: cards = [] } = view;
  const { name, down, total } = seatAt(view, seat);
  const short = useMemo(
    () => (down || !contract ? 0 : distance(cards, contract, rules)),
    [cards.join(), contract, down],
  );
  const ready = !down && (canLayDown || (!short && !allAtOnce(view)));
  const progress = down ? t.hand.down : short ? t.hand.short(short) : t.hand.allMustFit;
  return (
    <div class="hand-bar" data-seat={seat}>
      <Avatar name={name} seat={seat} />
      <span class="two-lines">
        <strong class={classes({ nearness: true, ready })}>{ready ? t.hand.ready : progress}</strong>
        <span>
          {t.cards.count(cards.length)} · {t.table.points(total)}
          {view.dealer === seat && ` · ${t.table.dealer}`}
        </span>
      </span>
      {/* biome-ignore lint/a11y/useSemanticElements: These are two buttons, and no part of a form. */}
      <div class="sorts" role="group" aria-label={t.hand.sort}>
        {(["rank", "suit"] as const).map((first) => (
          <button type="button" aria-pressed={hand.sort === first} onClick={() => hand.sortBy(first, rules)}>
            {t.hand[first]}
          </button>
        ))}
      </div>
    </div>
  );
}
