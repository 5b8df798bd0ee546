// Becoming an earlier player by a code or a recovery key.

import { refusedWith } from "continental-client";
import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { Message } from "../shared/message";
import { explain, isolated, t } from "../text";
import { account } from "./account";
import { isSameName } from "./players";
import type { SignIn } from "./sign-in";
import { cancelSignIn, signInWith } from "./sign-in";

function CodeForm({ typed = "" }: { typed?: string }) {
  const [code, setCode] = useState(typed);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    signInWith(code);
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        <span>{t.devices.codeOrKey}</span>
        <input
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
          required
          // biome-ignore lint/a11y/noAutofocus: The player has come here only to type the code.
          autoFocus
          maxLength={1024}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          enterkeyhint="go"
        />
      </label>
      <button type="submit" class="button primary">
        {t.devices.signIn}
      </button>
    </form>
  );
}

export const SignInDialog = ({ onClose }: { onClose: () => void }) => (
  <Dialog title={t.devices.signIn} onClose={onClose}>
    <div class="stack">
      <p>{t.devices.howToSignIn}</p>
      <CodeForm />
    </div>
  </Dialog>
);

// A code has 16 letters and digits, and a recovery key 24.
const LONGEST_MISTYPED_CODE = 19;

function whyBad(typed: string) {
  const letters = (typed.split("code=").at(-1) ?? "").split("&")[0].replace(/[^\p{L}\p{N}]/gu, "");
  return letters.length > LONGEST_MISTYPED_CODE ? t.devices.badKey : t.devices.badCode;
}

export function SigningIn({ signIn }: { signIn: SignIn }) {
  const { question, failure, code } = signIn;
  const words = t.devices;
  const present = isolated(account.name);
  const isNamesake = isSameName(account.name, question?.owner ?? "");
  const cancel = (
    <button type="button" class="button" onClick={() => cancelSignIn()}>
      {present ? (isNamesake ? words.stayAsThis : words.stayAs)(present) : t.cancel}
    </button>
  );
  if (failure) {
    const refusal = refusedWith(failure, "not_allowed") ? t.banned : explain(failure);
    return (
      <Message text={refusedWith(failure, "bad_token", "bad_message") ? whyBad(code) : refusal} failed>
        <div class="stack">
          <CodeForm typed={code} />
          {cancel}
        </div>
      </Message>
    );
  }
  if (!question) return <Message text={words.signingIn}>{cancel}</Message>;
  const owner = question.owner === undefined ? words.anotherPlayer : isolated(question.owner);
  return (
    <Message text={isNamesake ? words.askNamesake(owner) : words.ask(present, owner)}>
      <div class="stack">
        <button type="button" class="button primary" onClick={() => signIn.accept()}>
          {(isNamesake ? words.switchToOther : words.playAs)(owner)}
        </button>
        {cancel}
      </div>
    </Message>
  );
}
