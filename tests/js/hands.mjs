// Reads rule sets and cases on standard input, and prints what the SDK's helpers say of each case.
import { text } from "node:stream/consumers";
import { distance, fits, placings, readMeld, swapPlace } from "../../clients/js/src/index.js";

const { ruleSets, cases } = JSON.parse(await text(process.stdin));
const shown = ({ kind, rank, suit, cards }) => [kind, rank, suit ?? null, cards];

for (const { rule_set, hand, contract, listed } of cases) {
  const rules = ruleSets[rule_set];
  const { melds, reason } = readMeld(listed, rules, contract);
  const laid = melds.map((meld, id) => ({ ...meld, id, seat: 0 }));
  const answer = {
    distance: distance(hand, contract, rules),
    placings: placings(listed, rules, contract).map(shown),
    reading: reason ?? melds.map(shown),
    fits: hand.map((card) => fits(card, laid, rules).map(({ meld, end }) => [meld, end ?? null])),
    swaps: hand.map((card) => laid.map((meld) => swapPlace(card, meld, rules) ?? null)),
  };
  console.log(JSON.stringify(answer));
}
