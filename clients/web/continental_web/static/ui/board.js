// What everyone can see: the seats, their melds, the stock and the pile.

import { cardOrder } from "../game/cards.js";
import { isWild, seatAt, wildPlaces } from "../sdk/index.js";
import { t } from "../text/index.js";
import { classes, html } from "./base.js";
import { CardBack, CardBacks, CardFace, CardRow } from "./card.js";
import { SeatHead } from "./seat-head.js";

/**
 * Makes melds pressable, while the player may add to them.
 * @typedef {{lit: (meld: Meld) => boolean, press: (meld: Meld) => void}} MeldTargets
 */

/** @param {{meld: Meld}} props */
export const MeldCards = ({ meld }) =>
  html`<${CardRow} cards=${meld.cards} wild=${(/** @type {Card} */ _, /** @type {number} */ place) => wildPlaces(meld).includes(place)} />`;

/** @param {{cards: (Card | undefined)[], rules: Rules}} props */
export const HeldCards = ({ cards, rules }) =>
  html`<${CardRow} cards=${cards} wild=${(/** @type {Card} */ card) => isWild(card, rules)} />`;

/** A hand laid open, sorted for the deal's contract. @param {{cards: Card[], view: View}} props */
export const OpenHand = ({ cards, view: { rules, contract } }) => html`
  <div class="open-hand">
    ${cards
      .toSorted(cardOrder(contract?.straights ? "suit" : "rank", rules))
      .map((card) => html`<${CardFace} card=${card} wild=${isWild(card, rules)} small />`)}
  </div>`;

/** @param {{view: View, seat: number, targets?: MeldTargets}} props */
export const Melds = ({ view, seat, targets }) => html`
  <div class="melds" data-owner=${seat}>
    ${view.melds
      .filter((meld) => meld.seat === seat)
      .map((meld) => {
        const cards = html`<span class="unseen">${t.kinds[meld.kind]}:</span><${MeldCards} meld=${meld} />`;
        if (!targets) return html`<span class="meld" data-meld=${meld.id}>${cards}</span>`;
        const lit = targets.lit(meld);
        return html`
          <button type="button" class=${classes({ meld: true, lit })} data-meld=${meld.id}
            tabindex=${lit ? 0 : -1} onClick=${() => targets.press(meld)}>${cards}</button>`;
      })}
  </div>`;

/** @param {{view: View, seat: number, hand?: Card[], targets?: MeldTargets}} props */
function SeatPanel({ view, seat, hand, targets }) {
  const { cards, down } = seatAt(view, seat);
  const active = view.turn === seat;
  return html`
    <li class=${classes({ seat: true, active, open: down || hand })} data-seat=${seat} aria-current=${active}>
      <${SeatHead} view=${view} seat=${seat} />
      ${hand && html`<${OpenHand} cards=${hand} view=${view} />`}
      ${down && html`<${Melds} view=${view} seat=${seat} targets=${targets} />`}
      ${!down && !hand && html`<${CardBacks} count=${cards} />`}
    </li>`;
}

/** Everyone but the viewer, in the order of play. @param {{view: View, viewer?: number, hands?: Card[][], targets?: MeldTargets}} props */
export function Seats({ view, viewer, hands, targets }) {
  const { length } = view.seats;
  const seats = view.seats.map((_, step) => ((viewer ?? 0) + step) % length).filter((seat) => seat !== viewer);
  return html`
    <ul class="seats of-${seats.length} ${classes({ crowded: seats.length > 4 })}" aria-label=${t.table.players} tabindex="0">
      ${seats.map(
        (seat) => html`<${SeatPanel} key=${seat} view=${view} seat=${seat} hand=${hands?.[seat]} targets=${targets} />`,
      )}
    </ul>`;
}

/** @param {{view: View, ready?: boolean, drawFrom?: (source: "stock" | "discard") => object}} props `drawFrom` gives a pile's handlers. */
export function Piles({ view: { stock, discards, rules, window }, ready, drawFrom }) {
  /** @param {Card | undefined} card @param {string} layer */
  const face = (card, layer) =>
    card &&
    html`<span class=${layer} aria-hidden=${layer === "under"}><${CardFace} card=${card} wild=${isWild(card, rules)} /></span>`;
  return html`
    <div class="piles">
      <button type="button" class="stock" disabled=${!ready} ...${drawFrom?.("stock")}>
        <span class="spot">${stock > 0 && html`<${CardBack} />`}<b>${stock}</b></span>
        <span class="caption">${t.table.stock}</span>
      </button>
      <button type="button" class=${classes({ pile: true, offered: window })} disabled=${!ready}
        ...${drawFrom?.("discard")}>
        <span class="spot">${face(discards.at(-2), "under")}${face(discards.at(-1), "top")}</span>
        <span class="caption">${t.table.pile}</span>
      </button>
    </div>`;
}
