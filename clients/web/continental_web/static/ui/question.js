// A question with a button for each answer.

import { Dialog, html, useSettled } from "./base.js";

/**
 * @typedef {{label?: string, picture?: import("./base.js").Children, choose: () => void}} Choice
 * @typedef {{title: string, text?: string, answers: Choice[]}} Question
 */

/** @param {{question: Question, onClose: () => void}} props */
export function QuestionDialog({ question: { title, text, answers }, onClose }) {
  const settled = useSettled();
  /** @param {Choice} answer */
  const pick = ({ choose }) => {
    if (!settled) return;
    onClose();
    choose();
  };
  return html`
    <${Dialog} title=${title} onClose=${onClose}>
      ${text && html`<p>${text}</p>`}
      <div class="answers">
        ${answers.map(
          (answer, place) => html`
            <button type="button" class="button" autofocus=${place === 0} aria-disabled=${!settled}
              onClick=${() => pick(answer)}>
              ${answer.picture}${answer.label}
            </button>`,
        )}
      </div>
    <//>`;
}
