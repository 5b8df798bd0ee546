// Naming a rule set and keeping it with the player, and passing it on as a link or a file.

import type { NamedRules } from "continental-client";
import { Refused } from "continental-client";
import { useRef, useState } from "preact/hooks";
import { account } from "../account/account";
import { useAction } from "../shared/action";
import { useConfirm } from "../shared/confirm";
import { SERVER } from "../shared/http";
import { IconButton } from "../shared/icons";
import { presets } from "../shared/presets";
import type { Query } from "../shared/query";
import { hashOf } from "../shared/router";
import { LinkField } from "../shared/share";
import { explain, isolated, presetName, t } from "../text";
import type { RulesChoice } from "./choice";
import { choiceOf, optionsOf, replaced } from "./choice";
import { LONGEST_NAME, linkIdOf, openRulesFile, tidyName, tomlOf } from "./sharing";

type Props = { choice: RulesChoice; onChange: (choice: RulesChoice) => void };

const TextField = ({ label, value, onInput }: { label: string; value: string; onInput: (text: string) => void }) => (
  <label class="field">
    <span>{label}</span>
    <input value={value} dir="auto" maxLength={LONGEST_NAME} onInput={(event) => onInput(event.currentTarget.value)} />
  </label>
);

function SavedRuleSets({ choice, saved, onChange }: Props & { saved: Query<NamedRules[]> }) {
  const [typed, setTyped] = useState<string>();
  const { run, busy, problem } = useAction();
  const { confirm, dialog } = useConfirm();
  const words = t.editor;
  const name = tidyName(typed ?? choice.name ?? "");
  const namesake = saved.answer?.find((set) => set.name.toLowerCase() === name.toLowerCase());

  const meanings = () => ({ no_name: words.needName, no_player: words.needPlayer, not_allowed: words.tooMany });
  const store = () =>
    run(async () => {
      if (!name) throw new Refused({ code: "no_name" });
      if (!account.client && !account.confirmName()) throw new Refused({ code: "no_player" });
      await (await account.online()).saveRules(name, optionsOf(choice));
      onChange({ ...choice, name });
      setTyped(undefined);
      saved.refresh();
    }, meanings);
  const save = () =>
    namesake ? confirm(words.replaceTitle, words.replace(isolated(namesake.name)), words.save, store) : store();
  const remove = (name: string) =>
    run(async () => {
      await (await account.online()).deleteRules(name);
      saved.refresh();
    });

  return (
    <>
      {!account.client && (
        <TextField
          label={t.home.name}
          value={account.nameInField}
          onInput={(text) => {
            account.typedName = text;
          }}
        />
      )}
      <div class="field-row">
        <TextField label={words.name} value={typed ?? choice.name ?? ""} onInput={setTyped} />
        <button type="button" class="button primary" aria-disabled={busy} onClick={save}>
          {words.save}
        </button>
      </div>
      <p class="problem" role="alert">
        {problem ?? (saved.failure && explain(saved.failure))}
      </p>
      <p class="quiet">{words.keptWithYou}</p>
      <ul class="rows" aria-label={words.yours} aria-live="polite">
        {saved.answer?.map(({ name, rules }) => (
          <li class="row" key={name}>
            <span class="two-lines">
              <strong>{isolated(name)}</strong>
              <span>{`${presetName(rules.preset)} · ${t.home.size(rules.players, rules.contracts.length)}`}</span>
            </span>
            <IconButton
              icon="close"
              label={words.delete(isolated(name))}
              onClick={() => confirm(words.deleteTitle, words.delete(isolated(name)), words.remove, () => remove(name))}
            />
          </li>
        ))}
      </ul>
      {dialog}
    </>
  );
}

function RulesFile({ choice, onChange }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const { run, problem } = useAction();
  const open = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const [file] = currentTarget.files ?? [];
    currentTarget.value = ""; // So that the same file can be opened again.
    if (!file) return;
    run(async () => {
      const { rules, name } = await openRulesFile(file);
      onChange(replaced(choice, choiceOf(rules, presets, name)));
    });
  };
  return (
    <>
      <div class="deal-buttons">
        <a
          class="button"
          href={`data:application/toml;charset=utf-8,${encodeURIComponent(tomlOf(choice))}`}
          download={`${choice.name ?? choice.preset}.toml`}
        >
          {t.editor.saveFile}
        </a>
        <button type="button" class="button" onClick={() => picker.current?.click()}>
          {t.editor.openFile}
        </button>
      </div>
      <input ref={picker} type="file" hidden onChange={open} />
      <p class="problem" role="alert">
        {problem}
      </p>
    </>
  );
}

export function KeepAndShare({ saved, ...props }: Props & { saved: Query<NamedRules[]> }) {
  const id = linkIdOf(props.choice);
  const url = account.client?.linkTo("rules", id) ?? SERVER + hashOf({ page: "rules", id });
  return (
    <div class="stack">
      <SavedRuleSets {...props} saved={saved} />
      <LinkField label={t.editor.link} url={url} />
      <RulesFile {...props} />
    </div>
  );
}
