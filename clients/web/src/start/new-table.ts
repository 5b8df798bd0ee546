// Making a table with the player's own settings.

import { signal } from "@preact/signals";
import { account } from "../account/account";
import { club } from "../club/club";
import { choiceOf, rulesOf } from "../rules/choice";
import { presets } from "../shared/presets";
import { router } from "../shared/router";
import { load, note, save } from "../shared/storage";
import type { Settings } from "./settings";
import { DEFAULT_SETTINGS, tableOptions } from "./settings";

/** The club's rules at the time of the player's latest choice in this visit. Other rules start afresh. */
const departedFrom = signal<string>();

/** What a table has if nothing is chosen, which at a club includes its rules. */
export function usualSettings(): Settings {
  const rules = club.page?.rules;
  return rules ? { ...DEFAULT_SETTINGS, ...choiceOf(rules, presets) } : DEFAULT_SETTINGS;
}

/** What the player last chose for a table. A club's own rules come back at each visit. */
export function chosenSettings(): Settings {
  const saved = { ...DEFAULT_SETTINGS, ...load("settings") };
  const rules = club.page?.rules;
  if (!rules || departedFrom.value === JSON.stringify(rules)) return saved;
  return { ...saved, ...choiceOf(rules, presets) };
}

export function chooseSettings(settings: Settings) {
  save("settings", settings);
  departedFrom.value = JSON.stringify(club.page?.rules);
}

/** @param solo Whether house bots take the other seats at once. */
export async function openNewTable(solo: boolean) {
  const client = await account.online();
  await club.known();
  const settings = chosenSettings();
  const { table, commitment } = await client.request("create_table", {
    ...tableOptions(settings, solo),
    hosted: !solo,
    public: !solo && client.club !== undefined,
  });
  note(table, { commitment, wantedSeat: 0 });
  const seats = solo ? Array.from({ length: rulesOf(settings, presets).players - 1 }, (_, seat) => seat + 1) : [];
  await Promise.all(seats.map((seat) => client.addBot(table, { seat, level: settings.level })));
  router.go({ page: "table", id: table });
}
