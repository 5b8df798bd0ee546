// A newcomer's first deal: the real table's parts, with a guide that asks for one move at a time.

import type { Meld, View } from "continental-client";
import { seatAt } from "continental-client";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Sentence } from "../shared/card";
import { classes } from "../shared/classes";
import { useFallbackFocus } from "../shared/focus";
import { useKeys } from "../shared/keys";
import type { Question } from "../shared/question";
import { QuestionDialog } from "../shared/question";
import { router, START } from "../shared/router";
import { save } from "../shared/storage";
import { Melds, Piles, Seats } from "../table/board";
import { HandCards } from "../table/hand-cards";
import { logged } from "../table/log";
import { toldLines } from "../table/log-lines";
import { HandBar, Slots, useBoxes } from "../table/meld-builder";
import { Result } from "../table/results";
import { TableLayout } from "../table/table-layout";
import { marked, t } from "../text";
import { namer } from "../text/narration";
import { GuidedDeal } from "./guided-deal";
import type { Task } from "./script";
import { eventsBefore, STEPS, viewBefore, YOU } from "./script";
import { guideWords, instruction } from "./words";

const RIVAL_MS = 1_200;

type Props = { deal: GuidedDeal; view: View };

type Button = { text: string; key: string; look?: string; move?: Task };

/** The two buttons that a real table would show now. */
function buttonsOf({ deal: { selected: card, step, building }, view }: Props): Button[] {
  const task = step?.task;
  if (view.turn !== YOU) {
    const claim = task?.type === "may_i" ? task : undefined;
    return [
      { text: t.mayI.pass, key: "p", look: "plain" },
      { text: t.mayI.ask, key: "m", look: "may-i", move: claim },
    ];
  }
  if (view.window) {
    return [
      { text: t.table.drawStock, key: "s", move: { type: "draw", source: "stock" } },
      { text: t.table.take(marked(view.window.card)), key: "t", move: { type: "draw", source: "discard" } },
    ];
  }
  const layOff = task?.type === "lay_off" && card ? { ...task, card } : undefined;
  const layDown = task?.type === "lay_down" && !building ? task : undefined;
  const text = seatAt(view, YOU).down ? t.table.layOff : t.table.layDown;
  return [
    { text, key: "l", look: "go", move: layOff ?? layDown },
    { text: t.table.discard(card ? marked(card) : ""), key: "d", move: card && { type: "discard", card } },
  ];
}

function Buttons(props: Props) {
  const buttons = buttonsOf(props);
  const press = ({ move }: Button) => move && props.deal.attempt(move);
  useKeys(Object.fromEntries(buttons.map((button) => [button.key, () => press(button)])));
  return (
    <div class="actions">
      {buttons.map((button) => (
        <button
          type="button"
          class={`action ${button.look ?? ""}`}
          aria-disabled={!button.move}
          onClick={() => press(button)}
        >
          <span class="words">
            <span class="label">
              <Sentence text={button.text} />
            </span>
          </span>
        </button>
      ))}
    </div>
  );
}

function Guide({ deal }: { deal: GuidedDeal }) {
  const words = guideWords();
  const say = deal.building?.say ?? deal.step?.say ?? "watch";
  const tasksUpTo = (end?: number) => STEPS.slice(0, end).filter(({ task }) => task).length;
  const panel = useRef<HTMLElement>(null);
  // With large text the page is longer than the window, and the learner was last at its foot.
  useEffect(() => void panel.current?.scrollIntoView({ block: "nearest" }), [say]);
  return (
    <section ref={panel} class="primer guide" aria-label={words.title}>
      <p role="status">
        <Sentence text={instruction(say)} />
      </p>
      <footer>
        <span>{words.progress(tasksUpTo(deal.position + 1), tasksUpTo())}</span>
        <button type="button" class="link" aria-disabled={!deal.step?.task} onClick={() => deal.showMe()}>
          {words.showMe}
        </button>
      </footer>
    </section>
  );
}

function Felt({ deal, view, latest }: Props & { latest: string }) {
  const [question, ask] = useState<Question>();
  const area = useFallbackFocus<HTMLDivElement>();
  const { hand, selected, step } = deal;
  const { down } = seatAt(view, YOU);
  const isOwnTurn = view.turn === YOU;
  const layOff = step?.task?.type === "lay_off" ? step.task : undefined;
  const targets = layOff && {
    lit: (meld: Meld) => meld.id === layOff.meld && selected === layOff.card,
    press: (meld: Meld) => selected && deal.attempt({ type: "lay_off", card: selected, meld: meld.id }),
  };
  const headline = isOwnTurn ? t.table.yourPlay : t.table.turnOf(namer(view, YOU)(view.turn ?? YOU));
  const builder = { hand, isBuiltRefused: false };
  const fault = useBoxes(builder, view).find(({ complaint }) => complaint)?.complaint;
  const notice = fault ? `${fault} ${guideWords().takeBack}` : deal.hasStrayed && guideWords().notNow;
  useKeys({ escape: () => hand.clearSelection() });
  return (
    <div ref={area} class="play" tabIndex={-1} inert={!step}>
      <Seats view={view} viewer={YOU} targets={targets}>
        {step && <Guide deal={deal} />}
      </Seats>
      <div class="centre">
        <Piles
          view={view}
          ready={(source) => step?.task?.type === "draw" && step.task.source === source}
          drawFrom={(source) => deal.attempt({ type: "draw", source })}
        />
        <div class={classes({ status: true, own: isOwnTurn })}>
          <p class="headline">
            <strong>{step && headline}</strong>
          </p>
          <div role="alert">
            {notice && (
              <p class="notice">
                <Sentence text={notice} />
              </p>
            )}
          </div>
          <p class="detail">{!notice && <Sentence text={latest} />}</p>
        </div>
      </div>
      <div class={classes({ dock: true, active: isOwnTurn })}>
        {down ? <Melds view={view} seat={YOU} targets={targets} /> : <Slots play={builder} view={view} ask={ask} />}
        <Buttons deal={deal} view={view} />
        <HandCards hand={hand} rules={view.rules} single={down} fits={(card) => deal.wanted.includes(card)} />
        <HandBar hand={hand} view={view} seat={YOU} canLayDown={false} />
      </div>
      {question && <QuestionDialog question={question} onClose={() => ask(undefined)} />}
    </div>
  );
}

export function GuideScreen() {
  const [deal, setDeal] = useState(() => new GuidedDeal());
  const { position, step } = deal;
  const view = useMemo(() => viewBefore(position, t.you), [position, t.you]);
  const lines = toldLines(logged([], eventsBefore(position), []), view, YOU);
  const words = guideWords();
  useEffect(() => {
    if (!step) save("guideDone", true);
    const timer = step && !step.task ? setTimeout(() => deal.advance(), RIVAL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [deal, position]);
  return (
    <TableLayout view={view} lines={lines} label={t.frame.practice} onLeave={() => router.go(START)}>
      <Felt deal={deal} view={view} latest={lines.at(-1)?.text ?? ""} />
      {!step && (
        <Result view={view} viewer={YOU}>
          <p>{words.done}</p>
          <button type="button" class="button primary large" onClick={() => router.go(START)}>
            {words.play}
          </button>
          <button type="button" class="button" onClick={() => setDeal(new GuidedDeal())}>
            {words.again}
          </button>
        </Result>
      )}
    </TableLayout>
  );
}
