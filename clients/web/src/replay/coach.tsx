// The few moves of a finished game with which the house bot `expert` most disagrees.

import type { Lesson } from "continental-client";
import { useState } from "preact/hooks";
import { Sentence } from "../shared/card";
import { Dialog } from "../shared/dialog";
import { Select } from "../shared/fields";
import { Icon } from "../shared/icons";
import { useQuery } from "../shared/query";
import { load, notesOn } from "../shared/storage";
import { explain, t } from "../text";
import { describeMove } from "../text/moves";
import type { GameRecord } from "./record";
import { fetchReview } from "./review";

/** The seat that is most likely the reader's. */
function ownSeat({ table, players }: GameRecord) {
  const named = players.findIndex(({ name }) => name === load("player")?.name);
  const person = players.findIndex(({ bot }) => !bot);
  return notesOn(table).seat ?? [named, person].find((seat) => seat >= 0) ?? 0;
}

export const AdviceLines = ({ advice: { played, choice, offered } }: { advice: Lesson }) => (
  <span class="advice">
    <Sentence text={t.coach.played(describeMove(played, offered))} />
    <strong>
      <Sentence text={t.coach.choice(describeMove(choice, offered))} />
    </strong>
  </span>
);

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
  const [seat, setSeat] = useState(() => ownSeat(record));
  const {
    answer: review,
    failure: error,
    refresh: retry,
  } = useQuery(() => fetchReview(record, seat, stored), [record, seat]);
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
          <Select label={words.player} value={seat} choices={seats} onChange={setSeat} />
          <p role="status">{error ? explain(error) : summary}</p>
          {error && (
            <button type="button" class="button" onClick={retry}>
              {t.games.retry}
            </button>
          )}
          <ol>
            {review?.advice.map((advice) => (
              <li>
                <button type="button" onClick={() => onShow(advice, review.seat)}>
                  <span class="tag">
                    {t.result.deal} {advice.deal}
                  </span>
                  <AdviceLines advice={advice} />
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
