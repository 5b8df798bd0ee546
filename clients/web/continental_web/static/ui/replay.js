// Steps through a finished game, as one seat saw it or with all hands open.

import { logAfter, seenBy, stopsOf, viewAfter } from "../game/record.js";
import { t } from "../text/index.js";
import { namer } from "../text/narration.js";
import { html, IconButton, useEffect, useKeys, useMemo, useState } from "./base.js";
import { Piles, Seats } from "./board.js";
import { Sentence } from "./card.js";
import { AdviceLines, CoachDialog } from "./coach.js";
import { select } from "./fields.js";
import { showMoves } from "./flights.js";
import { Frame } from "./frame.js";
import { toldLines } from "./log.js";
import { SaveGame } from "./recent-games.js";
import { Result, showsResult } from "./results.js";
import { ShuffleCheck } from "./shuffle-check.js";

/** @import { Advice } from "../net/coach.js" */

const AUTOPLAY_MS = 900;

/** @param {{record: GameRecord, stored: boolean}} props `stored` is false for a file that the player opened. */
export function Replay({ record, stored }) {
  const stops = useMemo(() => stopsOf(record), [record]);
  const [position, setPosition] = useState(0);
  const [viewpoint, setViewpoint] = useState(/** @type {number | undefined} */ (undefined));
  const [playing, setPlaying] = useState(false);
  /** Undefined until the coach is first opened, so that the server is not asked in vain. */
  const [coaching, setCoaching] = useState(/** @type {boolean | undefined} */ (undefined));
  const [shown, setShown] = useState(/** @type {{advice: Advice, position: number} | undefined} */ (undefined));
  const last = stops.length - 1;
  const { step, deal } = stops[position];
  const view = viewAfter(record, step, viewpoint ?? 0);
  const hands = view.seats.map((_, seat) =>
    viewpoint === undefined || viewpoint === seat ? viewAfter(record, step, seat).hand : undefined,
  );
  const lines = toldLines(logAfter(record, step, viewpoint), view, undefined);

  /** @param {number} wanted */
  const go = (wanted) => {
    const target = Math.max(0, Math.min(last, wanted));
    const events = record.steps[stops[target].step].events.map((event) => seenBy(event, viewpoint));
    if (target === position + 1) showMoves(events, undefined);
    setPosition(target);
    if (target === last) setPlaying(false);
  };
  /** @param {number} wanted */
  const startOf = (wanted) => stops.findIndex((stop) => stop.deal === wanted);
  const previousDeal = () => go(startOf(position > startOf(deal) ? deal : deal - 1));
  const nextDeal = () => go(deal < stops[last].deal ? startOf(deal + 1) : last);
  const [previous, next] = [() => go(position - 1), () => go(position + 1)];
  useKeys({ arrowleft: previous, arrowright: next, pageup: previousDeal, pagedown: nextDeal });
  useEffect(() => {
    const timer = playing ? setTimeout(next, AUTOPLAY_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, position, viewpoint]);

  /** Goes to the table as the seat saw it before its move. @param {Advice} advice @param {number} seat */
  const show = (advice, seat) => {
    const before = Math.max(
      0,
      stops.findLastIndex((stop) => record.steps[stop.step].seq < advice.step),
    );
    setPosition(before);
    setShown({ advice, position: before });
    setViewpoint(seat);
    setPlaying(false);
    setCoaching(false);
  };

  const words = t.replay;
  /** @type {[number | undefined, string][]} */
  const viewpoints = record.players.map(({ name }, seat) => [seat, name]);
  return html`
    <${Frame} view=${view} lines=${lines} label=${words.title} onLeave=${() => location.assign("#")}>
      <div class="stage">
        <div class="play" inert=${showsResult(view)}>
          <${Seats} view=${view} hands=${hands} />
          <div class="centre">
            <${Piles} view=${view} />
            <div class="status">
              <p class="headline"><strong>${view.turn !== undefined && t.table.turnOf(namer(view, undefined)(view.turn))}</strong></p>
              ${
                shown?.position === position
                  ? html`<${AdviceLines} advice=${shown.advice} />`
                  : html`<p class="detail"><${Sentence} text=${lines.at(-1)?.text ?? ""} /></p>`
              }
            </div>
          </div>
        </div>
        ${
          showsResult(view) &&
          html`
            <${Result} view=${view}>
              ${view.winners && html`<${ShuffleCheck} table=${record.table} record=${record} />`}
            <//>`
        }
      </div>
      <div class="replay-controls">
        <input type="range" min="0" max=${last} value=${position} aria-label=${words.position}
          onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => go(event.currentTarget.valueAsNumber)} />
        <div class="transport">
          <${IconButton} icon="first" label=${words.previousDeal} onClick=${previousDeal} />
          <${IconButton} icon="back" label=${words.previous} onClick=${previous} />
          <${IconButton} kind="main" icon=${playing ? "pause" : "play"} label=${playing ? words.pause : words.play}
            onClick=${() => setPlaying(!playing)} />
          <${IconButton} icon="next" label=${words.next} onClick=${next} />
          <${IconButton} icon="last" label=${words.nextDeal} onClick=${nextDeal} />
        </div>
        <div class="replay-tools">
          ${select(words.viewpoint, viewpoint, [[undefined, words.allHands], ...viewpoints], setViewpoint)}
          <button type="button" class="button" onClick=${() => setCoaching(true)}>${t.coach.title}</button>
          ${stored && html`<${SaveGame} table=${record.table} />`}
        </div>
      </div>
    <//>
    ${
      coaching !== undefined &&
      html`<${CoachDialog} record=${record} stored=${stored} open=${coaching} onShow=${show} onClose=${() => setCoaching(false)} />`
    }`;
}
