// The end of a deal or of the game, and the score sheet.

import type { Contract, View } from "continental-client";
import { MELD_SIZE, partsOf, seatAt } from "continental-client";
import type { ComponentChildren } from "preact";
import { classes } from "../shared/classes";
import { useFallbackFocus } from "../shared/focus";
import { Avatar } from "../shared/icons";
import { isolated, t } from "../text";
import { howItEnded, namer, whoWon } from "../text/narration";
import { OpenHand } from "./board";
import { forfeitInWords, forfeitOf, isVoid, winnersOf } from "./outcome";

// Beyond this many players the sheet has no room for contracts, and turns the names on end.
const ROOMY_PLAYERS = 4;

export function ScoreSheet({ view }: { view: View }) {
  const seats = view.seats.map((_, seat) => seatAt(view, seat));
  const roomy = seats.length <= ROOMY_PLAYERS;
  const lowest = Math.min(...seats.map(({ total }) => total));
  const isBest = (seat: number) => (view.winners ? winnersOf(view).includes(seat) : seats[seat].total === lowest);
  const brief = (contract: Contract) =>
    partsOf(contract)
      .map(({ kind, size }) => t.kinds[kind][0] + (size === MELD_SIZE[kind] ? "" : size))
      .join("");
  const key = Object.values(t.kinds).map((kind) => `${kind[0]} = ${kind.toLowerCase()}`);
  return (
    <table class={classes({ sheet: true, roomy })}>
      {roomy && <caption>{key.join(" · ")}</caption>}
      <thead>
        <tr>
          <th scope="col" aria-label={t.result.deal}>
            {roomy ? t.result.deal : "#"}
          </th>
          {seats.map(({ name }, seat) => (
            <th scope="col" title={name}>
              <Avatar name={name} seat={seat} />
              <span class="name">{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {view.rules.contracts.map((contract, index) => (
          <tr aria-current={index + 1 === view.deal && !view.winners}>
            <th scope="row">
              {index + 1} {roomy && <abbr title={t.contract(contract)}>{brief(contract)}</abbr>}
            </th>
            {seats.map((_, seat) => (
              <td class={classes({ out: view.scores[index]?.[seat] <= 0 })}>{view.scores[index]?.[seat]}</td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row" aria-label={t.result.total}>
            {roomy ? t.result.total : "Σ"}
          </th>
          {seats.map(({ total }, seat) => (
            <td class={classes({ best: view.scores.length && isBest(seat) })}>{total}</td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}

/** Whether a deal's or the game's result covers the table. */
export const showsResult = ({ ended, winners }: View) => Boolean(ended || winners);

/** How the game was decided. */
function verdict(view: View, totals: number[], viewer: number | undefined) {
  const [winners, forfeit] = [winnersOf(view), forfeitOf(view.result, viewer)];
  if (view.ended_early) return isVoid(view) ? t.league.match.endedEarly : t.result.endedEarly;
  if (forfeit?.reason) return t.league.match.youForfeited[forfeit.reason];
  const total = totals[winners[0]];
  const isPassedOver = (points: number, seat: number) => points <= total && forfeitOf(view.result, seat);
  if (!winners.length || totals.some(isPassedOver)) return t.league.match.forfeitsLast;
  const tied = totals.flatMap((points, seat) => (points === total ? [namer(view, undefined)(seat)] : []));
  if (tied.length > winners.length) return t.result.tieBreak(tied, total);
  return winners.length > 1 ? t.result.stillTied(total) : t.result.withTotal(total);
}

/** What is to be said of a seat besides its points. */
function remarkOn(view: View, seat: number) {
  const forfeit = forfeitOf(view.result, seat);
  const absentee = forfeit?.reason === "absent" && view.reserved?.find((kept) => kept.seat === seat)?.name;
  if (absentee) return t.league.match.standsInFor(isolated(absentee));
  if (forfeit) return forfeitInWords(forfeit);
  if (view.result?.unrated?.includes(seat)) return t.league.match.unratedSeat;
  return seatAt(view, seat).away && t.result.byBot;
}

export function Result({
  view,
  viewer,
  clock,
  action,
  children,
}: {
  view: View;
  viewer?: number;
  clock?: ComponentChildren;
  /** Above the hands, where it needs no scrolling. */
  action?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const region = useFallbackFocus<HTMLElement>();
  const name = namer(view, viewer);
  // A game that was ended early may have stopped in the middle of a deal.
  const { winners, ended } = view;
  const { points = [], hands = [] } = ended ?? {};
  const totals = view.seats.map((_, seat) => seatAt(view, seat).total);
  const places = view.result?.places;
  const order = places ?? totals;
  const ranked = [...totals.keys()].sort((a, b) => (winners ? order[a] - order[b] : 0) || points[a] - points[b]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
    <section ref={region} class="result" tabIndex={0} aria-labelledby="result-title">
      <div class="panel">
        <header>
          <h2 id="result-title">{winners ? whoWon(view, viewer) : ended && howItEnded(ended, name)}</h2>
          <p>
            {winners
              ? verdict(view, totals, viewer)
              : ended && t.result.next(t.contract(view.rules.contracts[ended.deal]))}{" "}
            {clock}
          </p>
        </header>
        {action}
        <ol class="standings" aria-label={t.result.hands}>
          {ranked.map((seat) => (
            <li class={classes({ winner: winnersOf(view).includes(seat) && !isVoid(view) })}>
              <Avatar name={seatAt(view, seat).name} seat={seat} />
              <span class="two-lines">
                <strong class="name">
                  {places && `${places[seat]}. `}
                  <bdi>{seatAt(view, seat).name}</bdi>
                </strong>
                {winners && remarkOn(view, seat) && <span class="remark">{remarkOn(view, seat)}</span>}
              </span>
              <span class="gain">{ended && (points[seat] < 0 ? points[seat] : `+${points[seat]}`)}</span>
              <strong class="total">{t.table.points(totals[seat])}</strong>
              {hands[seat]?.length > 0 && <OpenHand cards={hands[seat]} view={view} />}
            </li>
          ))}
        </ol>
        {children}
        <div class="narrow-only">
          <ScoreSheet view={view} />
        </div>
      </div>
    </section>
  );
}
