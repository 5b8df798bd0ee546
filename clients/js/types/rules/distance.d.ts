import type { Card, Contract, RuleSet } from "../../types/protocol.js";
export type Shape = {
    size: number;
    /**
     * How many naturals.
     */
    needs: number;
    /**
     * Those in the hand that are natural in it, with the ones that are not wild first.
     */
    cards: Card[];
    /**
     * How many of one card it can take.
     */
    copies: number;
    /**
     * A wild that stands for itself counts as one, since it can fill no other.
     */
    gaps: number;
    shortfall: number;
};
/**
 * Where a part could lie. `gaps` and `shortfall` are what it would have with the hand to itself.
 * @typedef {object} Shape
 * @property {number} size
 * @property {number} needs How many naturals.
 * @property {Card[]} cards Those in the hand that are natural in it, with the ones that are not wild first.
 * @property {number} copies How many of one card it can take.
 * @property {number} gaps A wild that stands for itself counts as one, since it can fill no other.
 * @property {number} shortfall
 */
/**
 * The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract.
 * @param {readonly Card[]} hand @param {Contract} contract @param {RuleSet} rules
 */
export declare function distance(hand: readonly Card[], contract: Contract, rules: RuleSet): number;
