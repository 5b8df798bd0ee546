// The dialog in which a host sets every house rule, with the common ones first.

import type { Preset } from "continental-client";
import { Refused } from "continental-client";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { account } from "../account/account";
import { Dialog } from "../shared/dialog";
import { numbers, Select } from "../shared/fields";
import { presets } from "../shared/presets";
import { useQuery } from "../shared/query";
import { explain, isolated, presetName, t, useWordsOf } from "../text";
import type { Overrides, RulesChoice } from "./choice";
import { choiceOf, optionsOf, replaced, rulesOf, withDealCount, withPreset, withRules } from "./choice";
import { DealList } from "./deal-list";
import { KeepAndShare } from "./keep-and-share";
import { CommonOptions, OtherOptions, optionFields, PointFields } from "./option-fields";
import { judgeRules } from "./sharing";

/** Why the server would refuse the rules. It stands until the next verdict, so that the dialog does not jump. */
function useRefusal(choice: RulesChoice) {
  const [refusal, setRefusal] = useState<Refused>();
  useEffect(() => {
    let isLatest = true;
    const settle = (outcome: unknown) =>
      isLatest && setRefusal(outcome instanceof Refused && outcome.badRules ? outcome : undefined);
    judgeRules(optionsOf(choice)).then(settle, settle);
    return () => {
      isLatest = false;
    };
  }, [JSON.stringify(optionsOf(choice))]);
  return refusal;
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details class="rules-section" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}

/** The editor may lie within a form, which Enter in one of its fields must not send. */
const keepEnter = (event: KeyboardEvent) =>
  event.key === "Enter" && (event.target as Element).matches("input, select") && event.preventDefault();

/** @param props With `onDone` the choice is a draft, which `onClose` drops. `children` are more fields for the top. */
export function RulesEditor({
  choice,
  problem,
  onChange,
  onClose,
  onDone = onClose,
  onReset = () => onChange({ preset: "continental", overrides: {}, name: undefined }),
  children,
}: {
  choice: RulesChoice;
  problem?: string;
  onChange: (choice: RulesChoice) => void;
  onClose: () => void;
  onDone?: () => void;
  onReset?: () => void;
  children?: ComponentChildren;
}) {
  useWordsOf(choice.preset);
  const { client } = account;
  const saved = useQuery(() => client?.listRules(), [client]);
  const refusal = useRefusal(choice);
  const words = t.options;
  const rules = rulesOf(choice, presets);
  const deals = rules.contracts.length;
  const usualDeals = presets[choice.preset].contracts.length;
  const editing = { rules, set: (changes: Overrides) => onChange(withRules(choice, changes, presets)) };

  const named = (saved.answer ?? []).map(({ name, rules }) => choiceOf(rules, presets, name));
  const own = choice.name ? [...named.filter(({ name }) => name !== choice.name), choice] : named;
  const games: [RulesChoice | string, string][] = [
    ...own.map((set): [RulesChoice, string] => [set, `★ ${isolated(set.name ?? "")}`]),
    ...Object.keys(presets).map((preset): [string, string] => [preset, presetName(preset)]),
  ];
  const chooseGame = (game: RulesChoice | string) =>
    onChange(typeof game === "string" ? withPreset(choice, game as Preset, presets) : replaced(choice, game));

  return (
    <Dialog title={words.title} onClose={onClose}>
      <div role="none" onKeyDown={keepEnter}>
        <div class="fields">
          <div class="whole">
            <Select
              label={words.preset}
              value={choice.name ? choice : choice.preset}
              choices={games}
              onChange={chooseGame}
            />
          </div>
          {optionFields(editing).number("players", numbers(2, 8))}
          <Select
            label={words.deals}
            value={deals}
            choices={numbers(1, Math.max(deals, usualDeals))}
            onChange={(count) => onChange(withDealCount(choice, count, presets))}
          />
          {children}
          {deals !== usualDeals && rules.last_deal_all_at_once && <p class="whole aside">{words.allAtOnceIn(deals)}</p>}
        </div>
        <Section title={t.editor.contracts}>
          <DealList {...editing} faulty={refusal?.badRules?.deal} />
        </Section>
        <CommonOptions {...editing} />
        <Section title={t.rules.headings.scoring}>
          <PointFields {...editing} />
        </Section>
        <Section title={t.editor.more}>
          <OtherOptions {...editing} />
        </Section>
        <Section title={t.editor.keep}>
          <KeepAndShare choice={choice} saved={saved} onChange={onChange} />
        </Section>
      </div>
      <div class="dialog-buttons">
        <p class="problem" role="alert">
          {refusal ? explain(refusal) : problem}
        </p>
        <button type="button" class="button" onClick={onReset}>
          {words.reset}
        </button>
        <button type="button" class="button primary" onClick={onDone}>
          {words.done}
        </button>
      </div>
    </Dialog>
  );
}
