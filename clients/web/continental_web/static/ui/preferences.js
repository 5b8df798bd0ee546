// What a player chooses for this browser alone.

import { alerts, chooseAlerts } from "../alerts.js";
import { chooseLanguage, LANGUAGES, t } from "../text/index.js";
import { html, useEffect, useState } from "./base.js";
import { checkbox, select } from "./fields.js";

/** A button for each language but the one in use. */
export const OtherLanguages = () =>
  Object.entries(LANGUAGES).map(
    ([code, words]) =>
      words !== t &&
      html`<button type="button" lang=${code} onClick=${() => chooseLanguage(code)}>${words.language}</button>`,
  );

/** The player's choice of alerts, which draws the caller again when it changes here or in another tab. */
export function useAlerts() {
  const [chosen, setChosen] = useState(alerts);
  useEffect(() => {
    const listening = new AbortController();
    for (const change of ["alertschange", "storage"]) addEventListener(change, () => setChosen(alerts()), listening);
    return () => listening.abort();
  }, []);
  return chosen;
}

export function Preferences() {
  const chosen = useAlerts();
  /** @param {keyof typeof chosen} alert */
  const tick = (alert) => checkbox(t.preferences[alert], chosen[alert], (on) => chooseAlerts({ [alert]: on }));
  /** @type {[string, string][]} */
  const languages = Object.entries(LANGUAGES).map(([code, { language }]) => [code, language]);
  return html`
    <div class="preferences">
      ${select(t.preferences.language, document.documentElement.lang, languages, chooseLanguage)}
      ${tick("turnSound")} ${tick("mayISound")}
      ${"vibrate" in navigator && tick("vibration")}
      ${"wakeLock" in navigator && tick("awake")}
    </div>`;
}
