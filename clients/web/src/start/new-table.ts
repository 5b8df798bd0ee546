// Making a table with the player's own settings.

import { account } from "../account/account";
import { presets } from "../shared/presets";
import { router } from "../shared/router";
import { load, note, save } from "../shared/storage";
import type { Settings } from "./settings";
import { DEFAULT_SETTINGS, rulesOf, tableOptions } from "./settings";

/** What the player last chose for a table. */
export const chosenSettings = (): Settings => ({ ...DEFAULT_SETTINGS, ...load("settings") });

export const chooseSettings = (settings: Settings) => save("settings", settings);

/** @param solo Whether house bots take the other seats at once. */
export async function openNewTable(solo: boolean) {
  const client = await account.online();
  const settings = chosenSettings();
  const { table, commitment } = await client.request("create_table", {
    ...tableOptions(settings, solo),
    hosted: !solo,
  });
  note(table, { commitment, wantedSeat: 0 });
  const seats = solo ? Array.from({ length: rulesOf(settings, presets).players - 1 }, (_, seat) => seat + 1) : [];
  await Promise.all(seats.map((seat) => client.addBot(table, { seat, level: settings.level })));
  router.go({ page: "table", id: table });
}
