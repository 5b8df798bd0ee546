// Registering a handle.

import { Refused } from "continental-client";
import { useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { faultOfName } from "../account/players";
import { useAction } from "../shared/action";
import { t } from "../text";
import { currentMembership } from "./membership";

/** A newcomer becomes a player by it too. `action` names what `onRegistered` then does. */
export function HandleForm({ action, onRegistered }: { action: string; onRegistered: () => unknown }) {
  const words = t.league.handle;
  const [handle, setHandle] = useState(account.nameInField.trim().replace(/\s+/g, "_"));
  const isNamedAfterHandle = useRef(false);
  const { run, busy, problem } = useAction();

  const register = async () => {
    const wanted = handle.trim().replace(/^@/, "");
    if (faultOfName(wanted)) throw new Refused({ code: "bad_message" });
    await account.recalled;
    if (!account.client && !account.confirmName()) isNamedAfterHandle.current = true;
    if (isNamedAfterHandle.current) await account.introduce(wanted);
    const client = await account.online();
    // Another tab may have registered a handle meanwhile, which this one then shows.
    await client.league.register(wanted).finally(() => currentMembership()?.refresh());
    await onRegistered();
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    run(register, () => ({ bad_message: t.league.handle.bad, not_allowed: t.league.handle.hasOne }));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="field">
        <span>{words.label}</span>
        <input
          value={handle}
          onInput={(event) => setHandle(event.currentTarget.value)}
          autocomplete="off"
          autocapitalize="none"
          spellcheck={false}
          enterkeyhint="go"
          aria-describedby="about-handles"
        />
      </label>
      <p id="about-handles" class="quiet">
        {words.about}
      </p>
      <p class="problem" role="alert">
        {problem}
      </p>
      <button type="submit" class="button primary large" aria-disabled={busy}>
        {action}
      </button>
    </form>
  );
}
