// How a player wants the table to look and behave in this browser. Sounds are in alerts.ts.

import { effect } from "@preact/signals";
import { load, save } from "./storage";

const DEFAULTS = { large: false, askBeforeDiscard: true, shortcuts: true, usefulOnly: false };

export type StoredPreferences = typeof DEFAULTS;

export const preferences = (): StoredPreferences => ({ ...DEFAULTS, ...load("preferences") });

export const choosePreferences = (changes: Partial<StoredPreferences>) =>
  save("preferences", { ...preferences(), ...changes });

export const followLargeMode = () =>
  effect(() => void document.documentElement.classList.toggle("large-mode", preferences().large));
