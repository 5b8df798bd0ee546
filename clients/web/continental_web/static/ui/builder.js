// The player's own place: the contract's melds while they are being built, and how near the hand is.

import { cardOrder } from "../game/cards.js";
import { cardsOf } from "../game/hand.js";
import { boxesOf, meantAsStraight } from "../game/hints.js";
import { allAtOnce, arrangements, distance, placings, seatAt } from "../sdk/index.js";
import { marked, spoken, t } from "../text/index.js";
import { Avatar, classes, html, useKeys, useMemo } from "./base.js";
import { HeldCards } from "./board.js";

/** @typedef {import("../game/hand.js").Hand} Hand */

/** The boxes, each with what is wrong in it in words. @param {Hand} hand @param {View} view */
export function useBoxes(hand, { contract, rules }) {
  const melds = hand.slots.map(cardsOf);
  const boxes = useMemo(() => (contract ? boxesOf(melds, contract, rules) : []), [JSON.stringify(melds), contract]);
  return boxes.map((box) => {
    const { fault, missing, reason } = box;
    const gap = missing && t.table.lacks(missing.map(marked));
    return { ...box, complaint: gap ?? (fault ? t.table.faults[fault] : reason && t.reasons[reason]) };
  });
}

/** @param {{hand: Hand, view: View, ask: (question: import("./question.js").Question) => void}} props */
export function Slots({ hand, view, ask }) {
  const { rules } = view;
  const boxes = useBoxes(hand, view);
  const adding = hand.selected.length > 0;

  /** @param {number} slot */
  const press = (slot) => {
    if (!adding) return hand.takeBack(slot);
    const cards = cardsOf([...hand.slots[slot], ...hand.selected]).sort(cardOrder("rank", rules));
    if (!meantAsStraight(boxes[slot].kind, cards, rules)) return hand.place(slot, cards);
    const orders = placings(cards, rules).map((straight) => straight.cards);
    if (orders.length < 2) return hand.place(slot, orders[0] ?? arrangements(cards, rules).at(-1)?.cards ?? cards);
    ask({
      title: t.table.wildWhere,
      answers: orders.map((order) => ({
        picture: html`<${HeldCards} cards=${order} rules=${rules} />`,
        choose: () => hand.place(slot, order),
      })),
    });
  };
  useKeys(Object.fromEntries(boxes.map((_, slot) => [slot + 1, () => press(slot)])));

  return html`
    <div class="melds slots">
      ${boxes.map(({ kind, row: cards, complaint: fault, done: full }, slot) => {
        const purpose = adding ? t.table.slotAdd : cards.length ? t.table.slotReturn : t.table.slotHelp;
        return html`
          <button type="button" class=${classes({ slot: true, inviting: adding, full, faulty: fault })}
            title=${purpose} aria-keyshortcuts=${slot + 1} onClick=${() => press(slot)}>
            <span class=${cards.length ? "unseen" : "slot-name"}>${t.kinds[kind]}</span>
            ${cards.length > 0 && html`<${HeldCards} cards=${cards} rules=${rules} />`}
            ${fault && html`<span class="fault" role="img" aria-label=${spoken(fault)}>!</span>`}
          </button>`;
      })}
    </div>`;
}

/** @param {{hand: Hand, view: View, seat: number, canLayDown: boolean}} props */
export function HandBar({ hand, view, seat, canLayDown }) {
  const { rules, contract, hand: cards = [] } = view;
  const { name, down, total } = seatAt(view, seat);
  const short = useMemo(
    () => (down || !contract ? 0 : distance(cards, contract, rules)),
    [cards.join(), contract, down],
  );
  const ready = !down && (canLayDown || (!short && !allAtOnce(view)));
  const progress = down ? t.hand.down : short ? t.hand.short(short) : t.hand.allMustFit;
  return html`
    <div class="hand-bar" data-seat=${seat}>
      <${Avatar} name=${name} seat=${seat} />
      <span class="two-lines">
        <strong class=${classes({ nearness: true, ready })}>${ready ? t.hand.ready : progress}</strong>
        <span>${t.cards.count(cards.length)} · ${t.table.points(total)}${view.dealer === seat && ` · ${t.table.dealer}`}</span>
      </span>
      <div class="sorts" role="group" aria-label=${t.hand.sort}>
        ${
          /** @type {const} */ (["rank", "suit"]).map(
            (first) => html`
            <button type="button" aria-pressed=${hand.sort === first} onClick=${() => hand.sortBy(first, rules)}>
              ${t.hand[first]}
            </button>`,
          )
        }
      </div>
    </div>`;
}
