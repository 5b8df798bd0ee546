// The tables that one connection is at.

import { ClientError } from "./errors.js";

/** @import { Connection } from "./connection.js" */
/** @import { Feed } from "./feed.js" */
/** @import { AnyFrame } from "../types/protocol.js" */

/** Gives each table its frames and the connection's news, and keeps one visit's `leave` ahead of the next's `join`. */
export class Visits {
  /** @type {Map<string, Feed>} */
  #feeds = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #departures = new Map();

  /** Ends when the table's last `leave` has been answered. @param {string} table */
  lastDeparture(table) {
    return this.#departures.get(table) ?? Promise.resolve();
  }

  /** @param {string} table @param {Feed} feed */
  begin(table, feed) {
    if (this.#isAt(table)) throw new ClientError(`this client is already at table ${table}: leave it first`);
    this.#feeds.set(table, feed);
  }

  /** @param {string} table @param {Feed} feed @param {() => Promise<unknown>} [depart] Tells the server. */
  async end(table, feed, depart) {
    if (this.#feeds.get(table) === feed) this.#feeds.delete(table);
    if (!depart || this.#isAt(table)) return;
    const departure = this.lastDeparture(table).then(depart);
    const answered = departure.catch(() => {}); // The caller hears of it.
    this.#departures.set(table, answered);
    try {
      await departure;
    } finally {
      if (this.#departures.get(table) === answered) this.#departures.delete(table);
    }
  }

  /** Forgets a table that could not be entered. @param {string} table */
  abandon(table) {
    this.#feeds.delete(table);
  }

  /** @param {AnyFrame} frame */
  receive(frame) {
    const isNews = frame.re === undefined || frame.type === "update" || frame.type === "snapshot";
    if (isNews && "table" in frame && frame.table) this.#feeds.get(frame.table)?.receive(frame);
  }

  /** @param {Connection} connection */
  connectionChanged({ status, failure }) {
    for (const feed of this.#feeds.values()) {
      if (failure) feed.fail(failure);
      else if (status === "lost") feed.resume();
    }
  }

  /** @param {string} table */
  #isAt(table) {
    const feed = this.#feeds.get(table);
    return feed !== undefined && !feed.failure;
  }
}
