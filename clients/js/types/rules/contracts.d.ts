import type { Contract, ContractPart, MeldKind, View } from "../../types/protocol.js";
/** @import { Contract, ContractPart, MeldKind, View } from "../../types/protocol.js" */
/** The kind and least size of each meld, trios first and longest first. @param {Contract} contract @returns {ContractPart[]} */
export declare function partsOf({ trios, straights, melds }: Contract): ContractPart[];
/** The contract that has these parts, as the server spells it. @param {readonly ContractPart[]} parts @returns {Contract} */
export declare function contractOf(parts: readonly ContractPart[]): Contract;
/** The kind of each of the contract's melds, trios first. @param {Contract} contract */
export declare const meldsOf: (contract: Contract) => MeldKind[];
/** Whether the deal is laid down all at once. @param {Pick<View, "rules" | "deal">} view */
export declare const allAtOnce: ({ rules, deal }: Pick<View, "rules" | "deal">) => boolean;
/** Whether each meld of a lay-down must have exactly the contract's size. @param {Pick<View, "rules" | "deal">} view */
export declare const exactMelds: (view: Pick<View, "rules" | "deal">) => boolean;
/** How many claims a player may win in the deal. Null means no limit. @param {Pick<View, "rules" | "deal">} view */
export declare const claimLimit: ({ rules, deal }: Pick<View, "rules" | "deal">) => number | null;
/**
 * How many more claims the seat may win in this deal. Null means no limit.
 * @param {Pick<View, "rules" | "deal" | "seats">} view @param {number} seat
 */
export declare function claimsRemaining(view: Pick<View, "rules" | "deal" | "seats">, seat: number): number | null;
