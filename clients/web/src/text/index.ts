// The language in use: the browser's, until the player chooses one.

import { computed, signal } from "@preact/signals";
import type { Card } from "continental-client";
import { ClientError, JOKER, OutcomeUnknown, Refused } from "continental-client";
import { useLayoutEffect } from "preact/hooks";
import { BadRecord } from "../replay/record";
import { download } from "../shared/lazy";
import { load, save } from "../shared/storage";
import { whyBadRules } from "./bad-rules";
import { en } from "./en";
import { hasOwnWords, reworded } from "./own-words";

export type Words = Record<string, string>;

export type Language = typeof en;

/** English is part of the page, so that a failed download can be put in words. */
export const LANGUAGES: Record<string, { name: string; words: () => Promise<Language> }> = {
  en: { name: "English", words: async () => en },
  es: { name: "Español", words: async () => (await import("./es")).es },
  sv: { name: "Svenska", words: async () => (await import("./sv")).sv },
};

const STARTING_PATIENCE_MS = 5_000;
const inUse = signal({ code: "en", words: en });
let wantedCode = "en";

/** Whether the language that the player wants could not be downloaded. */
export const missingLanguage = signal(false);

/** The presets of the games on the screen, of which the last is the topmost. */
const gamesShown = signal<{ preset: string }[]>([]);
const ownWords = computed(() => reworded(inUse.value.words, inUse.value.words.ownWords));
const wordsNow = computed(() => (hasOwnWords(gamesShown.value.at(-1)?.preset) ? ownWords.value : inUse.value.words));

/** While the caller is drawn, the page uses this game's own words. */
export function useWordsOf(preset: string | undefined) {
  useLayoutEffect(() => {
    if (!preset) return undefined;
    const game = { preset };
    gamesShown.value = [...gamesShown.peek(), game];
    return () => {
      gamesShown.value = gamesShown.peek().filter((other) => other !== game);
    };
  }, [preset]);
}

/** The words of the language in use. Whatever reads them is drawn again in a new language. */
export const t = new Proxy(en, { get: (_, key) => Reflect.get(wordsNow.value, key) });

/** The code of the language in use, for dates and numbers. */
export const language = () => inUse.value.code;

async function speak(code: string) {
  wantedCode = code;
  const words = await download(LANGUAGES[code].words);
  if (code !== wantedCode) return;
  missingLanguage.value = !words;
  if (!words) return;
  inUse.value = { code, words };
  document.documentElement.lang = code;
}

/** Ends when the page can be drawn: in the right language, or in English while that one is slow to come. */
export function startLanguage() {
  const wanted = [load("language"), ...navigator.languages.map((tag) => tag.split("-")[0].toLowerCase())];
  const speaking = speak(wanted.find((code) => code && Object.hasOwn(LANGUAGES, code)) ?? "en");
  return Promise.race([speaking, new Promise((resolve) => setTimeout(resolve, STARTING_PATIENCE_MS))]);
}

export function chooseLanguage(code: string) {
  save("language", code);
  return speak(code);
}

// Sentences carry cards between control characters, which no player's name can hold.
const MARK = "\u0001";

export const marked = (card: Card) => MARK + card + MARK;

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A name, fit to stand in a line with other words. One that runs from right to left is fenced in, or it would draw its
 * neighbours into its own order. So is one that reads as "You", which some languages would give the wrong verb.
 */
export function isolated(name: string) {
  const plain = name.replace(/[\p{Bidi_Control}\p{Cc}\p{Zl}\p{Zp}]/gu, "");
  return RIGHT_TO_LEFT.test(plain) || plain === t.you ? `\u2068${plain}\u2069` : plain;
}

/** Words at the even places and cards at the odd ones. */
export const partsOf = (sentence: string) => sentence.split(MARK);

export const cardName = (card: string) => (card === JOKER ? t.cards.joker : t.cards.name(card[0], card[1]));

export const spoken = (sentence: string) =>
  partsOf(sentence)
    .map((part, place) => (place % 2 ? cardName(part) : part))
    .join("");

export const presetName = (preset: string) => t.presets[preset] ?? preset;

export function explain(error: unknown) {
  if (error instanceof BadRecord) return t.replay[error.why];
  if (!(error instanceof ClientError)) throw error;
  if (error instanceof OutcomeUnknown && error.cause) return t.errors.unavailable;
  if (!(error instanceof Refused)) return t.errors.offline;
  const { limit = "", reason = "", cause = "" } = error.frame;
  const words = t.limits[limit] ?? t.reasons[reason] ?? t.causes[cause] ?? t.errors[error.code] ?? error.message;
  if (error.code !== "bad_message") return words;
  // Of any other fault, only the server knows the field.
  return (error.badRules && whyBadRules(error.badRules)) ?? `${words} ${error.message}`;
}
