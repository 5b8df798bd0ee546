// Keeps the page at the table that the address names.

import { computed, effect, signal, untracked } from "@preact/signals";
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

const isAt = ({ id, onlyWatches, failure }: Session, route: Route) =>
  !failure && id === route.id && route.page === (onlyWatches ? "watch" : "table");

export function followTableRoutes() {
  // A player whom others count on is asked first.
  router.mustAsk = () => Boolean(currentSession.value?.isPlaying);
  effect(() => {
    if (router.leavingFor && !router.mustAsk()) router.proceed();
  });
  // Notes are kept by player, so the table waits until the server has said who that is.
  const player = computed(() => account.id);
  effect(() => {
    const [{ route }, client] = [router, player.value ? account.client : undefined];
    untracked(() => {
      // Someone who types a name and then picks a table from a list means that name.
      if (namesTable(route) && account.typedName !== undefined) account.confirmName();
      const present = currentSession.value;
      if (present && present.client === client && isAt(present, route)) return;
      present?.close("keep");
      currentSession.value = client && namesTable(route) ? enter(client, route) : undefined;
    });
  });
}
