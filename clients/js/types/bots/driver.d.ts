import type { Answer } from "../table.js";
import type { BotView } from "./view.js";
import type { AnyEvent, Move, Prompt, View } from "../../types/protocol.js";
export type BotPrompt = Omit<Prompt, "moves"> & {
    moves: [Move, ...Move[]];
};
export type Policy = (view: BotView, prompt: BotPrompt) => Answer | Promise<Answer>;
export type Bot = {
    choose: Policy;
    /**
     * Is called with each event before the `choose` that follows it.
     */
    see?: (event: AnyEvent) => void;
};
export type AnyBot = Policy | Bot | (new () => Bot);
/** @import { Answer } from "../table.js" */
/** @import { BotView } from "./view.js" */
/** @import { AnyEvent, Move, Prompt, View } from "../../types/protocol.js" */
/** A prompt that has moves. @typedef {Omit<Prompt, "moves"> & {moves: [Move, ...Move[]]}} BotPrompt */
/** Answers a prompt. Both arguments are its own, to keep or to change. @typedef {(view: BotView, prompt: BotPrompt) => Answer | Promise<Answer>} Policy */
/**
 * A bot with a memory.
 * @typedef {object} Bot
 * @property {Policy} choose
 * @property {(event: AnyEvent) => void} [see] Is called with each event before the `choose` that follows it.
 */
/** A function, an object, or a class of which each game gets a new instance. @typedef {Policy | Bot | (new () => Bot)} AnyBot */
/** Calls one bot through one game, and turns its mistakes into a `BotFailure`. */
export declare class Driver {
    #private;
    /** @param {AnyBot} bot */
    constructor(bot: AnyBot);
    /** @param {AnyEvent[]} events */
    see(events: AnyEvent[]): void;
    /** @param {View} view @param {number} seat @param {Prompt} prompt @returns {Promise<Answer>} */
    choose(view: View, seat: number, prompt: Prompt): Promise<Answer>;
}
