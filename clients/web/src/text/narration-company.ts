// Comings and goings as sentences.

import type { AnyEvent } from "continental-client";
import { t } from "./index";
import type { Namer } from "./narration";

/** Gives "" for an event that is not worth a line. */
export function narrateCompany(event: AnyEvent, name: Namer) {
  switch (event.type) {
    case "player_away":
    case "player_back":
    case "player_removed":
    case "game_paused":
    case "game_resumed":
      return t.company[event.type](name(event.seat));
    case "hints_set":
      return (event.on ? t.coach.hintsAllowed : t.coach.hintsStopped)(name(event.seat));
    case "host_changed":
      return event.seat === undefined ? "" : t.company.host_changed(name(event.seat));
    default:
      return "";
  }
}
