// The log, as it is read and as it is spoken.

import { spoken } from "../text/index.js";
import { narrate } from "../text/narration.js";
import { html } from "./base.js";
import { Sentence } from "./card.js";

const LINES_ANNOUNCED = 8;

/** @param {import("../game/log.js").Log} log @param {View} view @param {number | undefined} viewer */
export const toldLines = (log, view, viewer) =>
  log.lines
    .map(({ id, event }) => ({ id, type: event.type, text: narrate(event, view, viewer) }))
    .filter(({ text }) => text);

/** @typedef {ReturnType<typeof toldLines>} Lines */

/** Newest first. @param {{lines: Lines}} props */
export const LogLines = ({ lines }) => html`
  <ol class="log">
    ${lines.toReversed().map(({ id, type, text }) => html`<li key=${id} class=${type}><${Sentence} text=${text} /></li>`)}
  </ol>`;

/** For screen readers. @param {{lines: Lines}} props */
export const SpokenLog = ({ lines }) => html`
  <div class="unseen" role="log">
    ${lines.slice(-LINES_ANNOUNCED).map(({ id, text }) => html`<p key=${id}>${spoken(text)}</p>`)}
  </div>`;
