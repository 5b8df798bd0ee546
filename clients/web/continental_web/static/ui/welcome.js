// The banner and the name form, with which both the start page and an invitation begin.

import { DEFAULT_SETTINGS } from "../game/settings.js";
import { t } from "../text/index.js";
import { html, useRef, useState } from "./base.js";
import { CardFace } from "./card.js";
import { OtherLanguages } from "./preferences.js";
import { RulesDialog } from "./rules.js";

/** @typedef {import("../app.js").App} App */

const MAX_NAME = 32;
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

/**
 * `onNamed` gets the `value` of the button that was pressed.
 * @param {{app: App, problem?: string, onNamed?: (choice: string) => void, children: import("./base.js").Children}} props
 */
export function NameForm({ app, problem, onNamed, children }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [name, setName] = useState(app.name);
  const [complaint, setComplaint] = useState(/** @type {"needName" | "badName" | undefined} */ (undefined));
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const { length } = [...name.trim().normalize()];
    if (length && length <= MAX_NAME) {
      app.introduce(name.trim());
      onNamed?.(event.submitter?.getAttribute("value") ?? "");
    } else {
      setComplaint(length ? "badName" : "needName");
      field.current?.focus();
    }
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = ({ currentTarget }) => {
    setName(currentTarget.value);
    setComplaint(undefined);
  };
  const fault = complaint ?? (app.connection.nameRefused ? "badName" : undefined);
  return html`
    <form class="panel start" onSubmit=${submit}>
      <label class="field">
        <span>${t.home.name}</span>
        <input ref=${field} value=${name} onInput=${type} autocomplete="nickname" enterkeyhint="go" />
      </label>
      <p class="problem" role="alert">${fault ? t.home[fault] : problem}</p>
      ${children}
    </form>`;
}

/** What someone who follows a link sees first. @param {{app: App}} props */
export const Welcome = ({ app }) => html`
  <${Banner} rules=${app.presets[DEFAULT_SETTINGS.preset]} />
  <main class="lobby">
    <${NameForm} app=${app}>
      <button class="button primary large">${t.home.enter}</button>
      <p class="quiet centred">${app.route.page === "watch" ? t.home.toWatch : t.home.invited}</p>
    <//>
  </main>`;
