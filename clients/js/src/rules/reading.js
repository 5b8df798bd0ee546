// Reads a list of cards as the server reads a meld in a lay-down, and finds where its wilds can go.

import { hasRank, isWild, JOKER, MELD_SIZE, RANKS, rankAbove, takeOut } from "./cards.js";
import { cardAt, faultOf, MAX_STRAIGHT, turnsCorner, wildPlaces } from "./melds.js";

/** @import { Card, Contract, Reason, RuleSet } from "../../types/protocol.js" */
/** @import { MeldShape } from "./melds.js" */

// Every order of six wilds. With more in one straight, this bounds the time, and a placing may be missed.
const MOST_ORDERS = 720;

/**
 * The trio, the straight, or both in that order, that the cards make as listed. With neither, `reason` is the one
 * that the server would give. Three cards make a straight only for a `contract` that asks for one so short.
 * @param {readonly Card[]} cards @param {RuleSet} rules @param {Contract} [contract]
 * @returns {{melds: MeldShape[], reason?: Reason}}
 */
export function readMeld(cards, rules, contract) {
  if (cards.length < MELD_SIZE.trio) return { melds: [], reason: "meld_too_short" };
  const readings = [readTrio(cards, rules), readStraight(cards, rules, shortestStraight(contract))];
  const melds = readings.filter((reading) => typeof reading !== "string");
  if (melds.length) return { melds };
  const reasons = readings.filter((reading) => typeof reading === "string");
  return { melds, reason: reasons.find((reason) => reason !== "not_a_meld") ?? "not_a_meld" };
}

/**
 * Each legal straight that uses all of the cards, lowest first. Send its `cards` in a lay-down, and the server lays
 * exactly that straight. With over six wilds, a rare one may be missing.
 * @param {readonly Card[]} cards @param {RuleSet} rules @param {Contract} [contract] As for `readMeld`.
 * @returns {MeldShape[]}
 */
export function placings(cards, rules, contract) {
  if (cards.length < shortestStraight(contract)) return [];
  const legal = arrangements(cards, rules).filter((straight) => !faultOf(straight, rules));
  return legal.flatMap((straight) => spelling(straight, rules) ?? []);
}

/**
 * Each way to lay the cards in sequence with wilds in the gaps, however few the cards or many the wilds. It suits a
 * straight that is still being built.
 * @param {readonly Card[]} cards @param {RuleSet} rules
 * @returns {MeldShape[]}
 */
export function arrangements(cards, rules) {
  return everySpan(cards, anchorsOf(cards, rules)).filter((straight) => {
    const gaps = wildPlaces(straight).map((place) => straight.cards[place]);
    const inSequence = gaps.length < cards.length && gaps.every((card) => isWild(card, rules));
    return inSequence && cards.length <= MAX_STRAIGHT && (rules.turn_corner || !turnsCorner(straight));
  });
}

/** @param {Contract} [contract] */
const shortestStraight = (contract) =>
  Math.min(
    MELD_SIZE.straight,
    ...(contract?.melds ?? []).flatMap(({ kind, size }) => (kind === "straight" ? size : [])),
  );

/** The cards that must be natural, or failing those, the ones that could be. @param {readonly Card[]} cards @param {RuleSet} rules */
function anchorsOf(cards, rules) {
  const naturals = cards.filter((card) => !isWild(card, rules));
  return naturals.length ? naturals : cards.filter((card) => card !== JOKER);
}

/** @param {readonly Card[]} cards @param {RuleSet} rules @returns {MeldShape | Reason} */
function readTrio(cards, rules) {
  /** @param {Card} anchor */
  const company = (anchor) => cards.filter((card) => hasRank(card, anchor[0])).length;
  const [anchor] = anchorsOf(cards, rules).sort((a, b) => company(b) - company(a));
  if (!anchor) return "too_many_wilds";
  const trio = /** @type {MeldShape} */ ({ kind: "trio", cards: [...cards], rank: anchor[0] });
  return faultOf(trio, rules) ?? trio;
}

/** @param {readonly Card[]} cards @param {RuleSet} rules @param {number} shortest @returns {MeldShape | Reason} */
function readStraight(cards, rules, shortest) {
  const anchors = anchorsOf(cards, rules);
  if (!anchors.length) return "too_many_wilds";
  const fixed = !isWild(anchors[0], rules);
  if (fixed && anchors.some((card) => card[1] !== anchors[0][1])) return "not_a_meld";
  if (cards.length > MAX_STRAIGHT) return "straight_too_long";
  if (fixed && new Set(anchors).size < anchors.length) return "not_a_meld";

  /** @param {MeldShape} straight */
  const isLegal = (straight) => !faultOf(straight, rules);
  const listed = [[...cards], [...cards].reverse()].flatMap((order) =>
    anchors.map((anchor) => straightOf(order, rankAbove(anchor[0], -order.indexOf(anchor)), anchor[1])),
  );
  const [asListed] = listed.filter(isLegal).sort((a, b) => wildPlaces(a).length - wildPlaces(b).length);
  const spans = asListed ? [asListed] : everySpan(cards, anchors);
  const found = spans.filter(isLegal);
  if (found.length && cards.length < shortest) return "meld_too_short";
  if (found.length) return found.length > 1 ? "ambiguous_straight" : found[0];
  const faults = [...listed, ...spans].map((straight) => faultOf(straight, rules));
  return /** @type {const} */ (["too_many_wilds", "turns_corner"]).find((r) => faults.includes(r)) ?? "not_a_meld";
}

/** @param {Card[]} cards @param {string} rank @param {string} suit */
const straightOf = (cards, rank, suit) => /** @type {MeldShape} */ ({ kind: "straight", cards, rank, suit });

/**
 * The cards over the places from each rank up, in the anchors' suits: each in its own place if it has one, and the
 * rest in the gaps.
 * @param {readonly Card[]} cards @param {Card[]} anchors
 */
function everySpan(cards, anchors) {
  return [...new Set(anchors.map((anchor) => anchor[1]))].flatMap((suit) =>
    RANKS.map((rank) => {
      const [span, spare] = [straightOf([], rank, suit), [...cards]];
      const own = cards.map((_, place) => cardAt(span, place)).map((card) => takeOut(spare, card) && card);
      return { ...span, cards: own.flatMap((card) => card || spare.splice(0, 1)) };
    }),
  );
}

/**
 * The straight with its wilds in an order that the server reads as this very straight. A wild that has a rank can make
 * a list read as another one, unless it goes in another gap.
 * @param {MeldShape} straight @param {RuleSet} rules
 */
function spelling(straight, rules) {
  const gaps = wildPlaces(straight);
  let tries = 0;
  for (const wilds of ordersOf(gaps.map((place) => straight.cards[place]))) {
    const meld = { ...straight, cards: straight.cards.map((card, place) => wilds[gaps.indexOf(place)] ?? card) };
    if (isSame(readStraight(meld.cards, rules, meld.cards.length), meld)) return meld;
    if (++tries === MOST_ORDERS) break;
  }
  return undefined;
}

/** Each distinct order, starting with the given one. @param {Card[]} cards @returns {Generator<Card[]>} */
function* ordersOf(cards) {
  if (!cards.length) yield [];
  for (const first of new Set(cards)) {
    for (const rest of ordersOf(cards.toSpliced(cards.indexOf(first), 1))) yield [first, ...rest];
  }
}

/** @param {MeldShape | Reason} reading @param {MeldShape} straight */
const isSame = (reading, { rank, suit, cards }) =>
  typeof reading !== "string" && reading.rank === rank && reading.suit === suit && `${reading.cards}` === `${cards}`;
