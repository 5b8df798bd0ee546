// The player's name, as a field.

import { faultOfName } from "../players.js";
import { refusedWith } from "../sdk/index.js";
import { explain, t } from "../text/index.js";
import { html, useRef, useState } from "./base.js";

/**
 * A known player is renamed as soon as the field is left. A newcomer is made when one of the form's buttons is pressed,
 * and `onNamed` then gets that button's `value`.
 * @param {{app: import("../app.js").App, kind: string, problem?: string, onNamed?: (choice: string) => void, children?: import("./base.js").Children}} props
 */
export function NameForm({ app, kind, problem, onNamed, children }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [isChecked, setChecked] = useState(false);
  const { client, nameRefusal, name } = app.connection;
  const isEdited = client && app.typedName !== undefined && app.typedName.trim() !== name;
  const confirm = () => {
    setChecked(true);
    return app.confirmName();
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    const choice = event.submitter?.getAttribute("value") ?? "";
    if (!confirm()) field.current?.focus();
    else if (choice !== "rename") onNamed?.(choice);
  };
  /** @param {{currentTarget: HTMLInputElement}} event */
  const type = ({ currentTarget }) => {
    app.typedName = currentTarget.value;
    setChecked(false);
    app.changed();
  };
  const fault = (isChecked && faultOfName(app.name)) || (refusedWith(nameRefusal, "bad_message") && "badName");
  // Enter presses a form's first button, which after an edit must not be one that starts a game.
  return html`
    <form class=${kind} onSubmit=${submit}>
      <div class="field-row">
        <label class="field">
          <span>${t.home.name}</span>
          <input ref=${field} value=${app.name} onInput=${type} onBlur=${() => isEdited && confirm()}
            autocomplete="nickname" enterkeyhint=${client ? "done" : "go"} />
        </label>
        ${isEdited && html`<button class="button" value="rename">${t.devices.saveName}</button>`}
      </div>
      <p class="problem" role="alert">${fault ? t.home[fault] : nameRefusal ? explain(nameRefusal) : problem}</p>
      ${children}
    </form>`;
}
