// What a ladder or tournament game leads on to, under its result.

import { membershipOf, pages } from "../../net/league.js";
import { hashOf } from "../../route.js";
import { t } from "../../text/index.js";
import { html, useEffect, useState } from "../base.js";
import { usePolled } from "../polled.js";
import { dotted, profileLink, signed } from "./parts.js";

const [SOON_MS, LATER_MS] = [2_000, 600_000];
const MOST_ASKS = 10;

/** The game may be rated a moment after its end. @param {{handle: string, table: string}} props */
function RatingChange({ handle, table }) {
  const [asks, setAsks] = useState(0);
  const ask = async () => {
    const game = (await pages.profile(handle)).games.find((one) => one.table === table);
    setAsks((count) => (game ? MOST_ASKS : count + 1));
    return game;
  };
  const isDone = asks >= MOST_ASKS;
  const { answer: game } = usePolled(ask, isDone ? LATER_MS : SOON_MS, [isDone]);
  const text =
    game && dotted(t.league.match.rating(game.rating, signed(game.change)), game.forfeit && t.league.forfeit);
  return html`<p class="centred" role="status">${text && html`<a class="handle" href=${profileLink(handle)}>${text}</a>`}</p>`;
}

/** @param {{app: import("../../app.js").App, session: import("../../net/session.js").Session, view: View}} props */
export function AfterMatch({ app, session, view }) {
  const [kind, id] = (view.contest ?? "").split(":");
  const membership = membershipOf(app);
  useEffect(() => membership?.refresh(), []);
  const handle = session.seat !== undefined && membership?.handle;
  /** @param {string} href @param {string} label */
  const onward = (href, label) => html`<a class="button primary large" href=${href}>${label}</a>`;
  if (kind === "tournament") return onward(hashOf({ page: kind, id }), t.league.tournament.standings);
  if (!handle) return onward("#live", t.league.live.games);
  return html`
    <div class="stack">
      <${RatingChange} handle=${handle} table=${session.id} />
      ${onward("#rated", t.league.match.again)}
    </div>`;
}
