// The words beside the piles: whose turn it is, the time left, and the one thing worth knowing now.

import type { View } from "continental-client";
import { allAtOnce, claimsRemaining, partsOf, seatAt } from "continental-client";
import { describeMove, describeReason } from "../coach/words";
import { Sentence } from "../shared/card";
import { classes } from "../shared/classes";
import { Clock } from "../shared/clock";
import { explain, marked, spoken, t } from "../text";
import type { Namer } from "../text/narration";
import { namer, narrate, whyLost } from "../text/narration";
import { AssistButtons } from "./assist-buttons";
import { additionsOf, additionsOfSelected } from "./lay-offs";
import { useBoxes } from "./meld-builder";
import type { Play } from "./play";
import type { Notice } from "./session";
import { undecidedIn, waitingFor } from "./waiting";

function headlineOf({ seat, asked, missed, session }: Play, view: View) {
  const { turn, window } = view;
  if (session.standsStill) return view.contest ? t.league.match.standsStill : t.home.paused;
  if (turn === undefined) return "";
  if (seat !== undefined && seatAt(view, seat).away) return t.table.botPlays;
  if (window && asked?.kind === "may_i" && !missed) return t.mayI.question(marked(window.card));
  if (window?.declined) return waitingFor(view, undecidedIn(window), seat) ?? t.mayI.waiting;
  if (turn === seat) return window ? t.table.yourDraw : t.table.yourPlay;
  return t.table.turnOf(namer(view, seat)(turn));
}

function claimAdvice(view: View, seat: number) {
  const { down, cards, claims_left } = seatAt(view, seat);
  const remaining = claimsRemaining(view, seat);
  const left = remaining === null ? "" : t.mayI[remaining === claims_left ? "leftInGame" : "left"](remaining);
  const kept = view.rules.last_card === "discard" && !allAtOnce(view) ? 1 : 0;
  const needed = (view.contract ? partsOf(view.contract) : []).reduce((sum, { size }) => sum + size, kept);
  return [!down && cards + 1 < needed && t.mayI.mustGrow, left].filter(Boolean).join(" ") || undefined;
}

function adviceOf(play: Play, view: View) {
  const { asked, seat } = play;
  if (asked?.kind === "may_i" && seat !== undefined) return claimAdvice(view, seat);
  if (asked?.kind === "draw" && play.timedOut) return t.table.timedOut;
  if (asked?.kind !== "play") return undefined;
  if (play.layDown) return view.rules.must_lay_down ? t.table.mustLayDown : t.table.canLayDown;
  if (additionsOfSelected(play).length) return t.table.pickMeld;
  if (!asked.moves.some(({ type }) => type === "discard")) return t.table.pickLast;
  return additionsOf(play).length ? t.table.pickLayOff : t.table.pickDiscard;
}

function hintOf({ hint, seat }: Play, view: View) {
  if (!hint) return undefined;
  const reason = hint.why ? describeReason(hint.why, view, seat) : "";
  return `${t.coach.choice(describeMove(hint.move, view))}. ${reason}`.trim();
}

function wordsOf(notice: Notice, name: Namer) {
  if ("lost" in notice) return whyLost(notice.lost, name);
  return "mishap" in notice ? t.table[notice.mishap] : explain(notice.refusal);
}

/** Who has claimed, in the order of arrival. */
const Claims = ({ view, viewer }: { view: View; viewer?: number }) => (
  <ol class="claims" aria-label={t.mayI.name}>
    {view.window?.claims.map((seat, place) => (
      <li class="tag claim">
        <b>{place + 1}</b>
        <span class="name">{namer(view, viewer)(seat)}</span>
      </li>
    ))}
  </ol>
);

export function Status({ play, view, latest }: { play: Play; view: View; latest?: string }) {
  const { seat, asked } = play;
  const notice = play.session.notice.value;
  const { window, turn } = view;
  const name = namer(view, seat);
  const told = notice && wordsOf(notice, name);
  const hint = hintOf(play, view);
  const headline = headlineOf(play, view);
  const own = turn !== undefined && turn === seat;
  const claiming = asked?.kind === "may_i" && window;
  const racing = (claiming || window?.declined) && window;
  const deadline = racing ? racing.closes_at : view.deadline;
  const fault = useBoxes(play, view).find((box) => box.complaint)?.complaint;
  // The player's own trouble comes before a hint that they have already read.
  const news = fault && !window ? undefined : (hint ?? (play.news.value && narrate(play.news.value, view, seat)));
  const call = claiming
    ? `${t.mayI.ask} ${t.mayI.offer(marked(window.card), view.rules.penalty_cards)}`
    : own && headline;
  return (
    <div class={classes({ status: true, own })}>
      <p class="headline">
        <strong>
          <Sentence text={headline} />
        </strong>
        {deadline && <Clock deadline={deadline} now={play.now} urgent={!racing} />}
      </p>
      {play.session.offline ? (
        <p class="notice lost">{t.reconnecting}</p>
      ) : told ? (
        <p class="notice">
          <Sentence text={told} />
        </p>
      ) : window?.claims.length && (!news || window.claims.includes(seat ?? -1)) ? (
        <Claims view={view} viewer={seat} />
      ) : (
        <p class={classes({ detail: true, news: news })}>
          <Sentence text={news ?? fault ?? adviceOf(play, view) ?? latest ?? ""} />
        </p>
      )}
      {seat !== undefined && <AssistButtons play={play} view={view} seat={seat} />}
      <p class="unseen" role="alert">
        {spoken(call || "")}
      </p>
      <p class="unseen" role="alert">
        {spoken(told ?? "")}
      </p>
      <p class="unseen" role="status">
        {spoken(fault ?? hint ?? "")}
      </p>
    </div>
  );
}
