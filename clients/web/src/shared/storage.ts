// What this browser remembers between visits. Reading is reactive, also to what another tab saves.

import type { Signal } from "@preact/signals";
import { signal, untracked } from "@preact/signals";
import type { Card, Step } from "continental-client";
import type { KeptPlayer } from "../account/players";
import type { Settings } from "../start/settings";
import type { SavedHand } from "../table/hand";
import type { Line } from "../table/log";
import type { Alerts } from "./alerts";
import type { StoredPreferences } from "./stored-preferences";

// Two servers behind one proxy share an origin, but not their players.
const PREFIX = `continental:${new URL(".", location.href).pathname}:`;
const TABLES_KEPT = 50;

export interface TableNotes {
  touched?: number;
  seat?: number;
  /** Of a table that the player made, or asked for as a rematch. */
  wantedSeat?: number;
  finished?: boolean;
  /** Whether the game was in play, with the player in `seat`, when this browser last saw it. */
  playing?: boolean;
  /** Who was given that seat, or "" if the player was removed. */
  lostTo?: string;
  /** The seats whose chat is hidden. */
  muted?: number[];
  /** The number of the step after which those were their seats. */
  mutedAt?: number;
  /** The first one seen before the game started. */
  commitment?: string;
  /** This player's contribution to the shuffle. */
  entropy?: string;
  /** The hand that the player got in each deal. */
  dealt?: Record<number, Card[]>;
  /** The step after which this browser saw the present deal. */
  logFrom?: Step;
  /** Who had the seats then. */
  logNames?: string[];
  /** The lines until then, if a seat changed hands. They spare asking for the whole game. */
  logBefore?: Line[];
  hand?: SavedHand;
}

/** Players have these from earlier releases, so a key keeps its name and its meaning. */
interface ForBrowser {
  player: KeptPlayer;
  otherPlayers: KeptPlayer[];
  language: string;
  alerts: Alerts;
  preferences: StoredPreferences;
  chatOff: boolean;
  primerDismissed: boolean;
  guideDone: boolean;
  /** The time of the latest notice of a member's new device that was dismissed. */
  returnsSeenAt: number;
  settings: Settings;
  /** By "PLAYER/TABLE". Release 0.2.0 named only the table. */
  tables: Record<string, TableNotes>;
}

interface ForTab {
  /** The id of the player whom this tab shows. */
  player: string;
  /** While this tab seeks a rated game: the matches that the player had before. */
  seek: string[];
  /** The text of the saved game that was last opened. */
  openedRecord: string;
  /** The code of an invitation to the club, until it is used. */
  invitation: string;
  /** While this tab asks the admins to be let back as a member. */
  returning: { name: string; attempt: string };
}

/** JSON values by key, in one of the browser's stores. */
class Store<Values> {
  /** Serves for the life of the page where the browser refuses to store. */
  readonly #unsaved = new Map<string, string>();
  readonly #revisions = new Map<string, Signal<number>>();

  /** @param area A function, since merely naming a store throws where the browser blocks it. */
  constructor(private readonly area: () => Storage) {
    addEventListener("storage", ({ key }) => {
      for (const known of this.#revisions.keys()) if (key === null || key === PREFIX + known) this.#changed(known);
    });
  }

  load = <K extends keyof Values & string>(key: K): Values[K] | undefined => {
    this.#revisionOf(key).value;
    try {
      return JSON.parse(this.#unsaved.get(key) ?? this.area().getItem(PREFIX + key) ?? "null") ?? undefined;
    } catch {
      return undefined;
    }
  };

  save = <K extends keyof Values & string>(key: K, value: Values[K] | undefined) => {
    const text = JSON.stringify(value ?? null);
    try {
      this.area().setItem(PREFIX + key, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
    this.#changed(key);
  };

  #revisionOf(key: string) {
    const revision = this.#revisions.get(key) ?? signal(0);
    this.#revisions.set(key, revision);
    return revision;
  }

  #changed(key: string) {
    const revision = this.#revisionOf(key);
    revision.value = revision.peek() + 1;
  }
}

const browserStore = new Store<ForBrowser>(() => localStorage);
export const load = browserStore.load;
export const save = browserStore.save;

/** What outlasts a reload, but is this tab's alone. */
export const tabStore = new Store<ForTab>(() => sessionStorage);

const allNotes = () => Object.entries(load("tables") ?? {}).sort(([, a], [, b]) => (b.touched ?? 0) - (a.touched ?? 0));

/** What one player saw at a table must not be shown to, or held against, the browser's next. */
const keyOf = (table: string) => `${tabStore.load("player") ?? ""}/${table}`;

/** The present player's tables, latest first. */
export const visitedTables = () =>
  allNotes().flatMap(([key, notes]): [string, TableNotes][] => {
    const table = key.slice(key.indexOf("/") + 1);
    return key === table || key === keyOf(table) ? [[table, notes]] : [];
  });

export const notesOn = (table: string): TableNotes => visitedTables().find(([id]) => id === table)?.[1] ?? {};

export function note(table: string, changes: TableNotes) {
  untracked(() => {
    const others = allNotes().filter(([key]) => key !== table && key !== keyOf(table));
    const notes = { ...notesOn(table), ...changes, touched: Date.now() };
    save("tables", { ...Object.fromEntries(others.slice(0, TABLES_KEPT - 1)), [keyOf(table)]: notes });
  });
}
