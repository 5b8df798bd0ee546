// The player's own place: the contract's melds while they are being built, and how near the hand is.

import { cardOrder } from "../game/cards.js";
import { cardsOf } from "../game/hand.js";
import { plainFault } from "../game/hints.js";
import { allAtOnce, arrangements, distance, MELD_SIZE, meldsOf, placings, seatAt } from "../sdk/index.js";
import { t } from "../text/index.js";
import { Avatar, classes, html, useKeys, useMemo } from "./base.js";
import { HeldCards } from "./board.js";

/** @typedef {import("../game/hand.js").Hand} Hand */

/** What is plainly wrong in each box, in words. @param {Hand} hand @param {View} view */
export const slotFaults = (hand, { contract, rules }) =>
  (contract ? meldsOf(contract) : []).map((kind, slot) => {
    const fault = plainFault(kind, cardsOf(hand.slots[slot] ?? []), rules);
    return fault && t.table.faults[fault];
  });

/** @param {{hand: Hand, view: View, ask: (question: import("./question.js").Question) => void}} props */
export function Slots({ hand, view, ask }) {
  const { contract, rules } = view;
  const faults = slotFaults(hand, view);
  const kinds = contract ? meldsOf(contract) : [];
  const adding = hand.selected.length > 0;

  /** @param {number} slot */
  const press = (slot) => {
    if (!adding) return hand.takeBack(slot);
    const cards = cardsOf([...hand.slots[slot], ...hand.selected]).sort(cardOrder("rank", rules));
    if (kinds[slot] === "trio") return hand.place(slot, cards);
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
  useKeys(Object.fromEntries(kinds.map((_, slot) => [slot + 1, () => press(slot)])));

  return html`
    <div class="melds slots">
      ${kinds.map((kind, slot) => {
        const cards = cardsOf(hand.slots[slot] ?? []);
        const purpose = adding ? t.table.slotAdd : cards.length ? t.table.slotReturn : t.table.slotHelp;
        const fault = faults[slot];
        const full = !fault && cards.length >= MELD_SIZE[kind];
        return html`
          <button type="button" class=${classes({ slot: true, inviting: adding, full, faulty: fault })}
            title=${purpose} aria-keyshortcuts=${slot + 1} onClick=${() => press(slot)}>
            <span class=${cards.length ? "unseen" : "slot-name"}>${t.kinds[kind]}</span>
            ${cards.length > 0 && html`<${HeldCards} cards=${cards} rules=${rules} />`}
            ${fault && html`<span class="fault" role="img" aria-label=${fault}>!</span>`}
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
