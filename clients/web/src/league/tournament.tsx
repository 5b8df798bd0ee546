// One tournament: entering it, running it and following it.

import type { Client, Standings } from "continental-client";
import { BadAddress, Refused } from "continental-client";
import { useEffect, useState } from "preact/hooks";
import { account } from "../account/account";
import { RulesLink } from "../rules/rules-sheet";
import { useAction } from "../shared/action";
import { useConfirm } from "../shared/confirm";
import { Invitation } from "../shared/invitation";
import { useQuery } from "../shared/query";
import { presetName, t } from "../text";
import { HandleForm } from "./handle-form";
import { currentMembership, pages } from "./membership";
import { dotted, LeagueScreen, Pending } from "./parts";
import { RoundPanel, StandingsPanel } from "./standings";
import { progressOf } from "./tournaments";

const [LIVE_MS, SETTLED_MS] = [3_000, 60_000];
const [LEAST_ENTRANTS, MOST_NAMED] = [2, 10];

const fetchStandings = (id: string, round: number | undefined) =>
  pages.standings(id, round).catch((error) => {
    throw error instanceof BadAddress ? new Refused({ code: "not_found" }) : error;
  });

const namesOf = (handles: string[]) =>
  handles.length > MOST_NAMED ? [t.league.tournament.entrants(handles.length)] : handles;

/** What the player is to expect. */
function outlookOf(standings: Standings, own: string | undefined) {
  const { status, rows, tables, round, rounds, shown_round, ended, winners, waiting_for = [] } = standings;
  const words = t.league.tournament;
  const row = rows.find(({ handle }) => handle === own);
  if (status === "finished") return winners.length ? words.winners(winners) : round > 0 && words.noWinner;
  if (waiting_for.length)
    return waiting_for.includes(own ?? "") ? words.waitsForYou : words.waitsFor(namesOf(waiting_for));
  if (ended) return words.ending;
  if (!row) return status === "running" ? words.closed : undefined;
  if (row.withdrawn) return words.youAreOut;
  if (status === "open") return words.youAreIn;
  if (shown_round !== round || !round) return undefined;
  const hasGame = tables.some(({ handles, places }) => !places && handles.includes(row.handle));
  const goesOn = round < rounds && rows.filter(({ withdrawn }) => !withdrawn).length >= LEAST_ENTRANTS;
  return hasGame ? undefined : goesOn ? words.betweenRounds : words.lastGames;
}

/** One that was cut short has the rounds that it had. */
function termsOf({ status, round, rounds, ended, preset, players, rules }: Standings) {
  const words = t.league.tournament;
  const length =
    round < rounds && round > 0 && (ended || status === "finished")
      ? words.roundsOf(round, rounds)
      : words.length(rounds);
  return dotted(presetName(preset), length, words.dealsEach(rules.contracts.length), words.tablesOf(players));
}

function Overview({
  standings,
  onChange,
  onRound,
}: {
  standings: Standings;
  onChange: () => void;
  onRound: (round?: number) => void;
}) {
  const words = t.league.tournament;
  const { tournament: id, status, rows, round, ended } = standings;
  const { client, recalling } = account;
  const membership = currentMembership();
  const own = membership?.handle;
  const { answer: part } = useQuery(async () => client?.league.tournament(id), [client], SETTLED_MS);
  const { run, busy, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const organises = Boolean(part?.organiser) && status !== "finished";
  const hasEntered = rows.some(({ handle, withdrawn }) => handle === own && !withdrawn);

  const ask = (
    action: (league: Client["league"]) => Promise<void>,
    refused: "cannotEnter" | "cannotStart" | "finished" = "finished",
  ) =>
    run(
      async () => action((await account.online()).league).finally(onChange),
      () => ({ not_allowed: t.league.tournament[refused] }),
    );
  const enter = () => ask((league) => league.enterTournament(id), "cannotEnter");
  const leave = () => ask((league) => league.leaveTournament(id));
  const start = () => ask((league) => league.startTournament(id), "cannotStart");
  const resume = () => ask((league) => league.resumeTournament(id));
  const end = () => ask((league) => league.endTournament(id));
  const remove = (handle: string) =>
    confirm(words.remove(handle), words.removeWarning, words.remove(handle), () =>
      ask((league) => league.removeEntrant(id, handle)),
    );
  const button = (label: string, act: () => unknown, look = "") => (
    <button type="button" class={`button ${look}`} aria-disabled={busy} onClick={act}>
      {label}
    </button>
  );

  const entry = () => {
    if (status !== "open" || hasEntered || recalling) return undefined;
    if (own) return button(words.enterAs(own), enter, organises ? "" : "primary large");
    const form = <HandleForm action={words.enter} onRegistered={enter} />;
    return organises ? (
      <details>
        <summary>{words.playToo}</summary>
        {form}
      </details>
    ) : (
      form
    );
  };
  const askToStart = () => confirm(words.start, words.startWarning(rows.length), words.start, start);
  const askToLeave = () => confirm(words.leave, words.leaveWarning, words.leave, leave);
  const askToResume = () => confirm(words.resume, words.resumeWarning, words.resume, resume);
  const askToEnd = () => confirm(words.end, words.endWarning, words.end, end);
  const url = client?.league.tournamentLink(id) ?? new URL(`#tournament=${id}`, location.href).href;
  return (
    <>
      <section class="panel">
        <h2>{progressOf(standings)}</h2>
        <p class="quiet">{dotted(termsOf(standings), part?.organiser && words.youOrganise)}</p>
        <RulesLink rules={standings.rules} />
        <p class="outlook" role="status">
          {outlookOf(standings, own)}
        </p>
        {organises && status === "open" && <Invitation label={words.link} url={url} />}
        {organises && Boolean(standings.waiting_for?.length) && button(words.resume, askToResume, "primary")}
        {entry()}
        {organises &&
          status === "open" &&
          (rows.length < LEAST_ENTRANTS ? (
            <p class="aside">{words.cannotStart}</p>
          ) : (
            button(words.start, askToStart, "primary large")
          ))}
        <p class="problem" role="alert">
          {problem}
        </p>
        <div class="league-buttons">
          {hasEntered && status !== "finished" && !ended && button(words.leave, status === "open" ? leave : askToLeave)}
          {organises && !ended && button(words.end, askToEnd)}
        </div>
      </section>
      <StandingsPanel standings={standings} own={own} onRemove={organises ? remove : undefined} />
      {round > 0 && <RoundPanel standings={standings} own={own} onRound={onRound} />}
      {!(organises && status === "open") && (
        <section class="panel">
          <Invitation label={words.link} url={url} />
        </section>
      )}
      {dialog}
    </>
  );
}

export function TournamentScreen({ id }: { id: string }) {
  const [round, setRound] = useState<number>();

  const [isOver, setOver] = useState(false);
  const polled = useQuery(() => fetchStandings(id, round), [round], isOver ? SETTLED_MS : LIVE_MS);
  const standings = polled.answer;
  useEffect(() => setOver(standings?.status === "finished"), [standings?.status]);
  // The player may have got a handle, and entered, in another tab.
  useEffect(() => {
    const membership = currentMembership();
    if (membership?.isKnown && !membership.handle) membership.refresh();
  }, [standings?.rows.length]);
  return (
    <LeagueScreen tab="tournaments" title={standings?.name ?? t.league.tournament.title}>
      <Pending of={polled} missing={t.league.tournament.missing} />
      {standings && <Overview standings={standings} onChange={polled.refresh} onRound={setRound} />}
    </LeagueScreen>
  );
}
