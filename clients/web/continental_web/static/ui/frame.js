// What surrounds the felt, in a game and in a replay: the top bar, the score sheet and the log.

import { spoken, t } from "../text/index.js";
import { namer, narrate } from "../text/narration.js";
import { classes, Dialog, html, IconButton, useState } from "./base.js";
import { Sentence } from "./card.js";
import { ScoreSheet, showsResult } from "./results.js";
import { RulesDialog } from "./rules.js";

const LINES_ANNOUNCED = 8;

/** @param {import("../game/log.js").Log} log @param {View} view @param {number | undefined} viewer */
export const toldLines = (log, view, viewer) =>
  log.lines
    .map(({ id, event }) => ({ id, type: event.type, text: narrate(event, namer(view, viewer)) }))
    .filter(({ text }) => text);

/** @typedef {ReturnType<typeof toldLines>} Lines */

/** Newest first. @param {{lines: Lines}} props */
const LogLines = ({ lines }) => html`
  <ol class="log">
    ${lines.toReversed().map(({ id, type, text }) => html`<li key=${id} class=${type}><${Sentence} text=${text} /></li>`)}
  </ol>`;

/** @param {{view: View, lines: Lines, label?: string, offline?: boolean, onLeave: () => void, children: import("./base.js").Children}} props */
export function Frame({ view, lines, label, offline, onLeave, children }) {
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const { rules, deal = 1, contract } = view;
  return html`
    <div class="game">
      <header class="bar">
        <${IconButton} icon="back" label=${t.table.leave} onClick=${onLeave} />
        <span class="brand wide-only">Continental</span>
        <h1 class="two-lines">
          <strong>${contract && t.contract(contract)}</strong>
          ${
            offline && showsResult(view)
              ? html`<span class="lost">${t.offline}</span>`
              : html`<span>${[t.table.deal(deal, rules.contracts.length), label].filter(Boolean).join(" · ")}</span>`
          }
        </h1>
        <${IconButton} kind="narrow-only" icon="log" label=${t.table.log} onClick=${() => setDialog("log")} />
        <${IconButton} kind="narrow-only" icon="scores" label=${t.table.scores} onClick=${() => setDialog("scores")} />
        <${IconButton} icon="rules" label=${t.table.rules} onClick=${() => setDialog("rules")} />
      </header>
      <main class=${classes({ felt: true, ended: showsResult(view), offline })}>${children}</main>
      <aside class="side wide-only">
        <section class="panel" tabindex="0" aria-label=${t.result.sheet}><${ScoreSheet} view=${view} /></section>
        <section class="panel" tabindex="0" aria-label=${t.table.log}><${LogLines} lines=${lines} /></section>
      </aside>
      <div class="unseen" role="log">
        ${lines.slice(-LINES_ANNOUNCED).map(({ id, text }) => html`<p key=${id}>${spoken(text)}</p>`)}
      </div>
      ${dialog === "rules" && html`<${RulesDialog} rules=${rules} onClose=${close} />`}
      ${dialog === "log" && html`<${Dialog} title=${t.table.log} onClose=${close}><${LogLines} lines=${lines} /><//>`}
      ${dialog === "scores" && html`<${Dialog} title=${t.result.sheet} onClose=${close}><${ScoreSheet} view=${view} /><//>`}
    </div>`;
}
