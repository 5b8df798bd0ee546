// The two buttons above the hand. They keep their place and size whatever is asked, so nothing moves under a finger.

import { cardsOf } from "../game/hand.js";
import { seatAt } from "../sdk/index.js";
import { marked, t } from "../text/index.js";
import { namer } from "../text/narration.js";
import { add, additionsOfSelected } from "./additions.js";
import { html, useKeys, useTimeLeft } from "./base.js";
import { Sentence } from "./card.js";
import { usePress } from "./press.js";

/**
 * @typedef {import("../net/play.js").Play} Play
 * @typedef {import("./additions.js").Ask} Ask
 * @typedef {{text: string, key?: string, look?: string, note?: string, until?: number, act?: () => void, aimed?: boolean}} Action
 *   It is `aimed` if it acts on a card that the player has picked out since the last move, which no double tap can do.
 */

/** Nothing stays selected over a draw, so a second tap cannot discard. @param {Play} play @param {"stock" | "discard"} source */
export function draw(play, source) {
  play.hand.clearSelection();
  play.answer({ type: "draw", source });
}

/** @param {Play} play @param {View} view @returns {Action[]} */
function drawActions(play, view) {
  const card = view.discards.at(-1);
  const asked = play.asked?.kind === "draw";
  /** @param {"stock" | "discard"} source */
  const from = (source) => (asked ? () => draw(play, source) : undefined);
  return [
    { text: t.table.drawStock, key: "s", act: from("stock") },
    { text: t.table.take(card ? marked(card) : ""), key: "t", act: from("discard") },
  ];
}

/** @param {Play} play @returns {Omit<Action, "key" | "look">} */
function layDownAction(play) {
  const { hand, asked, layDown, built } = play;
  // Melds that were refused stay where they are, and the offer is one press away again.
  if (layDown && (!built || JSON.stringify(built) === JSON.stringify(play.refusedMelds))) {
    const show = () => {
      play.pressed();
      hand.draft(layDown.melds);
    };
    return { text: t.table.suggest, act: show };
  }
  return { text: t.table.layDown, act: asked && built && (() => play.answer({ type: "lay_down", melds: built })) };
}

/** @param {Play} play @param {View} view @param {Ask} ask @returns {Omit<Action, "key" | "look">} */
function layOffAction(play, view, ask) {
  const moves = additionsOfSelected(play);
  const onlySwaps = moves.length > 0 && moves.every(({ type }) => type === "swap");
  return {
    text: onlySwaps ? t.table.swap : t.table.layOff,
    act: moves.length ? () => add(moves, play, view, ask) : undefined,
    aimed: true,
  };
}

/** @param {Play} play @returns {Action} */
function discardAction(play) {
  const [card, another] = cardsOf(play.hand.selected);
  const one = card && !another;
  const act = play.asked && one ? () => play.answer({ type: "discard", card }) : undefined;
  return { text: t.table.discard(one ? marked(card) : ""), key: "d", act, aimed: true };
}

/** @param {Play} play @param {View} view @returns {Action[]} */
function claimActions(play, { window, rules }) {
  if (play.asked?.kind !== "may_i" || !window) {
    const bar = window && play.table.prompt?.barred;
    return [{ text: t.mayI.pass }, { text: "May I?", look: "may-i", note: bar && t.mayI.barred[bar] }];
  }
  return [
    { text: t.mayI.pass, key: "p", look: "plain", act: () => play.answer({ type: "pass" }) },
    {
      text: "May I?",
      key: "m",
      look: "may-i",
      note: t.mayI.offer(marked(window.card), rules.penalty_cards),
      until: window.closes_at,
      act: () => play.answer({ type: "may_i" }),
    },
  ];
}

/** In place of the May I that the player has just missed. @param {LostClaim} missed @param {View} view @returns {Action[]} */
function missedActions({ card, to }, view) {
  const note = to === undefined ? t.mayI.closed(marked(card)) : t.mayI.gone(namer(view, undefined)(to), marked(card));
  return [{ text: t.mayI.pass }, { text: "May I?", look: "may-i missed", note }];
}

/** @param {Play} play @param {View} view @param {number} seat @param {Ask} ask @returns {Action[]} */
function actionsFor(play, view, seat, ask) {
  const { away, down } = seatAt(view, seat);
  if (away) return [{ text: t.table.back, look: "go", act: () => play.comeBack() }];
  if (view.turn !== seat && view.rules.may_i !== "off") return claimActions(play, view);
  if (view.turn !== seat) return [{ text: t.table.drawStock }, { text: t.table.discard("") }];
  if (view.window) return drawActions(play, view);
  const melding = down ? layOffAction(play, view, ask) : layDownAction(play);
  return [{ ...melding, key: "l", look: "go" }, discardAction(play)];
}

/** @param {{until: number, span: number, now: () => number}} props */
function Countdown({ until, span, now }) {
  const left = useTimeLeft(until, now);
  return html`
    <span class="seconds" aria-hidden="true">${Math.ceil(Math.min(left, span) / 1000)}</span>
    <span class="fuse" style=${{ scale: `${Math.min(1, left / span)} 1` }} />`;
}

/** @param {{play: Play, view: View, seat: number, ask: Ask}} props */
export function Actions({ play, view, seat, ask }) {
  const { guard, missed, asked } = play;
  const due = actionsFor(play, view, seat, ask);
  const actions = missed ? missedActions(missed, view) : due;
  const forMayI = actions.some(({ look }) => look?.startsWith("may-i"));
  const handlers = usePress();

  /** @param {Action} action */
  const unguarded = ({ aimed }) => !asked || (aimed && guard.rest?.answered !== false);
  /** @param {Action} action */
  const byKey = (action) => (unguarded(action) || guard.allowsKey(asked?.kind) ? action.act : undefined);
  const keys = Object.fromEntries(due.map((action) => [action.key, byKey(action)]));
  useKeys(missed ? { ...keys, m: () => play.tappedInVain() } : keys);
  /** @param {Action} action @param {number} began */
  const press = (action, began) => {
    if (action.act && (unguarded(action) || guard.allowsPress(began))) action.act();
    else if (forMayI && (!action.act || guard.rest)) play.tappedInVain();
  };
  return html`
    <div class="actions">
      ${actions.map((action) => {
        const { text, key, look = "", note, until, act } = action;
        const ready = act && (unguarded(action) || !guard.rest);
        return html`
          <button type="button" class="action ${look}" aria-disabled=${!ready} aria-keyshortcuts=${key}
            ...${handlers((began) => press(action, began))}>
            <span class="words">
              <span class="label"><${Sentence} text=${text} />${act && key && html`<kbd aria-hidden="true">${key}</kbd>`}</span>
              ${note && html`<small><${Sentence} text=${note} /></small>`}
            </span>
            ${until && html`<${Countdown} until=${until} span=${view.timing.window_ms} now=${play.now} />`}
          </button>`;
      })}
    </div>`;
}
