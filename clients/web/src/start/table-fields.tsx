// What a host chooses for a table beside its rules.

import { choicesOf, Select } from "../shared/fields";
import { t } from "../text";
import type { Settings } from "./settings";

export function TableFields({ settings, onChange }: { settings: Settings; onChange: (settings: Settings) => void }) {
  const words = t.options;
  const paces = choicesOf(words.paces).filter(([pace]) => pace !== "custom" || pace === settings.pace);
  return (
    <>
      <Select
        label={words.pace}
        value={settings.pace}
        choices={paces}
        onChange={(pace) => onChange({ ...settings, pace })}
      />
      <Select
        label={words.level}
        value={settings.level}
        choices={choicesOf(t.levels)}
        onChange={(level) => onChange({ ...settings, level })}
      />
    </>
  );
}
