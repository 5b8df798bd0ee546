import { Opaque } from "../values.js";
import type { Card, SeatView, View } from "../../types/protocol.js";
export type AlwaysInDeal = "hand" | "deal" | "contract" | "memory" | "restocks" | "turns_without_stock" | "went_down_this_turn";
export type DealView = Omit<View, "seats"> & Required<Pick<View, AlwaysInDeal>> & {
    seats: SeatView[];
};
export type BotView = DealView & BotHelpers;
/** @import { Card, SeatView, View } from "../../types/protocol.js" */
/** @typedef {"hand" | "deal" | "contract" | "memory" | "restocks" | "turns_without_stock" | "went_down_this_turn"} AlwaysInDeal */
/** A view during a deal. @typedef {Omit<View, "seats"> & Required<Pick<View, AlwaysInDeal>> & {seats: SeatView[]}} DealView */
/** A copy of a seat's view, with all of the protocol's fields, and helpers that follow the table's rules. @typedef {DealView & BotHelpers} BotView */
/** The view is copied, so the result stays as it is while play goes on. @param {View} view @param {number} seat @returns {BotView} */
export declare function botView(view: View, seat: number): BotView;
/** What a `BotView` has beyond the protocol's fields. */
export declare class BotHelpers extends Opaque {
    #private;
    seat: number;
    /** @param {DealView} view @param {number} seat */
    constructor(view: DealView, seat: number);
    /** Whether this seat has laid down the contract. */
    get down(): boolean;
    /** How many more claims this seat may win in this deal. Null means no limit. */
    get claims_remaining(): number | null;
    /** The card that a `draw` or `may_i` prompt is about. */
    get offered(): Card;
    /** The other seats, starting with the one on the left. */
    get opponents(): SeatView[];
    /** @param {Card} card */
    isWild(card: Card): boolean;
    /** What the cards cost if they are left in hand. @param {Card[]} cards */
    points(...cards: Card[]): number;
    /** @param {Card} card */
    handWith(card: Card): Card[];
    /** @param {Card} card */
    handWithout(card: Card): Card[];
    /** The fewest cards that this seat's hand, or another, lacks for the contract. @param {readonly Card[]} [hand] */
    distance(hand?: readonly Card[]): number;
    /** Each legal straight that uses all of the cards. @param {readonly Card[]} cards */
    placings(cards: readonly Card[]): import("../rules/melds.js").MeldShape[];
    /** Each place on the table that takes the card. @param {Card} card */
    fits(card: Card): {
        meld: number;
        end?: import("../../types/protocol.js").End;
    }[];
    /** The cards that a seat took in plain sight and has not shown again, by count. @param {number} seat */
    known(seat: number): Map<Card, number>;
    /** What a seat has discarded in this deal, oldest first. @param {number} seat */
    thrown(seat: number): Card[];
    /** What a seat was offered in this deal and declined or passed, oldest first. @param {number} seat */
    passed(seat: number): Card[];
    /** The cards of a turned stock, with the next one first. Empty if the order is unknown. */
    get stock_order(): Card[];
    /** The cards in the stock and in other hands, by count, whether or not their place is known. */
    faceDown(): Map<Card, number>;
    /** The cards whose place this seat does not know, by count: those face down, less rivals' `known` and `stock_order`. */
    unseen(): Map<Card, number>;
}
