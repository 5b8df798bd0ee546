// continental bot "exec:node exec_bot.mjs"
import { createInterface } from "node:readline";

const WILD = ["JK", "AH", "AD"];
const RANKS = "23456789TJQKA";

// How much use a card is: wilds most, then those with company of their rank or near them in their suit.
function worth(card, hand) {
  const near = (other) => other[1] === card[1] && Math.abs(RANKS.indexOf(other[0]) - RANKS.indexOf(card[0])) < 3;
  return WILD.includes(card) ? 99 : hand.filter((other) => other[0] === card[0] || near(other)).length;
}

function choose({ kind, moves }) {
  if (kind === "draw") return moves.find((move) => move.source === "stock");
  if (kind === "may_i") return moves.find((move) => move.type === "pass");
  const meld = moves.find((move) => move.type === "lay_down" || move.type === "lay_off");
  const discards = moves.filter((move) => move.type === "discard");
  const hand = discards.map((move) => move.card);
  return meld ?? discards.sort((a, b) => worth(a.card, hand) - worth(b.card, hand))[0];
}

for await (const line of createInterface({ input: process.stdin })) {
  const { prompt } = JSON.parse(line);
  if (prompt?.moves.length) console.log(JSON.stringify(choose(prompt)));
}
