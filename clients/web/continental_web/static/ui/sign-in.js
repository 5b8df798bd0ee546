// Becoming an earlier player by a code or a recovery key.

import { refusedWith } from "../sdk/index.js";
import { explain, isolated, t } from "../text/index.js";
import { Dialog, html, useState } from "./base.js";
import { Message } from "./message.js";

/** @typedef {import("../app.js").App} App */

/** @param {{app: App, typed?: string}} props */
function CodeForm({ app, typed = "" }) {
  const [code, setCode] = useState(typed);
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    app.useCode(code);
  };
  return html`
    <form class="stack" onSubmit=${submit}>
      <label class="field">
        <span>${t.devices.codeOrKey}</span>
        <input value=${code} onInput=${(/** @type {{currentTarget: HTMLInputElement}} */ event) => setCode(event.currentTarget.value)}
          required autofocus maxlength="1024" autocomplete="off" autocapitalize="characters" spellcheck=${false} enterkeyhint="go" />
      </label>
      <button class="button primary">${t.devices.signIn}</button>
    </form>`;
}

/** @param {{app: App, onClose: () => void}} props */
export const SignInDialog = ({ app, onClose }) => html`
  <${Dialog} title=${t.devices.signIn} onClose=${onClose}>
    <div class="stack"><p>${t.devices.howToSignIn}</p><${CodeForm} app=${app} /></div>
  <//>`;

/** @param {{app: App, signIn: import("../net/sign-in.js").SignIn}} props */
export function SigningIn({ app, signIn }) {
  const { question, failure, code } = signIn;
  const words = t.devices;
  const present = isolated(app.connection.name);
  const cancel = html`
    <button type="button" class="button" onClick=${() => app.cancelSignIn()}>${present ? words.stayAs(present) : t.cancel}</button>`;
  if (failure) {
    const refusal = refusedWith(failure, "not_allowed") ? t.banned : explain(failure);
    return html`
      <${Message} text=${refusedWith(failure, "bad_token", "bad_message") ? words.badCode : refusal} failed>
        <div class="stack"><${CodeForm} app=${app} typed=${code} />${cancel}</div>
      <//>`;
  }
  if (!question) return html`<${Message} text=${words.signingIn}>${cancel}<//>`;
  const owner = question.owner === undefined ? words.anotherPlayer : isolated(question.owner);
  return html`
    <${Message} text=${words.ask(present, owner)}>
      <div class="stack">
        <button type="button" class="button primary" onClick=${() => signIn.accept()}>${words.playAs(owner)}</button>
        ${cancel}
      </div>
    <//>`;
}
