// The use of a code or a recovery key in this browser.

import { batch, effect, signal } from "@preact/signals";
import type { Client } from "continental-client";
import { ClientError } from "continental-client";
import { reactive } from "../shared/reactive";
import { router, tableAfterCode } from "../shared/router";
import { account, newClient } from "./account";

/** One attempt to sign in. If the browser has another player, it waits for `accept`. */
export class SignIn {
  /** Set while the person is asked: the name of the code's player, if it can be known. */
  @reactive accessor question: { owner?: string } | undefined;
  @reactive accessor failure: ClientError | undefined;
  #isCancelled = false;
  #client: Client | undefined;

  /**
   * @param code As it was typed or pasted.
   * @param table Is opened afterwards, unless it is "".
   */
  constructor(
    readonly code: string,
    private readonly table: string,
  ) {
    this.#attempt(() => this.#inspect());
  }

  accept() {
    if (this.question) this.#attempt(() => this.#use());
  }

  cancel() {
    this.#isCancelled = true;
    this.#client?.close();
  }

  #finish() {
    batch(() => {
      currentSignIn.value = account.typedName = undefined;
      if (this.table) router.go({ page: "table", id: this.table });
    });
  }

  async #inspect(): Promise<void> {
    await account.recalled;
    const { client } = account;
    if (!client) return this.#use();
    try {
      const { player, name } = await client.inspectCode(this.code);
      if (player !== client.player) this.question = { owner: name };
      else if (!this.#isCancelled) this.#finish();
    } catch (error) {
      if (!client.failure) throw error;
      await account.recalled;
      if (account.client !== client) return this.#inspect();
      this.question = {};
    }
  }

  async #use() {
    if (this.#isCancelled) return;
    this.question = undefined;
    const client = newClient({ code: this.code });
    this.#client = client;
    await client.request("ping", {}, { repeatable: true });
    client.close();
    account.switchTo({ player: client.player, name: client.name, token: client.token });
    this.#finish();
  }

  async #attempt(action: () => Promise<void>) {
    try {
      await action();
    } catch (error) {
      if (!(error instanceof ClientError)) throw error;
      this.failure = error;
    }
  }
}

/** The code that is being used, whose screen covers any other. */
export const currentSignIn = signal<SignIn>();

export function cancelSignIn() {
  currentSignIn.peek()?.cancel();
  currentSignIn.value = undefined;
}

/** @param code A code or a recovery key, or a link with one. */
export function signInWith(code: string, table = tableAfterCode(code)) {
  cancelSignIn();
  currentSignIn.value = new SignIn(code, table);
}

/** An address with a code starts a sign-in, and any other ends it. */
export function startSignIns() {
  router.onCode = signInWith;
  effect(() => void (router.route && cancelSignIn()));
}
