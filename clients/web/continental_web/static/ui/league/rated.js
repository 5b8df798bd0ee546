// Play rated: seeking a game on the ladder, and going to its table.

import { loadSeek, membershipOf, pages, saveSeek } from "../../net/league.js";
import { hashOf } from "../../route.js";
import { explain, t } from "../../text/index.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../base.js";
import { usePolled } from "../polled.js";
import { HandleForm } from "./handle-form.js";
import { dotted, Handle, LeagueScreen, margin, ratingText } from "./parts.js";

/** @import { App } from "../../app.js" */

const REFRESH_MS = 60_000;

/** The seek lasts as long as this screen is shown in this tab, through reloads and lost connections. @param {App} app */
function useSeek(app) {
  const membership = membershipOf(app);
  const [earlier, setEarlier] = useState(loadSeek);
  /** @param {string[] | undefined} matches */
  const change = (matches) => {
    saveSeek(matches);
    setEarlier(matches);
  };
  const matches = [...(membership?.matches.values() ?? [])];
  const found = earlier && matches.find(({ table, ladder }) => ladder && !earlier.includes(table))?.table;
  const seeks = Boolean(earlier && !found && membership?.isKnown);

  useLayoutEffect(() => {
    if (!seeks) return;
    membership?.seek();
    return () => membership?.cancelSeek();
  }, [seeks, membership]);
  useLayoutEffect(() => {
    if (found) location.hash = hashOf({ page: "table", id: found });
  }, [found]);
  useLayoutEffect(() => {
    if (seeks && membership?.refusal) change(undefined);
  });
  useLayoutEffect(() => () => saveSeek(undefined), []);

  // The player may have gone elsewhere while their handle was being registered.
  const start = () => app.route.page === "rated" && change([...(membershipOf(app)?.matches.keys() ?? [])]);
  return { isSeeking: Boolean(earlier && membership), start, stop: () => change(undefined) };
}

/** @param {{handle: string}} props */
export function OwnRating({ handle }) {
  const { answer } = usePolled(() => pages.profile(handle), REFRESH_MS, [handle]);
  const rated = answer?.played && answer;
  const details = rated
    ? dotted(`${ratingText(rated)} ${margin(rated)}`, rated.rank && t.league.rank(rated.rank))
    : answer && t.league.unrated;
  return html`<p class="own-rating"><${Handle} handle=${handle} /> <span class="quiet">${details}</span></p>`;
}

/** @param {{app: App}} props */
export function PlayRated({ app }) {
  const words = t.league.rated;
  const membership = membershipOf(app);
  const { isSeeking, start, stop } = useSeek(app);
  useEffect(() => membership?.refresh(), []);
  const { banned, recalling } = app.connection;
  // A newcomer's form must stay while it makes them a player.
  const isSettled = useRef(false);
  isSettled.current ||= !recalling && (!membership || membership.isKnown);

  const action = () => {
    if (banned) return html`<p class="problem">${t.banned}</p>`;
    if (!isSettled.current && !isSeeking) return html`<p class="quiet">${t.connecting}</p>`;
    if (membership?.bot) return html`<p class="aside">${words.isBot}</p>`;
    if (!membership?.handle && !isSeeking) {
      return html`<${HandleForm} app=${app} action=${words.register} onRegistered=${start} />`;
    }
    return html`
      <button type="button" class="button large ${isSeeking ? "" : "primary"}" onClick=${isSeeking ? stop : start}>
        ${isSeeking ? t.cancel : words.find}
      </button>`;
  };
  return html`
    <${LeagueScreen} tab="rated" title=${t.league.tabs.rated}>
      <section class="panel">
        ${membership?.handle && html`<${OwnRating} handle=${membership.handle} />`}
        <div role="status" class="seeking">${isSeeking && html`<p><strong>${words.seeking}</strong> ${words.botsFill}</p>`}</div>
        <p class="problem" role="alert">${!isSeeking && membership?.refusal && explain(membership.refusal)}</p>
        ${action()}
      </section>
      <section class="panel">
        <h2>${words.how}</h2>
        <ul class="house-rules">${words.terms.map((term) => html`<li>${term}</li>`)}</ul>
      </section>
    <//>`;
}
