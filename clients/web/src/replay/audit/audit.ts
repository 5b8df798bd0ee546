// Deals a finished game again from its secret, and compares with the record and with what this browser saw.

import type { Card } from "continental-client";
import type { TableNotes } from "../../shared/storage";
import type { GameRecord } from "../record";
import { digestOf } from "./digest";
import { firstWrongPlay } from "./ledger";
import { commitmentOf, cutOf, deckOf, restockOf, shuffleKey } from "./shuffle";

/** `commitment` and `contribution` are undefined where this browser has nothing of its own to compare. */
export interface Audit {
  passed: boolean;
  /** Whether the record still gives its own digest. */
  digest: boolean;
  /** Whether the secret gives the record's commitment. */
  secret: boolean;
  /** Whether that is the commitment seen before the end. */
  commitment?: boolean;
  /** Whether the player's own randomness went in. */
  contribution?: boolean;
  /** The first deal with a card out of place; 0 is the cut. */
  wrongDeal?: number;
  /** The first deal whose cards or scores do not add up. */
  wrongPlay?: number | "result";
  /** Whether the checks of the shuffle passed, whatever the others found. */
  shuffled: boolean;
}

const same = (a: unknown, b: unknown) => String(a) === String(b);

export function audit(record: GameRecord, seen: TableNotes): Audit {
  const { secret, commitment, contributions } = record.shuffle;
  const { seat, entropy } = seen;
  const hash = commitmentOf(secret);
  const checks = {
    secret: (record.practice && !commitment) || hash === commitment,
    commitment: seen.commitment ? hash === seen.commitment && !record.practice : undefined,
    contribution: seat === undefined || !entropy || record.practice ? undefined : contributions[seat] === entropy,
  };
  const wrongDeal = firstWrongDeal(record, seen);
  const shuffled = wrongDeal === undefined && !Object.values(checks).includes(false);
  const [digest, wrongPlay] = [digestOf(record) === record.digest, firstWrongPlay(record)];
  return { ...checks, wrongDeal, shuffled, digest, wrongPlay, passed: shuffled && digest && wrongPlay === undefined };
}

function firstWrongDeal({ rules, practice, shuffle, decks, steps }: GameRecord, { seat: own, dealt }: TableNotes) {
  const key = shuffleKey(shuffle.secret, shuffle.contributions);
  const { stacked, dealer: named } = practice ? shuffle : {};
  const cut = typeof named === "number" ? { dealer: named, draws: [] } : cutOf(rules, key);
  const spelt = ({ dealer, draws }: typeof cut) => [dealer, draws.map(({ seat, card }) => seat + card)];
  let [deal, restocks] = [0, 0];
  let stock: Card[] = [];
  let pile: Card[] = [];

  for (const event of steps.flatMap(({ events }) => events)) {
    switch (event.type) {
      case "dealer_chosen":
        if (!same(spelt(event), spelt(cut))) return deal;
        break;
      case "deal_started": {
        [deal, restocks] = [deal + 1, 0];
        stock = deckOf(rules, key, deal, stacked?.[deal - 1]);
        if (!same(stock, decks[deal - 1]) || event.dealer !== (cut.dealer + deal - 1) % rules.players) return deal;
        const size = rules.contracts[deal - 1]?.hand_size ?? rules.hand_size;
        const out = stock.splice(0, size * rules.players);
        const hands = Array.from({ length: rules.players }, (_, seat) =>
          out.filter((_, place) => (event.dealer + 1 + place) % rules.players === seat),
        );
        pile = stock.splice(0, 1);
        if (!same(hands, event.hands) || !same(pile, event.upcard)) return deal;
        if (own !== undefined && dealt?.[deal]?.length && !same(dealt[deal], hands[own])) return deal;
        break;
      }
      case "discarded":
        pile.push(event.card);
        break;
      case "may_i_granted":
        if (event.card !== pile.pop()) return deal;
        break;
      case "drew":
        if (event.card !== (event.source === "discard" ? pile.pop() : stock.shift())) return deal;
        break;
      case "stock_turned":
        restocks += 1;
        stock = rules.stock === "reshuffled" ? restockOf(pile, key, deal, restocks) : pile;
        pile = [];
        break;
    }
  }
  return undefined;
}
