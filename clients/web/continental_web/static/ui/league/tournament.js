// One tournament: entering it, running it and following it.

import { membershipOf, pages } from "../../net/league.js";
import { BadAddress, Refused } from "../../sdk/index.js";
import { presetName, t } from "../../text/index.js";
import { html, useEffect, useState } from "../base.js";
import { useConfirm } from "../confirm.js";
import { Invitation } from "../invitation.js";
import { usePolled } from "../polled.js";
import { HandleForm } from "./handle-form.js";
import { dotted, LeagueScreen, Pending, useRequest } from "./parts.js";
import { RoundPanel, StandingsPanel } from "./standings.js";
import { progressOf } from "./tournaments.js";

/** @import { App } from "../../app.js" */
/** @import { Client, Standings } from "../../sdk/index.js" */

const [LIVE_MS, SETTLED_MS] = [3_000, 60_000];
const LEAST_ENTRANTS = 2;

/** @param {string} id @param {number | undefined} round */
const fetchStandings = (id, round) =>
  pages.standings(id, round).catch((error) => {
    throw error instanceof BadAddress ? new Refused({ code: "not_found" }) : error;
  });

/** What the player is to expect. @param {Standings} standings @param {string | undefined} own */
function outlookOf({ status, rows, tables, round, rounds, shown_round }, own) {
  const words = t.league.tournament;
  const row = rows.find(({ handle }) => handle === own);
  if (status === "finished") {
    const winners = rows.filter(({ rank, games }) => rank === 1 && games).map(({ handle }) => handle);
    return winners.length ? words.winners(winners) : undefined;
  }
  if (!row) return status === "running" ? words.closed : undefined;
  if (row.withdrawn) return words.youAreOut;
  if (status === "open") return words.youAreIn;
  if (shown_round !== round) return undefined;
  const hasGame = tables.some(({ handles, places }) => !places && handles.includes(row.handle));
  return hasGame ? undefined : round < rounds ? words.betweenRounds : words.lastGames;
}

/** @param {{app: App, standings: Standings, onChange: () => void, onRound: (round?: number) => void}} props */
function Overview({ app, standings, onChange, onRound }) {
  const words = t.league.tournament;
  const { tournament: id, status, rows, round, rounds, preset, players } = standings;
  const { client, recalling } = app.connection;
  const membership = membershipOf(app);
  const own = membership?.handle;
  const { answer: part } = usePolled(async () => client?.league.tournament(id), SETTLED_MS, [client]);
  const { run, busy, problem } = useRequest();
  const { confirm, dialog } = useConfirm();
  const organises = Boolean(part?.organiser) && status !== "finished";
  const hasEntered = rows.some(({ handle, withdrawn }) => handle === own && !withdrawn);

  /** @param {(league: Client["league"]) => Promise<void>} action @param {"cannotEnter" | "cannotStart" | "finished"} refused */
  const ask = (action, refused = "finished") =>
    run(
      async () => action((await app.connection.online()).league).finally(onChange),
      () => ({ not_allowed: t.league.tournament[refused] }),
    );
  const enter = () => ask((league) => league.enterTournament(id), "cannotEnter");
  const leave = () => ask((league) => league.leaveTournament(id));
  const start = () => ask((league) => league.startTournament(id), "cannotStart");
  const end = () => ask((league) => league.endTournament(id));
  /** @param {string} handle */
  const remove = (handle) =>
    confirm(words.remove(handle), words.removeWarning, words.remove(handle), () =>
      ask((league) => league.removeEntrant(id, handle)),
    );
  /** @param {string} label @param {() => unknown} act */
  const button = (label, act, look = "") =>
    html`<button type="button" class="button ${look}" aria-disabled=${busy} onClick=${act}>${label}</button>`;

  const entry = () => {
    if (status !== "open" || hasEntered || recalling) return undefined;
    if (own) return button(words.enterAs(own), enter, organises ? "" : "primary large");
    const form = html`<${HandleForm} app=${app} action=${words.enter} onRegistered=${enter} />`;
    return organises ? html`<details><summary>${words.playToo}</summary>${form}</details>` : form;
  };
  const askToStart = () => confirm(words.start, words.startWarning(rows.length), words.start, start);
  const askToLeave = () => confirm(words.leave, words.leaveWarning, words.leave, leave);
  const askToEnd = () => confirm(words.end, words.endWarning, words.end, end);
  const url = client?.league.tournamentLink(id) ?? new URL(`#tournament=${id}`, location.href).href;
  return html`
    <section class="panel">
      <h2>${progressOf(standings)}</h2>
      <p class="quiet">${dotted(presetName(preset), words.size(rounds, players), part?.organiser && words.youOrganise)}</p>
      <p class="outlook" role="status">${outlookOf(standings, own)}</p>
      ${organises && status === "open" && html`<${Invitation} label=${words.link} url=${url} />`}
      ${entry()}
      ${
        organises &&
        status === "open" &&
        (rows.length < LEAST_ENTRANTS
          ? html`<p class="aside">${words.cannotStart}</p>`
          : button(words.start, askToStart, "primary large"))
      }
      <p class="problem" role="alert">${problem}</p>
      <div class="league-buttons">
        ${hasEntered && status !== "finished" && button(words.leave, status === "open" ? leave : askToLeave)}
        ${organises && button(words.end, askToEnd)}
      </div>
    </section>
    <${StandingsPanel} standings=${standings} own=${own} onRemove=${organises ? remove : undefined} />
    ${round > 0 && html`<${RoundPanel} standings=${standings} own=${own} onRound=${onRound} />`}
    ${!(organises && status === "open") && html`<section class="panel"><${Invitation} label=${words.link} url=${url} /></section>`}
    ${dialog}`;
}

/** @param {{app: App, id: string}} props */
export function Tournament({ app, id }) {
  const [round, setRound] = useState(/** @type {number | undefined} */ (undefined));
  const [changes, setChanges] = useState(0);
  const [isOver, setOver] = useState(false);
  const polled = usePolled(() => fetchStandings(id, round), isOver ? SETTLED_MS : LIVE_MS, [round, changes, isOver]);
  const standings = polled.answer;
  useEffect(() => setOver(standings?.status === "finished"), [standings?.status]);
  // The player may have got a handle, and entered, in another tab.
  useEffect(() => {
    const membership = membershipOf(app);
    if (membership?.isKnown && !membership.handle) membership.refresh();
  }, [standings?.rows.length]);
  return html`
    <${LeagueScreen} tab="tournaments" title=${standings?.name ?? t.league.tournament.title}>
      <${Pending} of=${polled} missing=${t.league.tournament.missing} />
      ${standings && html`<${Overview} app=${app} standings=${standings} onChange=${() => setChanges((count) => count + 1)} onRound=${setRound} />`}
    <//>`;
}
