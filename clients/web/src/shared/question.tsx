// A question with a button for each answer.

import type { ComponentChildren } from "preact";
import { Dialog } from "./dialog";
import { useSettled } from "./input-guard";

export type Choice = { label?: string; picture?: ComponentChildren; choose: () => void };

export type Question = { title: string; text?: string; answers: Choice[] };

export function QuestionDialog({
  question: { title, text, answers },
  onClose,
}: {
  question: Question;
  onClose: () => void;
}) {
  const settled = useSettled();
  const pick = ({ choose }: Choice) => {
    if (!settled) return;
    onClose();
    choose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      {text && <p>{text}</p>}
      <div class="answers">
        {answers.map((answer, place) => (
          <button
            type="button"
            class="button"
            // biome-ignore lint/a11y/noAutofocus: A modal dialog takes the focus, and this says where.
            autoFocus={place === 0}
            aria-disabled={!settled}
            onClick={() => pick(answer)}
          >
            {answer.picture}
            {answer.label}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
