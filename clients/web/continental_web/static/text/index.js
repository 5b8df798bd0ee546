// The language in use: the browser's, until the player chooses one.

import { ClientError, JOKER, OutcomeUnknown, Refused } from "../sdk/index.js";
import { load, save } from "../storage.js";
import { whyBadRules } from "./bad-rules.js";
import { en } from "./en/index.js";
import { es } from "./es/index.js";
import { sv } from "./sv/index.js";

/** @typedef {Record<string, string>} Words */

/** @type {Record<string, typeof en>} */
export const LANGUAGES = { en, es, sv };

export let t = en;

/** @param {string} code */
function speak(code) {
  t = LANGUAGES[code];
  document.documentElement.lang = code;
}

const wanted = [load("language"), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
speak(wanted.find((code) => code && Object.hasOwn(LANGUAGES, code)) ?? "en");

/** @param {string} code */
export function chooseLanguage(code) {
  save("language", code);
  speak(code);
  dispatchEvent(new Event("languagechange"));
}

// Sentences carry cards between control characters, which no player's name can hold.
const MARK = "\u0001";

/** @param {Card} card */
export const marked = (card) => MARK + card + MARK;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A name, fit to stand in a line with other words. One that runs from right to left is fenced in, or it would draw its
 * neighbours into its own order. So is one that reads as "You", which some languages would give the wrong verb.
 * @param {string} name
 */
export function isolated(name) {
  const plain = name.replace(/[\p{Bidi_Control}\p{Cc}\p{Zl}\p{Zp}]/gu, "");
  return RIGHT_TO_LEFT.test(plain) || plain === t.you ? `\u2068${plain}\u2069` : plain;
}

/** Words at the even places and cards at the odd ones. @param {string} sentence */
export const partsOf = (sentence) => sentence.split(MARK);

/** @param {string} card */
export const cardName = (card) => (card === JOKER ? t.cards.joker : t.cards.name(card[0], card[1]));

/** @param {string} sentence */
export const spoken = (sentence) =>
  partsOf(sentence)
    .map((part, place) => (place % 2 ? cardName(part) : part))
    .join("");

/** @param {string} preset */
export const presetName = (preset) => t.presets[preset] ?? preset;

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof ClientError)) throw error;
  if (error instanceof OutcomeUnknown && error.cause) return t.errors.unavailable;
  if (!(error instanceof Refused)) return t.errors.offline;
  const { limit = "", reason = "", cause = "" } = error.frame;
  const words = t.limits[limit] ?? t.reasons[reason] ?? t.causes[cause] ?? t.errors[error.code] ?? error.message;
  if (error.code !== "bad_message") return words;
  // Of any other fault, only the server knows the field.
  return whyBadRules(error.message, t) ?? `${words} ${error.message}`;
}
