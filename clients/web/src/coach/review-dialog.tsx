// The few worst moves of a finished game, each with what it cost or risked.

import type { Lesson } from "continental-client";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { account } from "../account/account";
import type { GameRecord } from "../replay/record";
import { viewAfter } from "../replay/record";
import { Sentence } from "../shared/card";
import { Dialog } from "../shared/dialog";
import { Select } from "../shared/fields";
import { Icon } from "../shared/icons";
import { seatInGame } from "../shared/own-games";
import { useQuery } from "../shared/query";
import { notesOn } from "../shared/storage";
import { explain, t } from "../text";
import { fetchReview } from "./review";
import { describeMove, describeReason } from "./words";

/** The seat that is most likely the reader's. */
async function ownSeat(record: GameRecord) {
  const { client, status, name } = account;
  const listed = client && status !== "lost" ? await seatInGame(client, record).catch(() => undefined) : undefined;
  // A file may be from another server.
  const named = record.players.findIndex((player) => player.name === name);
  const person = record.players.findIndex(({ bot }) => !bot);
  return listed ?? notesOn(record.table).seat ?? [named, person].find((seat) => seat >= 0) ?? 0;
}

export function AdviceLines({
  record,
  advice: { step, played, choice, why },
  seat,
  children,
}: {
  record: GameRecord;
  advice: Lesson;
  seat: number;
  children?: ComponentChildren;
}) {
  const view = useMemo(
    () => viewAfter(record, record.steps.findIndex(({ seq }) => seq === step) - 1, seat),
    [record, step, seat],
  );
  return (
    <span class="advice">
      {children}
      <Sentence text={t.coach.played(describeMove(played, view))} />
      <strong>
        <Sentence text={t.coach.choice(describeMove(choice, view))} />
      </strong>
      <Sentence text={describeReason(why, view, seat)} />
    </span>
  );
}

/** Keep it mounted while it is closed, and it keeps the review. */
export function CoachDialog({
  record,
  stored,
  open,
  onShow,
  onClose,
}: {
  record: GameRecord;
  stored: boolean;
  open: boolean;
  onShow: (advice: Lesson, seat: number) => void;
  onClose: () => void;
}) {
  const [chosen, setSeat] = useState<number>();
  const { answer: own } = useQuery(() => ownSeat(record), [record]);
  const seat = chosen ?? own;
  const {
    answer: review,
    failure: error,
    refresh: retry,
  } = useQuery(() => (seat === undefined ? undefined : fetchReview(record, seat, stored)), [record, seat]);
  const words = t.coach;
  const seats: [number, string][] = record.players.map(({ name }, number) => [number, name]);
  const summary = !review
    ? words.thinking
    : !review.moves
      ? words.noMoves
      : review.advice.length
        ? words.found
        : words.agreed;
  return (
    open && (
      <Dialog title={words.title} onClose={onClose}>
        <div class="coach">
          {seat !== undefined && <Select label={words.player} value={seat} choices={seats} onChange={setSeat} />}
          <p role="status">{error ? explain(error) : summary}</p>
          {error && (
            <button type="button" class="button" onClick={retry}>
              {t.games.retry}
            </button>
          )}
          <ol>
            {review?.advice.map((advice, place) => (
              <li>
                <button type="button" onClick={() => onShow(advice, review.seat)}>
                  <AdviceLines record={record} advice={advice} seat={review.seat}>
                    <span class="tags">
                      <span class="tag">
                        {t.result.deal} {advice.deal}
                      </span>
                      {place === 0 && <span class="tag worst">{words.worst}</span>}
                    </span>
                  </AdviceLines>
                  <Icon name="next" />
                </button>
              </li>
            ))}
          </ol>
        </div>
      </Dialog>
    )
  );
}
