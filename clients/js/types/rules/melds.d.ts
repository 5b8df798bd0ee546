import type { Card, End, Meld, Reason, RuleSet } from "../../types/protocol.js";
export type MeldShape = Omit<Meld, "id" | "seat">;
/** @import { Card, End, Meld, Reason, RuleSet } from "../../types/protocol.js" */
/** A meld that need not be on the table. @typedef {Omit<Meld, "id" | "seat">} MeldShape */
export declare const MAX_STRAIGHT: number;
/** The natural card of a place in a straight; -1 is the place below it. @param {MeldShape} straight @param {number} place */
export declare const cardAt: ({ rank, suit }: MeldShape, place: number) => Card;
/** The places, from 0, whose cards stand for another. @param {MeldShape} meld */
export declare const wildPlaces: (meld: MeldShape) => number[];
/** @param {MeldShape} meld */
export declare const turnsCorner: ({ kind, rank, cards }: MeldShape) => boolean;
/**
 * The meld with one more card, legal or not.
 * @template {MeldShape} M @param {M} meld @param {Card} card @param {End} [end] @returns {M}
 */
export declare const extended: <M extends MeldShape>(meld: M, card: Card, end?: End) => M;
/** Why the rules forbid the meld, its least size aside. @param {MeldShape} meld @param {RuleSet} rules @returns {Reason | undefined} */
export declare function faultOf(meld: MeldShape, rules: RuleSet): Reason | undefined;
/**
 * Each place on these melds that takes the card. Only a straight has an `end`.
 * @param {Card} card @param {readonly Meld[]} melds @param {RuleSet} rules
 * @returns {{meld: number, end?: End}[]}
 */
export declare function fits(card: Card, melds: readonly Meld[], rules: RuleSet): {
    meld: number;
    end?: End;
}[];
/** The place of the wild that the card may replace, where the house allows that. @param {Card} card @param {MeldShape} meld @param {RuleSet} rules */
export declare function swapPlace(card: Card, meld: MeldShape, { swap_wilds }: RuleSet): number | undefined;
