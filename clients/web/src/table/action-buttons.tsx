// The two buttons above the hand. They keep their place and size whatever is asked, so nothing moves under a finger.

import type { Card, LostClaim, View } from "continental-client";
import { seatAt } from "continental-client";
import { Sentence } from "../shared/card";
import { useTimeLeft } from "../shared/clock";
import { pressBeganAt } from "../shared/input-guard";
import { shortcut, useKeys } from "../shared/keys";
import { choosePreferences, preferences } from "../shared/stored-preferences";
import { cardName, marked, t } from "../text";
import { namer } from "../text/narration";
import { riskOfDiscarding } from "./discard-risk";
import { cardsOf } from "./hand";
import type { Ask } from "./lay-offs";
import { add, additionsOfSelected } from "./lay-offs";
import type { Play } from "./play";

/** It is `aimed` if it acts on a card that the player has picked out since the last move, which no double tap can do. */
export type Action = {
  text: string;
  key?: string;
  look?: string;
  note?: string;
  until?: number;
  act?: () => void;
  aimed?: boolean;
};

/** Nothing stays selected over a draw, so a second tap cannot discard. */
export function draw(play: Play, source: "stock" | "discard") {
  play.hand.clearSelection();
  play.answer({ type: "draw", source });
}

function drawActions(play: Play, view: View): Action[] {
  const card = view.discards.at(-1);
  const from = (source: "stock" | "discard") => (play.mayDraw(source) ? () => draw(play, source) : undefined);
  const note = play.mayDraw("stock") && !play.mayDraw("discard") ? t.table.stockOnly : undefined;
  return [
    { text: t.table.drawStock, key: "s", act: from("stock") },
    { text: t.table.take(card ? marked(card) : ""), key: "t", note, act: from("discard") },
  ];
}

function layDownAction(play: Play): Omit<Action, "key" | "look"> {
  const { hand, asked, layDown, built } = play;
  // Melds that were refused stay where they are, and the offer is one press away again.
  if (layDown && (!built || play.isBuiltRefused)) {
    const show = () => {
      play.pressed();
      hand.draft(layDown.melds);
    };
    return { text: t.table.suggest, act: show };
  }
  return { text: t.table.layDown, act: asked && built && (() => play.answer({ type: "lay_down", melds: built })) };
}

function layOffAction(play: Play, view: View, ask: Ask): Omit<Action, "key" | "look"> {
  const moves = additionsOfSelected(play);
  const onlySwaps = moves.length > 0 && moves.every(({ type }) => type === "swap");
  return {
    text: onlySwaps ? t.table.swap : t.table.layOff,
    act: moves.length ? () => add(moves, play, view, ask) : undefined,
    aimed: true,
  };
}

/** Asks first where that looks like a slip. */
function discard(card: Card, play: Play, view: View, ask: Ask) {
  const { asked } = play;
  const risk = asked && preferences().askBeforeDiscard && riskOfDiscarding(card, view, asked);
  const answer = () => play.answer({ type: "discard", card, prompt: asked?.id });
  if (!risk) return answer();
  const answerForGood = () => {
    choosePreferences({ askBeforeDiscard: false });
    answer();
  };
  return ask({
    title: t.slips.title(cardName(card)),
    text: t.slips[risk],
    answers: [
      { label: t.slips.keep, choose: () => {} },
      { label: t.slips.discard, choose: answer },
      { label: t.slips.neverAsk, choose: answerForGood },
    ],
  });
}

function discardAction(play: Play, view: View, ask: Ask): Action {
  const [card, another] = cardsOf(play.hand.selected);
  const one = card && !another;
  const act = play.asked && one ? () => discard(card, play, view, ask) : undefined;
  return { text: t.table.discard(one ? marked(card) : ""), key: "d", act, aimed: true };
}

function claimActions(play: Play, { window, rules, seats }: View): Action[] {
  if (play.asked?.kind !== "may_i" || !window) {
    const { seat = -1 } = play;
    const isSpared = seats[seat]?.useful_only && window?.passed.includes(seat);
    const bar = window && play.session.prompt?.barred;
    return [
      { text: t.mayI.pass },
      {
        text: t.mayI.ask,
        look: "may-i",
        note: bar ? t.mayI.barred[bar] : isSpared ? t.waiting.passedForYou : undefined,
      },
    ];
  }
  return [
    { text: t.mayI.pass, key: "p", look: "plain", act: () => play.answer({ type: "pass" }) },
    {
      text: t.mayI.ask,
      key: "m",
      look: "may-i",
      note: t.mayI.offer(marked(window.card), rules.penalty_cards),
      until: window.closes_at,
      act: () => play.answer({ type: "may_i" }),
    },
  ];
}

/** In place of the May I that the player has just missed. */
function missedActions({ card, to }: LostClaim, view: View): Action[] {
  const note = to === undefined ? t.mayI.closed(marked(card)) : t.mayI.gone(namer(view, undefined)(to), marked(card));
  return [{ text: t.mayI.pass }, { text: t.mayI.ask, look: "may-i missed", note }];
}

function actionsFor(play: Play, view: View, seat: number, ask: Ask): Action[] {
  const { away, down } = seatAt(view, seat);
  if (away) return [{ text: t.table.back, look: "go", act: () => play.comeBack() }];
  if (view.turn !== seat && view.rules.may_i !== "off") return claimActions(play, view);
  if (view.turn !== seat) return [{ text: t.table.drawStock }, { text: t.table.discard("") }];
  if (view.window) return drawActions(play, view);
  const melding = down ? layOffAction(play, view, ask) : layDownAction(play);
  return [{ ...melding, key: "l", look: "go" }, discardAction(play, view, ask)];
}

function Countdown({ until, span, now }: { until: number; span: number; now: () => number }) {
  const left = useTimeLeft(until, now);
  return (
    <>
      <span class="seconds" aria-hidden="true">
        {Math.ceil(Math.min(left, span) / 1000)}
      </span>
      <span class="fuse" style={{ scale: `${Math.min(1, left / span)} 1` }} />
    </>
  );
}

export function ActionButtons({ play, view, seat, ask }: { play: Play; view: View; seat: number; ask: Ask }) {
  const { guard, missed, asked } = play;
  const due = actionsFor(play, view, seat, ask);
  const actions = missed ? missedActions(missed, view) : due;
  const forMayI = actions.some(({ look }) => look?.startsWith("may-i"));

  const unguarded = ({ aimed }: Action) => !asked || (aimed && guard.rest?.answered !== false);
  const byKey = (action: Action) => (unguarded(action) || guard.allowsKey(asked?.kind) ? action.act : undefined);
  const keys = Object.fromEntries(due.map((action) => [action.key, byKey(action)]));
  useKeys(missed ? { ...keys, m: () => play.tappedInVain() } : keys);
  const press = (action: Action) => {
    if (action.act && (unguarded(action) || guard.allowsPress(pressBeganAt()))) action.act();
    else if (forMayI && (!action.act || guard.rest)) play.tappedInVain();
  };
  return (
    <div class="actions">
      {actions.map((action) => {
        const { text, look = "", note, until, act } = action;
        const key = shortcut(action.key);
        const ready = act && (unguarded(action) || !guard.rest);
        return (
          <button
            type="button"
            class={`action ${look}`}
            aria-disabled={!ready}
            aria-keyshortcuts={key}
            onClick={() => press(action)}
          >
            <span class="words">
              <span class="label">
                <Sentence text={text} />
                {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: A `kbd` takes no focus. */}
                {act && key && <kbd aria-hidden="true">{key}</kbd>}
              </span>
              {note && (
                <small>
                  <Sentence text={note} />
                </small>
              )}
            </span>
            {until && <Countdown until={until} span={view.timing.window_ms} now={play.now} />}
          </button>
        );
      })}
    </div>
  );
}
