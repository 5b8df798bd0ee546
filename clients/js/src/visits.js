// The tables that one connection is at.

import { Feed } from "./feed.js";

/** @import { Connection } from "./connection.js" */
/** @import { AnyFrame } from "../types/protocol.js" */

/** Keeps one feed for each table, gives it its frames, and keeps one visit's `leave` ahead of the next's `join`. */
export class Visits {
  /** @type {Map<string, Feed>} */
  #feeds = new Map();
  /** @type {Map<string, Promise<unknown>>} */
  #departures = new Map();

  /** The table's feed, which is new unless the connection is at the table. @param {Connection} connection @param {string} table */
  begin(connection, table) {
    const feed = this.#live(table) ?? new Feed(connection, table, this.#lastDeparture(table));
    this.#feeds.set(table, feed);
    return feed;
  }

  /** @param {Feed} feed @param {() => Promise<unknown>} [depart] Tells the server. */
  async end(feed, depart) {
    const { table } = feed;
    if (this.#feeds.get(table) === feed) this.#feeds.delete(table);
    if (!depart || this.#live(table)) return;
    // A component that is mounted, unmounted and mounted again at once has told the server nothing yet.
    const departure = this.#lastDeparture(table).then(() => (!feed.hasAsked && this.#live(table)) || depart());
    const answered = departure.catch(() => {}); // The caller hears of it.
    this.#departures.set(table, answered);
    try {
      await departure;
    } finally {
      if (this.#departures.get(table) === answered) this.#departures.delete(table);
    }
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

  /** Ends when the table's last `leave` has been answered. @param {string} table */
  #lastDeparture(table) {
    return this.#departures.get(table) ?? Promise.resolve();
  }

  /** @param {string} table */
  #live(table) {
    const feed = this.#feeds.get(table);
    return feed?.failure ? undefined : feed;
  }
}
