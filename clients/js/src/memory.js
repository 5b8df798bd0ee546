// What anyone who has watched a deal knows of it, beyond the cards that lie face up.

import { takeOut } from "./rules/cards.js";

/** @import { Card, AnyEvent, Memory, View } from "../types/protocol.js" */

/** @param {number} players @returns {Memory} */
export const blankMemory = (players) => ({
  seats: Array.from({ length: players }, () => ({ known: [], thrown: [], passed: [], reshuffled_draws: 0 })),
  stock_order: [],
  reshuffled: [],
});

/**
 * Changes the view's `memory` by an event that the rest of the view has not taken in yet.
 * @param {View} view @param {AnyEvent} event @param {number | undefined} viewer
 */
export function remember(view, event, viewer) {
  if (event.type === "deal_started") view.memory = blankMemory(view.seats.length);
  const { memory, window, discards, rules } = view;
  if (!memory) return;
  /** @param {number} seat @param {Card | undefined} card */
  const took = (seat, card) => card && memory.seats[seat].known.push(card);
  /** @param {number} seat @param {Card} card */
  const showed = (seat, card) => takeOut(memory.seats[seat].known, card);

  switch (event.type) {
    case "passed":
    case "declined":
      if (window) memory.seats[event.seat].passed.push(window.card);
      break;
    case "may_i_granted":
      took(event.seat, event.card);
      break;
    case "drew":
      if (event.source === "discard") took(event.seat, event.card);
      else if (memory.stock_order.length) took(event.seat, memory.stock_order.shift());
      else if (memory.reshuffled.length) {
        memory.seats[event.seat].reshuffled_draws += 1;
        if (event.seat === viewer && event.card) takeOut(memory.reshuffled, event.card);
      }
      break;
    case "stock_turned":
      memory.stock_order = rules.stock === "turned" ? [...discards] : [];
      memory.reshuffled = rules.stock === "turned" ? [] : [...discards];
      for (const seat of memory.seats) seat.reshuffled_draws = 0;
      break;
    case "laid_down":
      for (const card of event.melds.flatMap((meld) => meld.cards)) showed(event.seat, card);
      break;
    case "laid_off":
      showed(event.seat, event.card);
      break;
    case "swapped":
      showed(event.seat, event.card);
      took(event.seat, event.wild);
      break;
    case "discarded":
      showed(event.seat, event.card);
      memory.seats[event.seat].thrown.push(event.card);
      break;
  }
}
