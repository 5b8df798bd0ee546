// What a player chooses for this browser alone.

import type { ComponentChildren } from "preact";
import { chooseLanguage, LANGUAGES, language, t } from "../text";
import { alerts, chooseAlerts } from "./alerts";
import { Dialog } from "./dialog";
import { Checkbox, Select } from "./fields";
import type { StoredPreferences } from "./stored-preferences";
import { choosePreferences, preferences } from "./stored-preferences";

/** A button for each language but the one in use. */
export const OtherLanguages = () =>
  Object.entries(LANGUAGES).map(
    ([code, { name }]) =>
      code !== language() && (
        <button type="button" lang={code} onClick={() => chooseLanguage(code)}>
          {name}
        </button>
      ),
  );

function Preferences({ children }: { children?: ComponentChildren }) {
  const chosen = alerts();
  const tick = (alert: keyof typeof chosen) => (
    <Checkbox label={t.preferences[alert]} checked={chosen[alert]} onChange={(on) => chooseAlerts({ [alert]: on })} />
  );
  const option = (name: Exclude<keyof StoredPreferences, "usefulOnly">) => (
    <Checkbox
      label={t.preferences[name]}
      checked={preferences()[name]}
      onChange={(on) => choosePreferences({ [name]: on })}
    />
  );
  const languages: [string, string][] = Object.entries(LANGUAGES).map(([code, { name }]) => [code, name]);
  return (
    <div class="preferences">
      <Select label={t.preferences.language} value={language()} choices={languages} onChange={chooseLanguage} />
      {option("large")}
      {option("askBeforeDiscard")}
      {children}
      <div class="with-keyboard">{option("shortcuts")}</div>
      {tick("turnSound")} {tick("mayISound")}
      {"vibrate" in navigator && tick("vibration")}
      {"wakeLock" in navigator && tick("awake")}
    </div>
  );
}

/** `children` are the choices that belong to a seat. */
export const PreferencesDialog = ({ onClose, children }: { onClose: () => void; children?: ComponentChildren }) => (
  <Dialog title={t.preferences.title} onClose={onClose}>
    <Preferences>{children}</Preferences>
  </Dialog>
);
