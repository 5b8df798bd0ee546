// A question before something that is hard to undo.

import { t } from "../text/index.js";
import { html, useState } from "./base.js";
import { QuestionDialog } from "./question.js";

/** Gives the dialog to draw, and the function that opens it. The first answer is always the safe one. */
export function useConfirm() {
  const [question, ask] = useState(/** @type {import("./question.js").Question | undefined} */ (undefined));
  /** @param {string} title @param {string} text @param {string} label @param {() => void} choose */
  const confirm = (title, text, label, choose) =>
    ask({
      title,
      text,
      answers: [
        { label: t.cancel, choose: () => {} },
        { label, choose },
      ],
    });
  const dialog = question && html`<${QuestionDialog} question=${question} onClose=${() => ask(undefined)} />`;
  return { confirm, dialog };
}
