import type { Card, Contract, Reason, RuleSet } from "../../types/protocol.js";
import type { MeldShape } from "./melds.js";
/**
 * The trio, the straight, or both in that order, that the cards make as listed. With neither, `reason` is the one
 * that the server would give. Three cards make a straight only for a `contract` that asks for one so short.
 * @param {readonly Card[]} cards @param {RuleSet} rules @param {Contract} [contract]
 * @returns {{melds: MeldShape[], reason?: Reason}}
 */
export declare function readMeld(cards: readonly Card[], rules: RuleSet, contract?: Contract): {
    melds: MeldShape[];
    reason?: Reason;
};
/**
 * Each legal straight that uses all of the cards, lowest first. Send its `cards` in a lay-down, and the server lays
 * exactly that straight. With over six wilds, a rare one may be missing.
 * @param {readonly Card[]} cards @param {RuleSet} rules @param {Contract} [contract] As for `readMeld`.
 * @returns {MeldShape[]}
 */
export declare function placings(cards: readonly Card[], rules: RuleSet, contract?: Contract): MeldShape[];
/**
 * Each way to lay the cards in sequence with wilds in the gaps, however few the cards or many the wilds. It suits a
 * straight that is still being built.
 * @param {readonly Card[]} cards @param {RuleSet} rules
 * @returns {MeldShape[]}
 */
export declare function arrangements(cards: readonly Card[], rules: RuleSet): MeldShape[];
