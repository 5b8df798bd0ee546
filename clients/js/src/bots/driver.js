// What a bot is, and how it is called.

import { BotFailure } from "../errors.js";
import { botView } from "./view.js";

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
export class Driver {
  /** @type {Bot} */
  #bot;

  /** @param {AnyBot} bot */
  constructor(bot) {
    try {
      this.#bot = instanceOf(bot);
    } catch (error) {
      throw crash(error);
    }
    if (typeof this.#bot?.choose !== "function") {
      throw new BotFailure("a bot is a function of a view and a prompt, or has such a method `choose`");
    }
  }

  /** @param {AnyEvent[]} events */
  see(events) {
    try {
      for (const event of events) this.#bot.see?.(structuredClone(event));
    } catch (error) {
      throw crash(error);
    }
  }

  /** @param {View} view @param {number} seat @param {Prompt} prompt @returns {Promise<Answer>} */
  async choose(view, seat, prompt) {
    let move;
    try {
      move = await this.#bot.choose(botView(view, seat), /** @type {BotPrompt} */ (structuredClone(prompt)));
    } catch (error) {
      throw crash(error);
    }
    if (typeof move?.type !== "string") {
      throw new BotFailure(`the bot returned no move for a \`${prompt.kind}\` prompt: return one, as in prompt.moves`);
    }
    if ((move.prompt ?? prompt.id) !== prompt.id) {
      throw new BotFailure(`the bot answered prompt ${prompt.id} with a move for prompt ${move.prompt}`);
    }
    return { ...move, prompt: prompt.id };
  }
}

/** @param {any} bot @returns {Bot} */
function instanceOf(bot) {
  if (typeof bot !== "function") return bot;
  return bot.prototype?.choose || /^class\b/.test(`${bot}`) ? new bot() : { choose: bot };
}

/** @param {unknown} cause */
const crash = (cause) => new BotFailure(`the bot crashed: ${cause}`, { cause });
