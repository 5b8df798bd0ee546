// The player's name, as a field.

import { refusedWith } from "continental-client";
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { explain, t } from "../text";
import { account } from "./account";
import { faultOfName } from "./players";

/**
 * A known player is renamed as soon as the field is left. A newcomer is made when one of the form's buttons is pressed,
 * and `onNamed` then gets that button's `value`.
 */
export function NameForm({
  kind,
  problem,
  onNamed,
  children,
}: {
  kind: string;
  problem?: string;
  onNamed?: (choice: string) => void;
  children?: ComponentChildren;
}) {
  const field = useRef<HTMLInputElement>(null);
  const [isChecked, setChecked] = useState(false);
  const { client, nameRefusal, name } = account;
  const isEdited = client && account.typedName !== undefined && account.typedName.trim() !== name;
  const confirm = () => {
    setChecked(true);
    return account.confirmName();
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const choice = event.submitter?.getAttribute("value") ?? "";
    if (!confirm()) field.current?.focus();
    else if (choice !== "rename") onNamed?.(choice);
  };
  const type = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    account.typedName = currentTarget.value;
    setChecked(false);
  };
  const fault =
    (isChecked && faultOfName(account.nameInField)) || (refusedWith(nameRefusal, "bad_message") && "badName");
  // Enter presses a form's first button, which after an edit must not be one that starts a game.
  return (
    <form class={kind} onSubmit={submit}>
      <div class="field-row">
        <label class="field">
          <span>{t.home.name}</span>
          <input
            ref={field}
            value={account.nameInField}
            onInput={type}
            onBlur={() => isEdited && confirm()}
            autocomplete="nickname"
            enterkeyhint={client ? "done" : "go"}
          />
        </label>
        {isEdited && (
          <button type="submit" class="button" value="rename">
            {t.devices.saveName}
          </button>
        )}
      </div>
      <p class="problem" role="alert">
        {fault ? t.home[fault] : nameRefusal ? explain(nameRefusal) : problem}
      </p>
      {children}
    </form>
  );
}
