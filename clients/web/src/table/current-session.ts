// Keeps the page at the table that the address names.

import { effect, signal, untracked } from "@preact/signals";
import type { Client } from "continental-client";
import { BadAddress } from "continental-client";
import { account } from "../account/account";
import type { Route } from "../shared/router";
import { namesTable, router } from "../shared/router";
import { Session } from "./session";

/** Undefined while the address names no table, and while there is no player. */
export const currentSession = signal<Session>();

function enter(client: Client, { page, id }: Route) {
  try {
    return new Session(client, id, page === "watch");
  } catch (error) {
    if (!(error instanceof BadAddress)) throw error;
    return undefined;
  }
}

export function followTableRoutes() {
  // A player whom others count on is asked first.
  router.mustAsk = () => Boolean(currentSession.value?.isPlaying);
  effect(() => {
    if (router.leavingFor && !router.mustAsk()) router.proceed();
  });
  effect(() => {
    const [{ route }, { client }] = [router, account];
    return untracked(() => {
      // Someone who types a name and then picks a table from a list means that name.
      if (namesTable(route) && account.typedName !== undefined) account.confirmName();
      const session = client && namesTable(route) ? enter(client, route) : undefined;
      currentSession.value = session;
      return () => session?.close("keep");
    });
  });
}
