import type { Card, Contract, RuleSet } from "../../types/protocol.js";
export type Start = {
    /**
     * With the wilds that stand for themselves, as those can fill no other gap.
     */
    gaps: number;
    /**
     * The gaps that no wild may fill.
     */
    beyondCap: number;
    /**
     * The cards and the rank groups that it uses up, with repeats.
     */
    takes: string[];
};
/**
 * The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract.
 * @param {readonly Card[]} hand @param {Contract} contract @param {RuleSet} rules
 */
export declare function distance(hand: readonly Card[], contract: Contract, rules: RuleSet): number;
