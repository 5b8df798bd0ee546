// What surrounds the felt, in a game and in a replay: the top bar, the score sheet and the log.

import { t } from "../text/index.js";
import { classes, Dialog, html, IconButton, useState } from "./base.js";
import { LogLines, SpokenLog } from "./log.js";
import { Preferences } from "./preferences.js";
import { ScoreSheet, showsResult } from "./results.js";
import { RulesDialog } from "./rules.js";

/** @param {{view: View, lines: import("./log.js").Lines, label?: string, offline?: boolean, onLeave: () => void, children: import("./base.js").Children}} props */
export function Frame({ view, lines, label, offline, onLeave, children }) {
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const { rules, deal = 1, contract } = view;
  return html`
    <div class="game">
      <header class="bar">
        <${IconButton} icon="back" label=${t.frame.leave} onClick=${onLeave} />
        <span class="brand wide-only">Continental</span>
        <h1 class="two-lines">
          <strong>${contract && t.contract(contract)}</strong>
          ${
            offline && showsResult(view)
              ? html`<span class="lost">${t.offline}</span>`
              : html`<span>${[t.frame.deal(deal, rules.contracts.length), label].filter(Boolean).join(" · ")}</span>`
          }
        </h1>
        <${IconButton} kind="narrow-only" icon="log" label=${t.table.log} onClick=${() => setDialog("log")} />
        <${IconButton} kind="narrow-only" icon="scores" label=${t.frame.scores} onClick=${() => setDialog("scores")} />
        <${IconButton} icon="settings" label=${t.preferences.title} onClick=${() => setDialog("preferences")} />
        <${IconButton} icon="rules" label=${t.frame.rules} onClick=${() => setDialog("rules")} />
      </header>
      <main class=${classes({ felt: true, ended: showsResult(view), offline })}>${children}</main>
      <aside class="side wide-only">
        <section class="panel" tabindex="0" aria-label=${t.result.sheet}><${ScoreSheet} view=${view} /></section>
        <section class="panel" tabindex="0" aria-label=${t.table.log}><${LogLines} lines=${lines} /></section>
      </aside>
      <${SpokenLog} lines=${lines} />
      ${dialog === "preferences" && html`<${Dialog} title=${t.preferences.title} onClose=${close}><${Preferences} /><//>`}
      ${dialog === "rules" && html`<${RulesDialog} rules=${rules} onClose=${close} />`}
      ${dialog === "log" && html`<${Dialog} title=${t.table.log} onClose=${close}><${LogLines} lines=${lines} /><//>`}
      ${dialog === "scores" && html`<${Dialog} title=${t.result.sheet} onClose=${close}><${ScoreSheet} view=${view} /><//>`}
    </div>`;
}
