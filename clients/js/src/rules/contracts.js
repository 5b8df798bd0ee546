// What a deal asks for: its melds, and the rules that it has to itself.

import { MELD_SIZE } from "./cards.js";

/** @import { Contract, ContractPart, MeldKind, View } from "../../types/protocol.js" */

/** The kind and least size of each meld, trios first and longest first. @param {Contract} contract @returns {ContractPart[]} */
export function partsOf({ trios, straights, melds }) {
  /** @param {MeldKind} kind @param {number} length */
  const usual = (kind, length) => Array.from({ length }, () => ({ kind, size: MELD_SIZE[kind] }));
  return melds ?? [...usual("trio", trios), ...usual("straight", straights)];
}

/** The contract that has these parts, as the server spells it. @param {readonly ContractPart[]} parts @returns {Contract} */
export function contractOf(parts) {
  const melds = parts.toSorted((a, b) => b.kind.localeCompare(a.kind) || b.size - a.size);
  const trios = melds.filter(({ kind }) => kind === "trio").length;
  const counts = { trios, straights: melds.length - trios };
  return melds.every(({ kind, size }) => size === MELD_SIZE[kind]) ? counts : { ...counts, melds };
}

/** The kind of each of the contract's melds, trios first. @param {Contract} contract */
export const meldsOf = (contract) => partsOf(contract).map(({ kind }) => kind);

/** Whether the deal is laid down all at once. @param {Pick<View, "rules" | "deal">} view */
export const allAtOnce = ({ rules, deal = 1 }) =>
  Boolean(rules.contracts[deal - 1].all_at_once) || (rules.last_deal_all_at_once && deal === rules.contracts.length);

/** Whether each meld of a lay-down must have exactly the contract's size. @param {Pick<View, "rules" | "deal">} view */
export const exactMelds = (view) => view.rules.extra_cards === false && !allAtOnce(view);

/** How many claims a player may win in the deal. Null means no limit. @param {Pick<View, "rules" | "deal">} view */
export const claimLimit = ({ rules, deal = 1 }) => rules.contracts[deal - 1].claims_per_deal ?? rules.claims_per_deal;

/**
 * How many more claims the seat may win in this deal. Null means no limit.
 * @param {Pick<View, "rules" | "deal" | "seats">} view @param {number} seat
 */
export function claimsRemaining(view, seat) {
  const { claims_won = 0, claims_left = Infinity } = view.seats[seat] ?? {};
  const remaining = Math.min((claimLimit(view) ?? Infinity) - claims_won, claims_left);
  return remaining === Infinity ? null : remaining;
}
