// A question before something that is hard to undo.

import { useState } from "preact/hooks";
import { t } from "../text";
import type { Question } from "./question";
import { QuestionDialog } from "./question";

/** Gives the dialog to draw, and the function that opens it. The first answer is always the safe one. */
export function useConfirm() {
  const [question, ask] = useState<Question>();
  const confirm = (title: string, text: string, label: string, choose: () => void) =>
    ask({
      title,
      text,
      answers: [
        { label: t.cancel, choose: () => {} },
        { label, choose },
      ],
    });
  const dialog = question && <QuestionDialog question={question} onClose={() => ask(undefined)} />;
  return { confirm, dialog };
}
