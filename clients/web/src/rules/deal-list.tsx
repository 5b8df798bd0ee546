// The deals of a game, to add, remove, reorder and change.

import type { ContractPart, DealPlan, RuleSet } from "continental-client";
import { contractOf, MELD_SIZE, partsOf } from "continental-client";
import { useEffect, useRef, useState } from "preact/hooks";
import { classes } from "../shared/classes";
import { Checkbox, choicesOf, numbers, Select } from "../shared/fields";
import { IconButton } from "../shared/icons";
import { t } from "../text";
import type { Editing } from "./option-fields";
import { including, optionFields } from "./option-fields";
import { ownRulesOf } from "./rules-sheet";

const [MOST_DEALS, MOST_PARTS] = [20, 7];
const LARGEST_PART = { trio: 6, straight: 13 };
const HAND_SIZES = numbers(3, 20);

type Changes = Partial<Omit<DealPlan, "trios" | "straights" | "melds">>;

/** A deal as the server spells it, so that equal deals compare as equal. */
const planOf = (parts: ContractPart[], { hand_size, claims_per_deal, all_at_once }: Changes): DealPlan =>
  JSON.parse(
    JSON.stringify({ ...contractOf(parts), hand_size, claims_per_deal, all_at_once: all_at_once || undefined }),
  );

function DealFields({ plan, rules, onChange }: { plan: DealPlan; rules: RuleSet; onChange: (plan: DealPlan) => void }) {
  // A contract sorts its melds, and the rows must not move while they are edited.
  const [order, setOrder] = useState(partsOf(plan));
  const parts = JSON.stringify(contractOf(order)) === JSON.stringify(contractOf(partsOf(plan))) ? order : partsOf(plan);
  const setParts = (changed: ContractPart[]) => {
    setOrder(changed);
    onChange(planOf(changed, plan));
  };
  const set = (changes: Changes) => onChange(planOf(parts, { ...plan, ...changes }));
  const words = t.editor;
  const usual: [null, string] = [null, words.usual];
  return (
    <div class="deal-fields">
      {parts.map((part, place) => (
        // biome-ignore lint/a11y/useSemanticElements: A `fieldset` has the look of a section of the form.
        <div class="field-row" role="group" aria-label={words.meld(place + 1)}>
          <Select
            label={words.meld(place + 1)}
            value={part.kind}
            choices={choicesOf(t.kinds)}
            onChange={(kind) => setParts(parts.with(place, { kind, size: MELD_SIZE[kind] }))}
          />
          <Select
            label={words.size}
            value={part.size}
            choices={numbers(3, LARGEST_PART[part.kind])}
            onChange={(size) => setParts(parts.with(place, { ...part, size }))}
          />
          {parts.length > 1 && (
            <IconButton icon="close" label={words.removeMeld} onClick={() => setParts(parts.toSpliced(place, 1))} />
          )}
        </div>
      ))}
      {parts.length < MOST_PARTS && (
        <button type="button" class="link" onClick={() => setParts([...parts, parts[parts.length - 1]])}>
          {words.addMeld}
        </button>
      )}
      <div class="fields">
        <Select
          label={words.handSize}
          value={plan.hand_size ?? null}
          choices={[usual, ...HAND_SIZES]}
          onChange={(size) => set({ hand_size: size ?? undefined })}
        />
        {rules.may_i !== "off" && (
          <Select
            label={words.claims}
            value={plan.claims_per_deal ?? null}
            choices={including([usual, ...numbers(0, 10)], plan.claims_per_deal ?? null)}
            onChange={(claims) => set({ claims_per_deal: claims ?? undefined })}
          />
        )}
      </div>
      <Checkbox
        label={words.allAtOnce}
        checked={Boolean(plan.all_at_once)}
        onChange={(on) => set({ all_at_once: on })}
      />
    </div>
  );
}

/** @param props `faulty` is the deal, from 1, that cannot be played. */
export function DealList({ faulty, ...editing }: Editing & { faulty?: number }) {
  const { rules, set } = editing;
  const { contracts } = rules;
  const [opened, setOpened] = useState<number>();
  const words = t.editor;
  const change = (deals: DealPlan[], open: number | undefined) => {
    set({ contracts: deals });
    setOpened(open);
  };
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.children[opened ?? -1]?.scrollIntoView({ block: "nearest" }), [opened]);
  const move = (from: number, to: number) =>
    contracts[to] && change(contracts.with(from, contracts[to]).with(to, contracts[from]), to);
  return (
    <>
      {optionFields(editing).number("hand_size", HAND_SIZES)}
      <ol ref={list} class="deals">
        {contracts.map((plan, place) => (
          // The open deal keeps its element as it moves, and so the focus.
          <li key={place === opened ? "opened" : place} class={classes({ faulty: faulty === place + 1 })}>
            <button
              type="button"
              class="row"
              aria-expanded={place === opened}
              onClick={() => setOpened(place === opened ? undefined : place)}
            >
              <b>{place + 1}</b>
              <span>
                <strong>{t.contract(plan)}</strong>
                <small>{ownRulesOf(rules, place + 1).join(" · ")}</small>
              </span>
            </button>
            {place === opened && (
              <>
                <div class="deal-buttons">
                  <button type="button" class="button" aria-disabled={!place} onClick={() => move(place, place - 1)}>
                    {words.earlier}
                  </button>
                  <button
                    type="button"
                    class="button"
                    aria-disabled={place === contracts.length - 1}
                    onClick={() => move(place, place + 1)}
                  >
                    {words.later}
                  </button>
                  <button
                    type="button"
                    class="button"
                    aria-disabled={contracts.length === 1}
                    onClick={() => contracts.length > 1 && change(contracts.toSpliced(place, 1), undefined)}
                  >
                    {words.remove}
                  </button>
                </div>
                <DealFields plan={plan} rules={rules} onChange={(deal) => change(contracts.with(place, deal), place)} />
              </>
            )}
          </li>
        ))}
      </ol>
      {contracts.length < MOST_DEALS && (
        <button
          type="button"
          class="button"
          onClick={() => change([...contracts, contracts[contracts.length - 1]], contracts.length)}
        >
          {words.addDeal}
        </button>
      )}
    </>
  );
}
