// What surrounds the felt, in a game and in a replay: the top bar, the score sheet and the log.

import { isUntimed } from "../game/settings.js";
import { t } from "../text/index.js";
import { classes, Dialog, html, Icon, IconButton, useState } from "./base.js";
import { LogLines, SpokenLog } from "./log.js";
import { Preferences } from "./preferences.js";
import { ScoreSheet, showsResult } from "./results.js";
import { RulesDialog } from "./rules.js";

/** @import { Children } from "./base.js" */
/** @typedef {{icon: keyof typeof import("./icons.js").ICONS, label: string, act: () => unknown, kind?: string}} MenuEntry */
/**
 * What a live table has and a replay lacks.
 * @typedef {object} Extras
 * @property {(MenuEntry | false)[]} menu
 * @property {Children} tools Buttons in the top bar.
 * @property {Children} strip Between the top bar and the felt.
 * @property {Children} side Under the log, on a wide screen.
 * @property {Children} overlay On top of the felt.
 */

/** @param {{entries: MenuEntry[], onClose: () => void}} props */
function Menu({ entries, onClose }) {
  /** @param {MenuEntry} entry */
  const pick = ({ act }) => {
    onClose();
    act();
  };
  return html`
    <${Dialog} title=${t.frame.menu} onClose=${onClose}>
      <ul class="rows menu">
        ${entries.map(
          (entry) => html`
            <li key=${entry.icon} class=${entry.kind}>
              <button type="button" class="row" onClick=${() => pick(entry)}><${Icon} name=${entry.icon} />${entry.label}</button>
            </li>`,
        )}
      </ul>
    <//>`;
}

/** @param {{view: View, lines: import("./log.js").Lines, label?: string, offline?: boolean, extras?: Extras, onLeave: () => void, children: Children}} props */
export function Frame({ view, lines, label, offline, extras, onLeave, children }) {
  const [dialog, setDialog] = useState("");
  const close = () => setDialog("");
  const { rules, deal = 1, contract } = view;
  /** A phone's bar has no room for these beside the chat and the menu. @type {MenuEntry[]} */
  const folded = [
    { icon: "log", label: t.table.log, act: () => setDialog("log"), kind: "narrow-only" },
    { icon: "settings", label: t.preferences.title, act: () => setDialog("preferences"), kind: "narrow-only" },
  ];
  return html`
    <div class=${classes({ game: true, untimed: isUntimed(view.timing), paused: view.paused })}>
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
        ${extras ? extras.tools : html`<${IconButton} kind="narrow-only" icon="log" label=${t.table.log} onClick=${() => setDialog("log")} />`}
        <${IconButton} kind="narrow-only" icon="scores" label=${t.frame.scores} onClick=${() => setDialog("scores")} />
        <${IconButton} kind=${extras && "wide-only"} icon="settings" label=${t.preferences.title} onClick=${() => setDialog("preferences")} />
        <${IconButton} icon="rules" label=${t.frame.rules} onClick=${() => setDialog("rules")} />
        ${extras && html`<${IconButton} icon="menu" label=${t.frame.menu} onClick=${() => setDialog("menu")} />`}
      </header>
      <div class="strip" role="status">${extras?.strip}</div>
      <main class=${classes({ felt: true, ended: showsResult(view), offline })}>${children}</main>
      ${extras?.overlay}
      <aside class="side wide-only">
        <section class="panel" tabindex="0" aria-label=${t.result.sheet}><${ScoreSheet} view=${view} /></section>
        <section class="panel" tabindex="0" aria-label=${t.table.log}><${LogLines} lines=${lines} /></section>
        ${extras?.side}
      </aside>
      <${SpokenLog} lines=${lines} />
      ${dialog === "menu" && html`<${Menu} entries=${[...(extras?.menu ?? []), ...folded].filter(Boolean)} onClose=${close} />`}
      ${dialog === "preferences" && html`<${Dialog} title=${t.preferences.title} onClose=${close}><${Preferences} /><//>`}
      ${dialog === "rules" && html`<${RulesDialog} rules=${rules} onClose=${close} />`}
      ${dialog === "log" && html`<${Dialog} title=${t.table.log} onClose=${close}><${LogLines} lines=${lines} /><//>`}
      ${dialog === "scores" && html`<${Dialog} title=${t.result.sheet} onClose=${close}><${ScoreSheet} view=${view} /><//>`}
    </div>`;
}
