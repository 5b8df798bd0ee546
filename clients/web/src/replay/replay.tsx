// Steps through a finished game, as one seat saw it or with all hands open.

import type { Lesson } from "continental-client";
import { useEffect, useMemo, useState } from "preact/hooks";
import { AdviceLines, CoachDialog } from "../coach/review-dialog";
import { pages } from "../league/membership";
import { Sentence } from "../shared/card";
import { Select } from "../shared/fields";
import { IconButton } from "../shared/icons";
import { useKeys } from "../shared/keys";
import { useQuery } from "../shared/query";
import { router, START } from "../shared/router";
import { notesOn } from "../shared/storage";
import { SaveGame } from "../start/recent-games";
import { showMoves } from "../table/card-animations";
import { toldLines } from "../table/log-lines";
import { TableLayout } from "../table/table-layout";
import { t, useWordsOf } from "../text";
import { audit } from "./audit/audit";
import { ShuffleCheck } from "./audit/shuffle-check";
import { logAfter, readRecord, seenBy, stopsOf, viewAfter } from "./record";
import { MOVE_MS, Stage } from "./stage";

/** `stored` is false for a file that the player opened. If `coached`, it opens with the coach's review. */
export type ReplayProps = { text: string; stored: boolean; autoplay?: boolean; coached?: boolean };

export function Replay({ text, stored, autoplay = false, coached }: ReplayProps) {
  const record = useMemo(() => readRecord(text), [text]);
  const isHonest = useMemo(() => audit(record, notesOn(record.table)).passed, [record]);
  useWordsOf(record.rules.preset);
  const stops = useMemo(() => stopsOf(record), [record]);
  const [position, setPosition] = useState(0);
  const [viewpoint, setViewpoint] = useState<number>();
  const [playing, setPlaying] = useState(autoplay);
  /** Undefined until the coach is first opened, so that the server is not asked in vain. */
  const [coaching, setCoaching] = useState(coached);
  const [shown, setShown] = useState<{ advice: Lesson; seat: number; position: number }>();
  const last = stops.length - 1;
  const { step, deal } = stops[position];
  // A record has the cards, and only the server knows who forfeited.
  const { answer: result } = useQuery(() => (stored ? pages.result(record.table) : undefined), [record]);
  const view = { ...viewAfter(record, step, viewpoint ?? 0), result: position === last ? result : undefined };
  const hands = view.seats.map((_, seat) =>
    viewpoint === undefined || viewpoint === seat ? viewAfter(record, step, seat).hand : undefined,
  );
  const lines = toldLines(logAfter(record, step, viewpoint), view, undefined);

  const go = (wanted: number) => {
    const target = Math.max(0, Math.min(last, wanted));
    const events = record.steps[stops[target].step].events.map((event) => seenBy(event, viewpoint));
    if (target === position + 1) showMoves(events, undefined);
    setPosition(target);
    if (target === last) setPlaying(false);
  };
  const startOf = (wanted: number) => stops.findIndex((stop) => stop.deal === wanted);
  const previousDeal = () => go(startOf(position > startOf(deal) ? deal : deal - 1));
  const nextDeal = () => go(deal < stops[last].deal ? startOf(deal + 1) : last);
  const [previous, next] = [() => go(position - 1), () => go(position + 1)];
  useKeys({ arrowleft: previous, arrowright: next, pageup: previousDeal, pagedown: nextDeal });
  useEffect(() => {
    const timer = playing ? setTimeout(next, MOVE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [playing, position, viewpoint]);

  /** Goes to the table as the seat saw it before its move. */
  const show = (advice: Lesson, seat: number) => {
    const before = Math.max(
      0,
      stops.findLastIndex((stop) => record.steps[stop.step].seq < advice.step),
    );
    setPosition(before);
    setShown({ advice, seat, position: before });
    setViewpoint(seat);
    setPlaying(false);
    setCoaching(false);
  };

  const words = t.replay;
  const viewpoints: [number | undefined, string][] = record.players.map(({ name }, seat) => [seat, name]);
  return (
    <>
      <TableLayout
        view={view}
        lines={lines}
        label={words.title}
        banner={!isHonest && <p class="tampered">{t.audit.warning}</p>}
        onLeave={() => router.go(START)}
      >
        <Stage
          view={view}
          hands={hands}
          detail={
            shown?.position === position ? (
              <AdviceLines record={record} advice={shown.advice} seat={shown.seat} />
            ) : (
              <p class="detail">
                <Sentence text={lines.at(-1)?.text ?? ""} />
              </p>
            )
          }
        >
          <ShuffleCheck table={record.table} record={record} />
        </Stage>
        <div class="replay-controls">
          <input
            type="range"
            min="0"
            max={last}
            value={position}
            aria-label={words.position}
            onInput={(event) => go(event.currentTarget.valueAsNumber)}
          />
          <div class="transport" data-repeatable>
            <IconButton icon="first" label={words.previousDeal} onClick={previousDeal} />
            <IconButton icon="back" label={words.previous} onClick={previous} />
            <IconButton
              kind="main"
              icon={playing ? "pause" : "play"}
              label={playing ? words.pause : words.play}
              onClick={() => setPlaying(!playing)}
            />
            <IconButton icon="next" label={words.next} onClick={next} />
            <IconButton icon="last" label={words.nextDeal} onClick={nextDeal} />
          </div>
          <div class="replay-tools">
            <Select
              label={words.viewpoint}
              value={viewpoint}
              choices={[[undefined, words.allHands], ...viewpoints]}
              onChange={setViewpoint}
            />
            <button type="button" class="button" onClick={() => setCoaching(true)}>
              {t.coach.title}
            </button>
            {stored && <SaveGame table={record.table} />}
          </div>
        </div>
      </TableLayout>
      {coaching !== undefined && (
        <CoachDialog record={record} stored={stored} open={coaching} onShow={show} onClose={() => setCoaching(false)} />
      )}
    </>
  );
}
