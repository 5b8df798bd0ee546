// What the league's screens share: their frame, and the way they show handles, ratings and failures.

import { hashOf } from "../../route.js";
import { ClientError, refusedWith } from "../../sdk/index.js";
import { explain, t } from "../../text/index.js";
import { Dialog, html, Icon, IconButton, useEffect, useRef, useState } from "../base.js";
import { usePolled } from "../polled.js";
import { Preferences } from "../preferences.js";

/** @import { Children } from "../base.js" */
/** @import { Rating } from "../../sdk/index.js" */

const TABS = /** @type {const} */ ({ rated: "#rated", ladder: "#ladder", live: "#live", tournaments: "#tournaments" });

/** @param {{tab: keyof typeof TABS, title: string, children: Children}} props */
export function LeagueScreen({ tab, title, children }) {
  const [choosing, setChoosing] = useState(false);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, []);
  return html`
    <header class="bar league-bar">
      <a class="icon-button" href="#" aria-label=${t.toStart} title=${t.toStart}><${Icon} name="back" /></a>
      <a class="brand name" href="#">Continental</a>
      <${IconButton} icon="settings" label=${t.preferences.title} onClick=${() => setChoosing(true)} />
    </header>
    <main class="lobby league">
      <${Tabs} label=${t.league.title} current=${TABS[tab]} links=${leagueLinks()} />
      <h1 ref=${heading} tabindex="-1" dir="auto">${title}</h1>
      ${children}
    </main>
    ${choosing && html`<${Dialog} title=${t.preferences.title} onClose=${() => setChoosing(false)}><${Preferences} /><//>`}`;
}

/** Each screen's address, with its name. */
export const leagueLinks = () =>
  /** @type {(keyof typeof TABS)[]} */ (Object.keys(TABS)).map((tab) => [TABS[tab], t.league.tabs[tab]]);

/** @param {{label: string, current?: string, links: string[][]}} props */
export const Tabs = ({ label, current, links }) => html`
  <nav class="league-tabs" aria-label=${label}>
    ${links.map(([href, text]) => html`<a href=${href} aria-current=${href === current ? "page" : undefined}>${text}</a>`)}
  </nav>`;

/** @param {string} handle */
export const profileLink = (handle) => hashOf({ page: "player", id: handle });

/** @param {{handle: string}} props */
export const Handle = ({ handle }) => html`<a class="handle" href=${profileLink(handle)}>${handle}</a>`;

/** The true rating is most likely within two deviations. @param {Rating} rating */
export const margin = ({ deviation }) => `±${2 * deviation}`;

/** @param {Rating} rating */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {number} at */
export const dateOf = (at) => new Date(at).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });

/** @param {Level} level */
export const houseBot = (level) => `${t.league.houseBot} (${t.league.levels[level] ?? level})`;

/** @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Words for the codes that mean something of their own in one place. @typedef {Record<string, string>} Meanings */

/** @param {unknown} error @param {Meanings} meanings */
export const explainAs = (error, meanings) =>
  (error instanceof ClientError && "code" in error && meanings[String(error.code)]) || explain(error);

/** Like `useTask`, but it shows that it is busy, and each action has its own words for a refusal. */
export function useRequest() {
  const [state, setState] = useState(/** @type {{busy?: boolean, explained?: () => string}} */ ({}));
  const isRunning = useRef(false);
  /** @param {() => Promise<unknown>} action @param {() => Meanings} [meanings] Is asked in the language of the moment. */
  const run = async (action, meanings = () => ({})) => {
    if (isRunning.current) return;
    isRunning.current = true;
    setState({ busy: true });
    const explained = await action().then(
      () => undefined,
      (error) => () => explainAs(error, meanings()),
    );
    isRunning.current = false;
    setState({ explained });
  };
  return { run, busy: Boolean(state.busy), problem: state.explained?.() };
}

/** What stands in for an answer that has not come, or says that it is stale. @param {{of: {answer?: unknown, failure?: unknown}, missing?: string}} props */
export function Pending({ of: { answer, failure }, missing }) {
  const text = missing && refusedWith(failure, "not_found") ? missing : failure && explain(failure);
  return html`
    <p class="problem" role="alert">${text}</p>
    ${!answer && !failure && html`<p class="quiet">${t.connecting}</p>`}`;
}

/**
 * One page of a long list, with the buttons that turn to the others.
 * @template {{next: string | null}} T
 * @param {(cursor?: string) => Promise<T>} ask @param {number} everyMs
 */
export function usePages(ask, everyMs) {
  const [cursors, setCursors] = useState(/** @type {string[]} */ ([]));
  const polled = usePolled(() => ask(cursors.at(-1)), everyMs, [cursors]);
  const next = polled.answer?.next;
  /** @param {string} label @param {string[]} turned */
  const button = (label, turned) => {
    /** @param {{currentTarget: HTMLElement}} event */
    const turn = ({ currentTarget }) => {
      currentTarget.closest(".panel")?.scrollIntoView();
      setCursors(turned);
    };
    return html`<button type="button" class="button" onClick=${turn}>${label}</button>`;
  };
  const pager =
    (next || cursors.length > 0) &&
    html`
      <div class="league-buttons">
        ${cursors.length > 0 && button(t.league.previous, cursors.slice(0, -1))}
        ${next && button(t.league.next, [...new Set([...cursors, next])])}
      </div>`;
  return { ...polled, pager, isFirst: !cursors.length };
}
