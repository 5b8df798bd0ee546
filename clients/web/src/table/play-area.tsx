// The felt of a table in play: the seats, the piles, the player's own cards, and the result that covers them.

import type { Card, View } from "continental-client";
import { seatAt } from "continental-client";
import type { ComponentChildren } from "preact";
import { useContext, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { RulesDialog } from "../rules/rules-sheet";
import { classes } from "../shared/classes";
import { Clock } from "../shared/clock";
import { PendingCall } from "../shared/dialog";
import { useFallbackFocus } from "../shared/focus";
import { recordPath } from "../shared/http";
import { pressBeganAt } from "../shared/input-guard";
import { useKeys } from "../shared/keys";
import { lazy } from "../shared/lazy";
import type { Question } from "../shared/question";
import { QuestionDialog } from "../shared/question";
import { t } from "../text";
import { ActionButtons, draw } from "./action-buttons";
import { Melds, Piles, Seats } from "./board";
import { FirstGameTip } from "./first-game-tip";
import { HandCards } from "./hand-cards";
import { additionsOf, meldTargets } from "./lay-offs";
import { HandBar, Slots } from "./meld-builder";
import type { Play } from "./play";
import { Result, showsResult } from "./results";
import { Status } from "./status";
import { ReadyButton } from "./waiting";

const LazyShuffleCheck = lazy(async () => (await import("../replay/audit/shuffle-check")).ShuffleCheck);

/** Large text makes the page longer than the window. It then stays at its foot, with the hand, unless the player scrolls up. */
function keepFootInSight() {
  const page = document.documentElement;
  let beyondWindow = 0;
  const observer = new ResizeObserver(() => {
    if (!beyondWindow || scrollY >= Math.min(beyondWindow, page.scrollHeight - innerHeight) - 1)
      scrollTo(0, page.scrollHeight);
    beyondWindow = Math.max(0, page.scrollHeight - innerHeight);
  });
  observer.observe(document.body);
  return () => observer.disconnect();
}

const AfterGame = ({ play: { table, session }, children }: { play: Play; children: ComponentChildren }) => (
  <>
    {children}
    <div class="after-game">
      <a class="button" href={`#coach=${table.id}`}>
        {t.coach.title}
      </a>
      <a class="button" href={`#replay=${table.id}`}>
        {t.result.replay}
      </a>
      <a class="button" href={recordPath(table.id)} download={`continental-${table.id}.json`}>
        {t.result.download}
      </a>
    </div>
    <LazyShuffleCheck table={table.id} online={!session.offline} />
  </>
);

/** `children` are shown with the game's result. */
export function PlayArea({
  play,
  view,
  latest,
  children,
}: {
  play: Play;
  view: View;
  latest?: string;
  children: ComponentChildren;
}) {
  const [question, ask] = useState<Question>();
  const waiting = useContext(PendingCall); // A question about the player's move need not say that it is their turn.
  const [reading, setReading] = useState(false);
  const { seat, hand, asked } = play;
  const { winners, next_deal_at } = view;
  const down = seat !== undefined && seatAt(view, seat).down;
  const targets = down && asked?.kind === "play" ? meldTargets(play, view, ask) : undefined;
  const additions = additionsOf(play);

  const drawFrom = (source: "stock" | "discard") => play.guard.allowsPress(pressBeganAt()) && draw(play, source);

  useKeys({ escape: () => hand.clearSelection() });
  // A question about cards that have since moved no longer makes sense.
  useEffect(() => ask(undefined), [view.hand?.join(), view.deal]);
  useEffect(() => document.querySelector(".meld.lit")?.scrollIntoView({ block: "nearest" }), [hand.selected[0]]);

  const area = useFallbackFocus<HTMLDivElement>([showsResult(view)]);
  useLayoutEffect(
    () => (seat === undefined || showsResult(view) ? scrollTo(0, 0) : keepFootInSight()),
    [seat, showsResult(view)],
  );
  const clock = next_deal_at && <Clock deadline={next_deal_at} now={play.now} />;
  return (
    <>
      <div ref={area} class="play" tabIndex={-1} inert={showsResult(view)}>
        <Seats view={view} viewer={seat} targets={targets}>
          {seat !== undefined && !down && <FirstGameTip view={view} onRules={() => setReading(true)} />}
        </Seats>
        <div class="centre">
          <Piles view={view} drawFrom={drawFrom} ready={(source) => play.mayDraw(source) && !play.guard.rest} />
          <Status play={play} view={view} latest={latest} />
        </div>
        {seat !== undefined && (
          <div class={classes({ dock: true, active: view.turn === seat })}>
            {down ? <Melds view={view} seat={seat} targets={targets} /> : <Slots play={play} view={view} ask={ask} />}
            <ActionButtons play={play} view={view} seat={seat} ask={ask} />
            <HandCards
              hand={hand}
              rules={view.rules}
              single={down}
              fits={(card: Card) => additions.some((move) => move.card === card)}
            />
            <HandBar hand={hand} view={view} seat={seat} canLayDown={Boolean(play.layDown)} />
          </div>
        )}
      </div>
      {showsResult(view) && (
        <Result
          view={view}
          viewer={seat}
          clock={clock}
          action={!winners && <ReadyButton session={play.session} view={view} />}
        >
          {winners && <AfterGame play={play}>{children}</AfterGame>}
        </Result>
      )}
      {reading && <RulesDialog rules={view.rules} onClose={() => setReading(false)} />}
      {question && (
        <PendingCall.Provider value={asked?.kind !== "play" && waiting}>
          <QuestionDialog question={question} onClose={() => ask(undefined)} />
        </PendingCall.Provider>
      )}
    </>
  );
}
