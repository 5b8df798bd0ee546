// The wire protocol, as far as the web table uses it.

type Card = string;
type Level = "easy" | "normal" | "strong";
type End = "low" | "high";
type MeldKind = "trio" | "straight";

interface Contract {
  trios: number;
  straights: number;
}

interface Rules {
  preset: string;
  players: number;
  packs: number;
  jokers_per_pack: number;
  hand_size: number;
  contracts: (Contract & { hand_size?: number })[];
  points: Record<string, number>;
  wilds: ("jokers" | "red_aces" | "twos")[];
  wild_cap: "half" | "fewer" | "one" | "any";
  swap_wilds: "never" | "straights" | "any";
  turn_corner: boolean;
  must_lay_down: boolean;
  lay_off: "same_turn" | "later";
  last_deal_all_at_once: boolean;
  may_i: "arrival" | "seat_order" | "off";
  claims_per_deal: number | null;
  discarder_may_claim: boolean;
  claim_when_down: boolean;
  penalty_cards: number;
  stock: "turned" | "reshuffled";
  /** A record leaves it out when it is 0. */
  going_out_bonus?: number;
}

interface Timing {
  window_ms: number;
  turn_ms: number;
  pause_ms: number;
  bot_ms: number;
}

interface Meld {
  id: number;
  seat: number;
  kind: MeldKind;
  cards: Card[];
  rank: string;
  suit?: string;
}

interface Seat {
  name: string;
  bot: boolean;
  away: boolean;
  cards: number;
  down: boolean;
  total: number;
  claims_won: number;
  level?: Level;
  entropy?: string;
}

interface Offer {
  card: Card;
  eligible: number[];
  closes_at: number;
  open: boolean;
  claims: number[];
  passed: number[];
  declined: boolean;
}

interface DealEnded {
  type: "deal_ended";
  deal: number;
  reason: "went_out" | "stock_out" | "stalled";
  hands: Card[][];
  points: number[];
  totals: number[];
  out?: number;
}

interface View {
  status: "waiting" | "playing" | "between_deals" | "finished";
  rules: Rules;
  timing: Timing;
  practice: boolean;
  seats: (Seat | null)[];
  stock: number;
  stock_turned: boolean;
  discards: Card[];
  melds: Meld[];
  scores: number[][];
  deal?: number;
  dealer?: number;
  contract?: Contract;
  turn?: number;
  hand?: Card[];
  window?: Offer;
  ended?: DealEnded;
  winners?: number[];
  commitment?: string;
  secret?: string;
}

interface DealStarted {
  type: "deal_started";
  deal: number;
  dealer: number;
  contract: Contract;
  upcard: Card;
  stock: number;
  hand?: Card[];
  hands?: Card[][];
}

type TableEvent =
  | { type: "player_joined"; seat: number; name: string; bot: boolean; level?: Level; entropy?: string }
  | { type: "player_left" | "player_away" | "player_back" | "timed_out"; seat: number }
  | { type: "turn_started" | "passed" | "declined"; seat: number }
  | { type: "dealer_chosen"; dealer: number; draws: { seat: number; card: Card }[] }
  | DealStarted
  | { type: "window_opened"; card: Card; eligible: number[]; closes_at: number }
  | { type: "may_i_claimed"; seat: number; place: number }
  | { type: "window_closed" }
  | { type: "may_i_granted" | "discarded"; seat: number; card: Card }
  | { type: "stock_turned"; stock: number }
  | { type: "drew"; seat: number; source: "stock" | "discard" | "penalty"; card?: Card }
  | { type: "laid_down"; seat: number; melds: Meld[] }
  | { type: "laid_off"; seat: number; meld: number; card: Card; end?: End }
  | { type: "swapped"; seat: number; meld: number; card: Card; wild: Card; place: number }
  | { type: "clocks_restarted"; closes_at?: number }
  | DealEnded
  | { type: "game_ended"; totals: number[]; winners: number[]; secret?: string };

type MeldMove = { type: "lay_off" | "swap"; meld: number; card: Card; end?: End };

type Move =
  | { type: "draw"; source: "stock" | "discard" }
  | { type: "may_i" | "pass" }
  | { type: "lay_down"; melds: Card[][] }
  | MeldMove
  | { type: "discard"; card: Card };

interface Prompt {
  id: number;
  kind: "draw" | "may_i" | "play" | "wait";
  moves: Move[];
  deadline?: number;
}

interface Update {
  type: "update";
  table: string;
  seq: number;
  at: number;
  events: TableEvent[];
  prompt?: Prompt;
}

interface Snapshot {
  type: "snapshot";
  table: string;
  seq: number;
  at: number;
  view: View;
  seat?: number;
  prompt?: Prompt;
  missed?: Update[];
}

interface TableRow {
  table: string;
  status: View["status"];
  free_seats: number;
  preset: string;
  names: (string | null)[];
}

interface GameRow {
  table: string;
  at: number;
  seat: number;
  names: string[];
  totals: number[];
  winners: number[];
}

/** The reply to each command. */
interface Replies {
  hello: { name: string; token: string; at: number };
  ping: { at: number };
  create_table: { table: string; commitment?: string };
  rematch: { table: string; commitment?: string };
  list_games: { games: GameRow[] };
  join: Snapshot;
  watch: Snapshot;
}

/** A finished game: docs/records.md. */
interface GameRecord {
  format: string;
  version: number;
  table: string;
  rules: Rules;
  timing: Timing;
  practice: boolean;
  shuffle: { secret: string; contributions: string[]; commitment?: string; stacked?: Card[][]; dealer?: number };
  players: { name: string; bot: boolean }[];
  decks: Card[][];
  steps: { seq: number; at: number; events: TableEvent[] }[];
  digest: string;
}
