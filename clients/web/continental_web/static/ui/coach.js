// The few moves of a finished game with which the house bot `expert` most disagrees.

import { fetchReview } from "../net/coach.js";
import { load, notesOn } from "../storage.js";
import { explain, t } from "../text/index.js";
import { describeMove } from "../text/moves.js";
import { Dialog, html, Icon, useState } from "./base.js";
import { Sentence } from "./card.js";
import { useFetched } from "./fetched.js";
import { select } from "./fields.js";

/** @import { Advice } from "../net/coach.js" */

/** The seat that is most likely the reader's. @param {GameRecord} record */
function ownSeat({ table, players }) {
  const named = players.findIndex(({ name }) => name === load("player")?.name);
  const person = players.findIndex(({ bot }) => !bot);
  return notesOn(table).seat ?? [named, person].find((seat) => seat >= 0) ?? 0;
}

/** @param {{advice: Advice}} props */
export const AdviceLines = ({ advice: { played, choice, offered } }) => html`
  <span class="advice">
    <${Sentence} text=${t.coach.played(describeMove(played, offered))} />
    <strong><${Sentence} text=${t.coach.choice(describeMove(choice, offered))} /></strong>
  </span>`;

/**
 * Keep it mounted while it is closed, and it keeps the review.
 * @param {object} props
 * @param {GameRecord} props.record
 * @param {boolean} props.stored
 * @param {boolean} props.open
 * @param {(advice: Advice, seat: number) => void} props.onShow
 * @param {() => void} props.onClose
 */
export function CoachDialog({ record, stored, open, onShow, onClose }) {
  const [seat, setSeat] = useState(() => ownSeat(record));
  const { value: review, error, retry } = useFetched(() => fetchReview(record, seat, stored), [record, seat]);
  const words = t.coach;
  /** @type {[number, string][]} */
  const seats = record.players.map(({ name }, number) => [number, name]);
  const summary = !review
    ? words.thinking
    : !review.moves
      ? words.noMoves
      : review.advice.length
        ? words.found
        : words.agreed;
  return (
    open &&
    html`
      <${Dialog} title=${words.title} onClose=${onClose}>
        <div class="coach">
          ${select(words.player, seat, seats, setSeat)}
          <p role="status">${error ? explain(error) : summary}</p>
          ${error && html`<button type="button" class="button" onClick=${retry}>${t.games.retry}</button>`}
          <ol>
            ${review?.advice.map(
              (advice) => html`
                <li>
                  <button type="button" onClick=${() => onShow(advice, review.seat)}>
                    <span class="tag">${t.result.deal} ${advice.deal}</span>
                    <${AdviceLines} advice=${advice} />
                    <${Icon} name="next" />
                  </button>
                </li>`,
            )}
          </ol>
        </div>
      <//>`
  );
}
