// The league, as this page reaches it.

import { signal } from "@preact/signals";
import type { Client } from "continental-client";
import { LeaguePages, Membership } from "continental-client";
import { account } from "../account/account";
import { credentials, SERVER } from "../shared/http";

export const pages = new LeaguePages(SERVER, () => credentials.token());

const memberships = new WeakMap<Client, Membership>();
/** A membership changes in place, so its readers follow this count instead. */
const revision = signal(0);
const countRevision = () => {
  revision.value = revision.peek() + 1;
};

/** The present player's handle, matches and seek, which all screens share. A newcomer has none. */
export function currentMembership() {
  const { client } = account;
  revision.value;
  if (client && !memberships.has(client)) memberships.set(client, new Membership(client, countRevision));
  return client && memberships.get(client);
}
