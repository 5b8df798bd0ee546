// What the league's screens share: their frame, and the way they show handles, ratings and failures.

import type { LadderRow, Level, ProfilePage } from "continental-client";
import { refusedWith } from "continental-client";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { Icon, IconButton } from "../shared/icons";
import { PreferencesDialog } from "../shared/preferences";
import type { Query } from "../shared/query";
import { useQuery } from "../shared/query";
import { hashOf, START_LINK } from "../shared/router";
import { explain, language, t } from "../text";

const TABS = { rated: "#rated", ladder: "#ladder", live: "#live", tournaments: "#tournaments" } as const;

export function LeagueScreen({
  tab,
  title,
  children,
}: {
  tab: keyof typeof TABS;
  title: string;
  children: ComponentChildren;
}) {
  const [choosing, setChoosing] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="bar league-bar">
        <a class="icon-button" href={START_LINK} aria-label={t.toStart} title={t.toStart}>
          <Icon name="back" />
        </a>
        <a class="brand name" href={START_LINK}>
          Continental
        </a>
        <IconButton icon="settings" label={t.preferences.title} onClick={() => setChoosing(true)} />
      </header>
      <main class="lobby league">
        <Tabs label={t.league.title} current={TABS[tab]} links={leagueLinks()} />
        <h1 ref={heading} tabIndex={-1} dir="auto">
          {title}
        </h1>
        {children}
      </main>
      {choosing && <PreferencesDialog onClose={() => setChoosing(false)} />}
    </>
  );
}

/** Each screen's address, with its name. */
export const leagueLinks = () =>
  (Object.keys(TABS) as (keyof typeof TABS)[]).map((tab) => [TABS[tab], t.league.tabs[tab]]);

export const Tabs = ({ label, current, links }: { label: string; current?: string; links: string[][] }) => (
  <nav class="league-tabs" aria-label={label}>
    {links.map(([href, text]) => (
      <a href={href} aria-current={href === current ? "page" : undefined}>
        {text}
      </a>
    ))}
  </nav>
);

export const profileLink = (handle: string) => hashOf({ page: "player", id: handle });

/** Bots are too quick to watch as they play, and a seat among the watchers takes a name. */
export const watchLink = (table: string, botsOnly: boolean) =>
  hashOf({ page: botsOnly || !account.client ? "follow" : "watch", id: table });

export const Handle = ({ handle }: { handle: string }) => (
  <a class="handle" href={profileLink(handle)}>
    {handle}
  </a>
);

/** The true rating is most likely within two deviations. */
export const margin = ({ deviation }: Pick<LadderRow, "deviation">) => `±${2 * deviation}`;

export const ratingText = ({ rating, provisional }: Pick<LadderRow, "rating" | "provisional">) =>
  `${rating}${provisional ? "?" : ""}`;

/** A provisional rating has earned no rank yet. */
export const rankText = ({ rank, provisional }: Pick<ProfilePage, "rank" | "provisional">) =>
  provisional ? t.league.provisional : rank && t.league.rank(rank);

export const signed = (change: number) => (change < 0 ? `−${-change}` : `+${change}`);

export const dateOf = (at: number) => new Date(at).toLocaleDateString(language(), { dateStyle: "medium" });

export const houseBot = (level: Level) => `${t.league.houseBot} (${t.league.levels[level] ?? level})`;

export const dotted = (...parts: unknown[]) => parts.filter(Boolean).join(" · ");

/** What stands in for an answer that has not come, or says that it is stale. */
export function Pending({ of: { answer, failure }, missing }: { of: Query<unknown>; missing?: string }) {
  const text = missing && refusedWith(failure, "not_found") ? missing : failure && explain(failure);
  return (
    <>
      <p class="problem" role="alert">
        {text}
      </p>
      {!answer && !failure && <p class="quiet">{t.connecting}</p>}
    </>
  );
}

/** One page of a long list, with the buttons that turn to the others. */
export function usePages<T extends { next: string | null }>(ask: (cursor?: string) => Promise<T>, everyMs: number) {
  const [cursors, setCursors] = useState<string[]>([]);
  const polled = useQuery(() => ask(cursors.at(-1)), [cursors], everyMs);
  const next = polled.answer?.next;
  const button = (label: string, turned: string[]) => {
    const turn = ({ currentTarget }: { currentTarget: HTMLElement }) => {
      currentTarget.closest(".panel")?.scrollIntoView();
      setCursors(turned);
    };
    return (
      <button type="button" class="button" onClick={turn}>
        {label}
      </button>
    );
  };
  const pager = (next || cursors.length > 0) && (
    <div class="league-buttons">
      {cursors.length > 0 && button(t.league.previous, cursors.slice(0, -1))}
      {next && button(t.league.next, [...new Set([...cursors, next])])}
    </div>
  );
  return { ...polled, pager, isFirst: !cursors.length };
}
