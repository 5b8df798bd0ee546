// A rule set in a form: its name and size, and the way to change it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { lazy } from "../shared/lazy";
import { presets } from "../shared/presets";
import { isolated, presetName, t } from "../text";
import type { RulesChoice } from "./choice";
import { rulesOf } from "./choice";

export const RulesEditor = lazy(async () => (await import("./rules-editor")).RulesEditor);

/** @param props `more` follows the size in the summary, and `children` are more fields at the top of the editor. */
export function RulesField({
  choice,
  onChange,
  onReset,
  more,
  children,
}: {
  choice: RulesChoice;
  onChange: (choice: RulesChoice) => void;
  onReset?: () => void;
  more?: string;
  children?: ComponentChildren;
}) {
  const [editing, setEditing] = useState(false);
  const { players, contracts } = rulesOf(choice, presets);
  return (
    <>
      <button type="button" class="row settings" onClick={() => setEditing(true)}>
        <span class="two-lines">
          <strong>{choice.name ? isolated(choice.name) : presetName(choice.preset)}</strong>
          <span>{[t.home.size(players, contracts.length), more].filter(Boolean).join(" · ")}</span>
        </span>
        <span class="link">{t.home.change}</span>
      </button>
      {editing && (
        <RulesEditor choice={choice} onChange={onChange} onReset={onReset} onClose={() => setEditing(false)}>
          {children}
        </RulesEditor>
      )}
    </>
  );
}
