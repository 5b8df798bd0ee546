// Steps through a finished game, as one seat saw it or with all hands open.

import { logAfter, seenBy, stopsOf, viewAfter } from "../game/record.js";
import { seatAt } from "../sdk/index.js";
import { t } from "../text/index.js";
import { html, IconButton, useEffect, useKeys, useMemo, useState } from "./base.js";
import { Piles, Seats } from "./board.js";
import { Sentence } from "./card.js";
import { select } from "./fields.js";
import { showMoves } from "./flights.js";
import { Frame } from "./frame.js";
import { toldLines } from "./log.js";
import { Result, showsResult } from "./results.js";
import { ShuffleCheck } from "./shuffle-check.js";

const AUTOPLAY_MS = 900;

/** @param {{record: GameRecord}} props */
export function Replay({ record }) {
  const stops = useMemo(() => stopsOf(record), [record]);
  const [position, setPosition] = useState(0);
  const [viewpoint, setViewpoint] = useState(/** @type {number | undefined} */ (undefined));
  const [playing, setPlaying] = useState(false);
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
              <p class="headline"><strong>${view.turn !== undefined && t.table.turnOf(seatAt(view, view.turn).name)}</strong></p>
              <p class="detail"><${Sentence} text=${lines.at(-1)?.text ?? ""} /></p>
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
        ${select(words.viewpoint, viewpoint, [[undefined, words.allHands], ...viewpoints], setViewpoint)}
      </div>
    <//>`;
}
