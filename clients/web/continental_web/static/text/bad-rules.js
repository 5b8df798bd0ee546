// Why the server refused a rule set, in the page's language.
//
// The server says this in English alone, so its sentences are matched here. These are all that the page's options can
// bring about, and a test holds them against the server's own.

/** @typedef {typeof import("./en/index.js").en} Language */

/** Undefined for any other message. @param {string} message @param {Language} t */
export function whyBadRules(message, { badRules }) {
  /** @param {RegExp} pattern */
  const numbers = (pattern) => message.match(pattern)?.slice(1).map(Number);
  const contract = numbers(/the contract of deal (\d+), .* takes (\d+) cards and a hand has (\d+)/);
  if (contract) return badRules.contractTooBig(contract[0], contract[1], contract[2]);
  const deck = numbers(/too few cards: .* take (\d+), and there are (\d+)/);
  if (deck) return badRules.tooFewCards(deck[0], deck[1]);
  const melds = numbers(/`last_deal_all_at_once` takes only trios, or at most (\d+) melds/);
  if (melds) return badRules.tooManyAtOnce(melds[0]);
  return message.includes("a joker that is not wild") ? badRules.tameJokers : undefined;
}
