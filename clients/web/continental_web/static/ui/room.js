// A table before its game starts.

import { explain, presetName, t } from "../text/index.js";
import { Avatar, html, IconButton, useRef, useState } from "./base.js";
import { Contracts, RulesDialog, sentencesOn } from "./rules.js";

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** @param {{url: string}} props */
function Invitation({ url }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  const copy = () => {
    field.current?.select();
    // Unlike `navigator.clipboard`, this also works on a page served over plain HTTP.
    setCopied(document.execCommand("copy"));
  };
  const share = () => navigator.share({ url }).catch(() => {}); // The player changed their mind.
  return html`
    <div class="invitation">
      <label class="field"><span>${t.room.link}</span><input ref=${field} readonly value=${url} /></label>
      <button type="button" class="button primary" aria-live="polite" onClick=${copy}>
        ${copied ? t.room.copied : t.room.copy}
      </button>
      ${"share" in navigator && html`<button type="button" class="button" onClick=${share}>${t.room.share}</button>`}
    </div>
    ${
      LOOPBACK.test(new URL(url).hostname) &&
      html`<p class="aside">${t.room.loopback[0]} <code>--host 0.0.0.0</code> ${t.room.loopback[1]}</p>`
    }`;
}

/** @param {{app: import("../app.js").App, session: import("../net/session.js").Session, view: View}} props */
export function Room({ app, session, view }) {
  const [reading, setReading] = useState(false);
  const { rules, seats } = view;
  const seated = session.seat !== undefined;
  const free = seats.flatMap((seat, number) => (seat ? [] : [number]));
  /** @param {number[]} numbers */
  const addBots = (numbers) => () => session.addBots(app.settings.level, numbers);
  const houseRules = app.houseRules(rules).filter((option) => option !== "players" && option !== "contracts");
  const refusal = session.notice && "refusal" in session.notice && session.notice.refusal;
  return html`
    <header class="bar">
      <${IconButton} icon="back" label=${t.frame.leave} onClick=${() => location.assign("#")} />
      <span class="brand">Continental</span>
    </header>
    <main class="lobby room">
      <section class="panel">
        <h1>${t.room.title}</h1>
        <p class="quiet">${t.room.starts}</p>
        ${seated && html`<${Invitation} url=${session.table.link} />`}
        <ul class="rows" aria-live="polite" aria-label=${t.table.players}>
          ${seats.map(
            (seat, number) => html`
              <li class="row">
                ${seat ? html`<${Avatar} name=${seat.name} seat=${number} />` : html`<span class="avatar free" />`}
                ${seat ? html`<strong class="name">${seat.name}</strong>` : html`<span class="name quiet">${t.room.free}</span>`}
                ${number === session.seat && html`<span class="tag">${t.you}</span>`}
                ${seat?.bot && html`<span class="tag">${t.table.bot}</span>`}
                ${!seat && seated && html`<button type="button" class="link" onClick=${addBots([number])}>${t.room.addBot}</button>`}
              </li>`,
          )}
        </ul>
        <p class="problem" role="alert">${refusal && explain(refusal)}</p>
        ${
          seated
            ? html`<button type="button" class="button large" onClick=${addBots(free)}>${t.room.fill}</button>`
            : html`<button type="button" class="button primary large" onClick=${() => session.sit()}>${t.room.sit}</button>`
        }
      </section>
      <section class="panel">
        <h2>${t.room.rules}</h2>
        <p class="two-lines">
          <strong>${presetName(rules.preset)}</strong>
          <span>${t.home.size(rules.players, rules.contracts.length)}</span>
        </p>
        ${view.practice && html`<p class="aside">${t.room.practice}</p>`}
        <ul class="house-rules">${sentencesOn(rules, houseRules).map((sentence) => html`<li>${sentence}</li>`)}</ul>
        <${Contracts} rules=${rules} />
        <button type="button" class="link" onClick=${() => setReading(true)}>${t.room.allRules}</button>
      </section>
    </main>
    ${reading && html`<${RulesDialog} rules=${rules} onClose=${() => setReading(false)} />`}`;
}
