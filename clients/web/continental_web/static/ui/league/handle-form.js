// Registering a handle.

import { membershipOf } from "../../net/league.js";
import { faultOfName } from "../../players.js";
import { Refused } from "../../sdk/index.js";
import { t } from "../../text/index.js";
import { html, useRef, useState } from "../base.js";
import { useRequest } from "./parts.js";

/**
 * A newcomer becomes a player by it too. `action` names what `onRegistered` then does.
 * @param {{app: import("../../app.js").App, action: string, onRegistered: () => unknown}} props
 */
export function HandleForm({ app, action, onRegistered }) {
  const words = t.league.handle;
  const [handle, setHandle] = useState(app.name.trim().replace(/\s+/g, "_"));
  const isNamedAfterHandle = useRef(false);
  const { run, busy, problem } = useRequest();

  const register = async () => {
    const wanted = handle.trim().replace(/^@/, "");
    if (faultOfName(wanted)) throw new Refused({ code: "bad_message" });
    await app.connection.recalled;
    if (!app.connection.client && !app.confirmName()) isNamedAfterHandle.current = true;
    if (isNamedAfterHandle.current) await app.connection.introduce(wanted);
    const client = await app.connection.online();
    // Another tab may have registered a handle meanwhile, which this one then shows.
    await client.league.register(wanted).finally(() => membershipOf(app)?.refresh());
    await onRegistered();
  };
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    run(register, () => ({ bad_message: t.league.handle.bad, not_allowed: t.league.handle.hasOne }));
  };
  return html`
    <form class="stack" onSubmit=${submit}>
      <label class="field">
        <span>${words.label}</span>
        <input value=${handle} onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setHandle(event.currentTarget.value)}
          autocomplete="off" autocapitalize="none" spellcheck=${false} enterkeyhint="go" aria-describedby="about-handles" />
      </label>
      <p id="about-handles" class="quiet">${words.about}</p>
      <p class="problem" role="alert">${problem}</p>
      <button class="button primary large" aria-disabled=${busy}>${action}</button>
    </form>`;
}
