// Comings and goings as sentences.

import { t } from "./index.js";

/** Gives "" for an event that is not worth a line. @param {TableEvent} event @param {import("./narration.js").Namer} name */
export function narrateCompany(event, name) {
  switch (event.type) {
    case "player_away":
    case "player_back":
    case "player_removed":
    case "game_paused":
    case "game_resumed":
      return t.company[event.type](name(event.seat));
    case "host_changed":
      return event.seat === undefined ? "" : t.company.host_changed(name(event.seat));
    default:
      return "";
  }
}
