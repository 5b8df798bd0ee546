// The use of a code or a recovery key in this browser.

import { ClientError } from "../sdk/index.js";
import { newClient } from "./connection.js";

/** One attempt to sign in. If the browser has another player, it waits for `accept`. */
export class SignIn {
  /** Set while the person is asked: the name of the code's player, if it can be known. @type {{owner?: string} | undefined} */
  question;
  /** @type {ClientError | undefined} */
  failure;
  #isCancelled = false;
  /** @type {import("../sdk/index.js").Client | undefined} */
  #client;

  /**
   * @param {import("./connection.js").Connection} connection
   * @param {string} code As it was typed or pasted.
   * @param {{changed: () => void, done: () => void}} owner `done` is told when the browser is the code's player.
   */
  constructor(connection, code, owner) {
    this.connection = connection;
    this.code = code;
    this.owner = owner;
    this.#attempt(() => this.#inspect());
  }

  accept() {
    if (this.question) this.#attempt(() => this.#use());
  }

  cancel() {
    this.#isCancelled = true;
    this.#client?.close();
  }

  /** @returns {Promise<void>} */
  async #inspect() {
    await this.connection.recalled;
    const { client } = this.connection;
    if (!client) return this.#use();
    try {
      const { player, name } = await client.inspectCode(this.code);
      if (player !== client.player) this.question = { owner: name };
      else if (!this.#isCancelled) this.owner.done();
    } catch (error) {
      if (!client.failure) throw error;
      await this.connection.recalled;
      if (this.connection.client !== client) return this.#inspect();
      this.question = {};
    }
  }

  async #use() {
    if (this.#isCancelled) return;
    this.question = undefined;
    this.owner.changed();
    const client = newClient({ code: this.code });
    this.#client = client;
    await client.request("ping", {}, { repeatable: true });
    client.close();
    this.connection.switchTo({ player: client.player, name: client.name, token: client.token });
    this.owner.done();
  }

  /** @param {() => Promise<void>} action */
  async #attempt(action) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.failure = error;
    }
    this.owner.changed();
  }
}
