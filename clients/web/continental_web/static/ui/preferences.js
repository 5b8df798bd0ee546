// What a player chooses for this browser alone.

import { chooseLanguage, LANGUAGES, t } from "../text/index.js";
import { html } from "./base.js";
import { select } from "./fields.js";

/** A button for each language but the one in use. */
export const OtherLanguages = () =>
  Object.entries(LANGUAGES).map(
    ([code, words]) =>
      words !== t &&
      html`<button type="button" lang=${code} onClick=${() => chooseLanguage(code)}>${words.language}</button>`,
  );

export function Preferences() {
  /** @type {[string, string][]} */
  const languages = Object.entries(LANGUAGES).map(([code, { language }]) => [code, language]);
  return select(t.preferences.language, document.documentElement.lang, languages, chooseLanguage);
}
