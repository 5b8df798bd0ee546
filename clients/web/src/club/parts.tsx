// What a club's screens share.

import type { Commands, Fields, Season } from "continental-client";
import { REPEATABLE } from "continental-client";
import type { ComponentChildren } from "preact";
import { account } from "../account/account";
import { useQuery } from "../shared/query";
import { language, t } from "../text";
import { club } from "./club";

export const timeOf = (at: number) =>
  new Date(at).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

export const seasonName = ({ name }: Season) => name || t.club.standings.firstSeason;

/** Sends an admin's command, and has every screen ask for what it shows again. */
export async function change<T extends keyof Commands>(type: T, fields: Fields<T>) {
  const client = await account.online();
  return client.request(type, fields, { repeatable: type !== "invite" }).finally(() => club.changed());
}

const OVERVIEW_MS = 10_000;

export const useOverview = () =>
  useQuery(() => account.client?.request("show_admin", {}, REPEATABLE), [account.client, club.changes], OVERVIEW_MS);

export const Panel = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section class="panel club" aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

export const TextField = ({
  label,
  value,
  maxLength,
  onChange,
}: {
  label: string;
  value: string;
  maxLength?: number;
  onChange: (text: string) => void;
}) => (
  <label class="field">
    <span>{label}</span>
    <input
      value={value}
      required
      maxLength={maxLength}
      autocomplete="off"
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);
