// The banner and the name form, with which both the start page and an invitation begin.

import { isolated, t } from "../text/index.js";
import { html, useState } from "./base.js";
import { CardFace } from "./card.js";
import { NameForm } from "./name-field.js";
import { OtherLanguages } from "./preferences.js";
import { ProfileDialog } from "./profile.js";
import { RulesDialog } from "./rules.js";

/** @typedef {import("../app.js").App} App */

const FAN = ["9H", "TH", "JK", "QH", "KS"];

/** @param {{rules?: Rules}} props */
export function Banner({ rules }) {
  const [reading, setReading] = useState(false);
  return html`
    <header class="banner">
      <nav>
        ${rules && html`<button type="button" onClick=${() => setReading(true)}>${t.frame.rules}</button>`}
        <${OtherLanguages} />
      </nav>
      <div class="fan" aria-hidden="true">
        ${FAN.map((card) => html`<${CardFace} card=${card} wild=${card === "JK"} />`)}
      </div>
      <h1 class="brand">Continental</h1>
      <p>${t.home.tagline}</p>
    </header>
    ${reading && html`<${RulesDialog} rules=${rules} onClose=${() => setReading(false)} />`}`;
}

/** The name form, with the way to the player's devices. @param {{app: App, problem?: string, onNamed?: (choice: string) => void, children: import("./base.js").Children}} props */
export function StartPanel({ app, problem, onNamed, children }) {
  const [isOpen, setOpen] = useState(false);
  const { client, signedOut } = app.connection;
  return html`
    <div class="panel start">
      ${signedOut && html`<p class="aside" role="alert">${t.devices.signedOut(isolated(signedOut))}</p>`}
      <${NameForm} app=${app} kind="stack" problem=${problem} onNamed=${onNamed}>${children}<//>
      <button type="button" class="link" onClick=${() => setOpen(true)}>${client ? t.devices.title : t.devices.playedBefore}</button>
    </div>
    ${isOpen && html`<${ProfileDialog} app=${app} onClose=${() => setOpen(false)} />`}`;
}

/** What a newcomer who follows a link sees first. The table's rules are in its waiting room. @param {{app: App}} props */
export const Welcome = ({ app }) => html`
  <${Banner} />
  <main class="lobby">
    <${StartPanel} app=${app}>
      <button class="button primary large">${t.home.enter}</button>
      <p class="quiet centred">${app.route.page === "watch" ? t.home.toWatch : t.home.invited}</p>
    <//>
  </main>`;
