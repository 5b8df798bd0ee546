import type { Card, RuleSet } from "../../types/protocol.js";
/** @import { Card, RuleSet } from "../../types/protocol.js" */
export declare const RANKS: string[];
export declare const SUITS: string[];
export declare const JOKER = "JK";
/** The fewest cards in a meld of each kind, unless a contract says otherwise. */
export declare const MELD_SIZE: {
    trio: number;
    straight: number;
};
/** The cards of each kind in a rule set's `wilds`. @type {Record<string, string[] | undefined>} */
export declare const WILD_CARDS: Record<string, string[] | undefined>;
/** @param {string} rank @param {string} suit */
export declare const cardOf: (rank: string, suit: string) => Card;
/** A joker has no rank, though its name begins like a jack's. @param {Card} card @param {string} rank */
export declare const hasRank: (card: Card, rank: string) => boolean;
/** The rank so many places above another, round the corner. @param {string} rank @param {number} places */
export declare const rankAbove: (rank: string, places: number) => string;
/** @param {Card} card @param {RuleSet} rules */
export declare const isWild: (card: Card, rules: RuleSet) => boolean;
/** How many wilds a meld of `size` cards may hold. @param {number} size @param {RuleSet} rules */
export declare function mostWilds(size: number, rules: RuleSet): number;
/** What the cards cost if they are left in hand. @param {readonly Card[]} cards @param {RuleSet} rules */
export declare function handPoints(cards: readonly Card[], { points }: RuleSet): number;
/**
 * An unshuffled deck: pack after pack, each from AC to KS and then its jokers.
 * @param {Pick<RuleSet, "packs" | "jokers_per_pack">} rules
 * @returns {Card[]}
 */
export declare function newDeck({ packs, jokers_per_pack }: Pick<RuleSet, "packs" | "jokers_per_pack">): Card[];
/** Takes one copy of a card out of a list, and says whether there was one. @param {Card[]} cards @param {Card} card */
export declare function takeOut(cards: Card[], card: Card): boolean;
/** How often each item occurs. @template T @param {Iterable<T>} items @returns {Map<T, number>} */
export declare function countOf<T>(items: Iterable<T>): Map<T, number>;
