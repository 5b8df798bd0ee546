// Short names for the SDK's types, which are generated from the protocol, and the shape of a record.

import type * as sdk from "../js/index.js";

declare global {
  type Answer = sdk.Answer;
  type Card = sdk.Card;
  type Contract = sdk.Contract;
  type DealEnded = sdk.DealEnded;
  type GameRow = sdk.GameRow;
  type Level = sdk.Level;
  type LostClaim = sdk.LostClaim;
  type Meld = sdk.Meld;
  type MeldKind = sdk.Meld["kind"];
  type MeldMove = sdk.LayOff | sdk.Swap;
  type Preset = sdk.Preset;
  type Prompt = sdk.Prompt;
  type Rules = sdk.RuleSet;
  type Snapshot = sdk.Snapshot;
  type TableEvent = sdk.AnyEvent;
  type TableRow = sdk.TableRow;
  type Update = sdk.Update;
  type View = sdk.View;

  /** A finished game: docs/clients/records.md. */
  interface GameRecord {
    format: string;
    version: number;
    table: string;
    /** `going_out_bonus` is left out when it is 0. */
    rules: Rules;
    timing: sdk.Timing;
    practice: boolean;
    shuffle: { secret: string; contributions: string[]; commitment?: string; stacked?: Card[][]; dealer?: number };
    players: { name: string; bot: boolean }[];
    decks: Card[][];
    steps: { seq: number; at: number; events: TableEvent[] }[];
    scores: number[][];
    totals: number[];
    winners: number[];
    /** The settings that the table was made with, if its host changed them. */
    opening?: { rules: Rules; timing: sdk.Timing };
    digest: string;
  }
}
