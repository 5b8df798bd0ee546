// The commands about a table that need nothing but a line to it.

import { REPEATABLE } from "./connection.js";
import { Opaque } from "./values.js";

/** @import { Connection, Fields, RequestOptions } from "./connection.js" */
/** @import { Feed } from "./feed.js" */
/** @import { Commands, Emote, Replies } from "../types/protocol.js" */

/** A line that had to wait for the rate limit would come out of place. @type {RequestOptions} */
const AT_ONCE = { patienceMs: 0 };

/** The part of `Table` that hosts, pauses and chats. */
export class TableCommands extends Opaque {
  #connection;
  #feed;

  /** @param {Connection} connection @param {Feed} feed */
  constructor(connection, feed) {
    super();
    this.id = feed.table;
    this.#connection = connection;
    this.#feed = feed;
  }

  /** Why the table is followed no more. @returns {Error | undefined} */
  get failure() {
    return this.#feed.failure;
  }

  /**
   * Sends any command about this table, once it is being followed, and gives the reply.
   * @template {keyof Commands} T
   * @param {T} type @param {Omit<Fields<T>, "table">} fields @param {RequestOptions} [options]
   * @returns {Promise<Replies[T]>}
   */
  request(type, fields, options) {
    /** @type {object} */
    const addressed = { table: this.id, ...fields };
    const fieldsNow = () => {
      if (this.failure) throw this.failure;
      return this.#feed.following ? /** @type {Fields<T>} */ (addressed) : undefined;
    };
    return this.#connection.request(type, fieldsNow, options);
  }

  /** As host, starts the game. It does nothing if the game has started. */
  async start() {
    await this.request("start", {}, REPEATABLE).catch((error) => {
      if (error.cause !== "game_started") throw error;
    });
  }

  /** As host, removes whoever has the seat. It is not sent twice, since the seat may be another's by then. @param {number} seat */
  async remove(seat) {
    await this.request("remove", { seat });
  }

  /** As host, changes the settings before the game. @param {Omit<Fields<"change_table">, "table">} changes */
  async change(changes) {
    await this.request("change_table", changes, REPEATABLE);
  }

  /** As host, offers a seat that a house bot plays to the next newcomer, or takes the offer back. @param {number} seat */
  async offerSeat(seat, on = true) {
    await this.request("offer_seat", { seat, on }, REPEATABLE);
  }

  /** As host, lets a seat's player ask for hints, which everybody sees. @param {number} seat */
  async allowHints(seat, on = true) {
    await this.request("allow_hints", { seat, on }, REPEATABLE);
  }

  /** Succeeds the host of a waiting table, who has been gone for a while. */
  async takeHost() {
    await this.request("take_host", {}, REPEATABLE);
  }

  /** Has a house bot play for a player who is not connected. @param {number} seat */
  async handToBot(seat) {
    await this.request("hand_to_bot", { seat }, REPEATABLE);
  }

  /** Passes every discard for the rest of this deal, or with false has the seat asked again. */
  async autoPass(on = true) {
    await this.request("auto_pass", { on, deal: this.#feed.mirror?.view.deal }, REPEATABLE);
  }

  /** Passes by itself on each discard that does not help your hand. Others may notice which those are. */
  async askUsefulOnly(on = true) {
    await this.request("ask_useful_only", { on }, REPEATABLE);
  }

  /** Between deals, says that the next one may start. It does nothing if that has started. */
  async ready() {
    await this.request("ready", { deal: this.#feed.mirror?.view.deal }, REPEATABLE).catch((error) => {
      if (error.code !== "too_late") throw error;
    });
  }

  async pause() {
    await this.request("pause", {}, REPEATABLE);
  }

  async resume() {
    await this.request("resume", {}, REPEATABLE);
  }

  /** Sends a line of chat. @param {string} text */
  async say(text) {
    await this.request("say", { text }, AT_ONCE);
  }

  /** Sends a quick reaction. @param {Emote} emote */
  async react(emote) {
    await this.request("react", { emote }, AT_ONCE);
  }
}
