// Deals a finished game again from its secret, and compares with the record and with what this browser saw.

import { digestOf } from "./digest.js";
import { firstWrongPlay } from "./ledger.js";
import { commitmentOf, cutOf, deckOf, restockOf, shuffleKey } from "./shuffle.js";

/**
 * `commitment` and `contribution` are undefined where this browser has nothing of its own to compare.
 * @typedef {object} Audit
 * @property {boolean} passed
 * @property {boolean} digest Whether the record still gives its own digest.
 * @property {boolean} secret Whether the secret gives the record's commitment.
 * @property {boolean} [commitment] Whether that is the commitment seen before the end.
 * @property {boolean} [contribution] Whether the player's own randomness went in.
 * @property {number} [wrongDeal] The first deal with a card out of place; 0 is the cut.
 * @property {number | "result"} [wrongPlay] The first deal whose cards or scores do not add up.
 * @property {boolean} shuffled Whether the checks of the shuffle passed, whatever the others found.
 */

/** @param {unknown} a @param {unknown} b */
const same = (a, b) => String(a) === String(b);

/** @param {GameRecord} record @param {import("../storage.js").TableNotes} seen @returns {Audit} */
export function audit(record, seen) {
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

/** @param {GameRecord} record @param {import("../storage.js").TableNotes} seen */
function firstWrongDeal({ rules, practice, shuffle, decks, steps }, { seat: own, dealt }) {
  const key = shuffleKey(shuffle.secret, shuffle.contributions);
  const { stacked, dealer: named } = practice ? shuffle : {};
  const cut = typeof named === "number" ? { dealer: named, draws: [] } : cutOf(rules, key);
  /** @param {typeof cut} chosen */
  const spelt = ({ dealer, draws }) => [dealer, draws.map(({ seat, card }) => seat + card)];
  let [deal, restocks] = [0, 0];
  /** @type {Card[]} */
  let stock = [];
  /** @type {Card[]} */
  let pile = [];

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
        if (own !== undefined && dealt?.[deal] && !same(dealt[deal], hands[own])) return deal;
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
