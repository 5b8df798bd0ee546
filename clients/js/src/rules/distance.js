// The exact number of cards that a hand lacks for a contract. It is the search of `continental_rules.search`.
//
// It chooses only each part's shape: a rank, or a run of places in a suit. A choice lacks the larger of two numbers:
// the gaps that the hand has no wilds for, and its shortfall of the naturals that the cap on wilds demands.

import { cardOf, countOf, isWild, mostWilds, RANKS, SUITS } from "./cards.js";
import { partsOf } from "./contracts.js";

/** @import { Card, Contract, ContractPart, RuleSet } from "../../types/protocol.js" */

const MOST_COPIES = 4; // One for each pack.

/**
 * Where a part could lie. `gaps` and `shortfall` are what it would have with the hand to itself.
 * @typedef {object} Shape
 * @property {number} size
 * @property {number} needs How many naturals.
 * @property {Card[]} cards Those in the hand that are natural in it, with the ones that are not wild first.
 * @property {number} copies How many of one card it can take.
 * @property {number} gaps A wild that stands for itself counts as one, since it can fill no other.
 * @property {number} shortfall
 */

/**
 * The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract.
 * @param {readonly Card[]} hand @param {Contract} contract @param {RuleSet} rules
 */
export function distance(hand, contract, rules) {
  const held = countOf(hand);
  const spare = new Map(held);
  const wildCards = new Set(hand.filter((card) => isWild(card, rules)));
  const wilds = hand.filter((card) => wildCards.has(card)).length;
  // Straights choose first, and the longest first, since a trio can do with any suit that they leave.
  const parts = partsOf(contract).toSorted((a, b) => a.kind.localeCompare(b.kind) || b.size - a.size);
  const shapes = parts.map((part) => shapesOf(part, held, wilds, rules));
  const later = (/** @type {"gaps" | "shortfall"} */ bound) =>
    parts.map((_, depth) => sum(shapes.slice(depth + 1).map((list) => Math.min(...list.map((shape) => shape[bound])))));
  const [laterGaps, laterShortfall] = [later("gaps"), later("shortfall")];
  /** @type {Shape[]} */
  const chosen = [];
  let best = sum(parts.map(({ size }) => size));

  /** Takes every natural that the shape can have out of `spare`. @param {Shape} shape */
  const take = ({ cards, copies, size }) => {
    const taken = cards.flatMap((card) => Array(Math.min(copies, spare.get(card) ?? 0)).fill(card)).slice(0, size);
    for (const card of taken) spare.set(card, (spare.get(card) ?? 0) - 1);
    return taken;
  };

  /** @param {number} depth @param {number} from @param {number} gaps @param {number} shortfall */
  const choose = (depth, from, gaps, shortfall) => {
    if (depth === parts.length) {
      best = Math.max(gaps - wilds, shortfall, 0);
      return;
    }
    const { kind, size } = parts[depth];
    const alike = parts.slice(depth + 1).filter((part) => part.kind === kind && part.size === size).length;
    for (let index = from; index < shapes[depth].length && best > 0; index++) {
      const shape = shapes[depth][index];
      // Equal parts take their shapes in order, so those that follow have no fewer gaps.
      if (gaps + shape.gaps * (1 + alike) + laterGaps[depth + alike] - wilds >= best) return;
      if (shortfall + shape.shortfall + laterShortfall[depth] >= best) continue;
      const taken = take(shape);
      const gapsNow = gaps + shape.size - taken.filter((card) => !wildCards.has(card)).length;
      chosen.push(shape);
      if (gapsNow + laterGaps[depth] - wilds < best) {
        const isCrowded = shape.needs - taken.length > shape.shortfall;
        const short = isCrowded ? jointShortfall(chosen, held) : shortfall + shape.shortfall;
        if (short + laterShortfall[depth] < best) choose(depth + 1, alike ? index : 0, gapsNow, short);
      }
      chosen.pop();
      for (const card of taken) spare.set(card, (spare.get(card) ?? 0) + 1);
    }
  };

  choose(0, 0, 0, 0);
  return best;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The naturals that the shapes lack however they share the hand: the worst shortfall of any group (Hall's theorem).
 * @param {Shape[]} shapes @param {Map<Card, number>} held
 */
function jointShortfall(shapes, held) {
  /** @type {Map<Card, number>} */
  const wanted = new Map();
  /** The worst that adding some of the shapes from `index` on can do to a group. @param {number} index @returns {number} */
  const worst = (index) => {
    if (index === shapes.length) return 0;
    const { cards, copies, needs } = shapes[index];
    let shortfall = needs;
    for (const card of cards) {
      const before = wanted.get(card) ?? 0;
      shortfall -= Math.min(copies, Math.max(0, (held.get(card) ?? 0) - before));
      wanted.set(card, before + copies);
    }
    shortfall += worst(index + 1);
    for (const card of cards) wanted.set(card, (wanted.get(card) ?? 0) - copies);
    return Math.max(shortfall, worst(index + 1));
  };
  return worst(0);
}

/**
 * The part's shapes, with the fewest gaps first.
 * @param {ContractPart} part @param {Map<Card, number>} held @param {number} wilds @param {RuleSet} rules
 */
function shapesOf({ kind, size: least }, held, wilds, rules) {
  /** @param {Card[]} places @param {number} size @param {number} copies @returns {Shape} */
  const shapeOf = (places, size, copies) => {
    const there = places.filter((card) => held.has(card));
    const tame = there.filter((card) => !isWild(card, rules));
    const count = (/** @type {Card[]} */ cards) => sum(cards.map((card) => Math.min(copies, held.get(card) ?? 0)));
    const needs = size - mostWilds(size, rules);
    const [gaps, shortfall] = [Math.max(0, size - count(tame)), Math.max(0, needs - count(there))];
    return { size, needs, cards: [...new Set([...tame, ...there])], copies, gaps, shortfall };
  };
  const shapes =
    kind === "trio"
      ? RANKS.map((rank) =>
          shapeOf(
            SUITS.map((suit) => cardOf(rank, suit)),
            least,
            MOST_COPIES,
          ),
        )
      : straightSizes(least, wilds, rules).flatMap((size) =>
          runsOf(size, rules)
            .filter((run) => size === least || (held.has(run[0]) && held.has(run[size - 1])))
            .map((run) => shapeOf(run, size, 1)),
        );
  const distinct = new Map(shapes.map((shape) => [`${shape.size} ${shape.cards}`, shape]));
  return [...distinct.values()].sort((a, b) => a.gaps - b.gaps || a.shortfall - b.shortfall);
}

/**
 * Under the caps "half" and "fewer" a straight can be legal where no shorter piece of it is, as 5C JK JK 8C 9C is under
 * "fewer". It then holds all the wilds that it may, and is under twice its least size.
 * @param {number} least @param {number} wilds @param {RuleSet} rules
 */
function straightSizes(least, wilds, rules) {
  const sizes = [least];
  if (rules.extra_cards === false || !["half", "fewer"].includes(rules.wild_cap)) return sizes;
  for (let size = least + 1; size < 2 * least && size <= RANKS.length; size++) {
    const cap = mostWilds(size, rules);
    if (cap > mostWilds(size - 1, rules) && cap <= wilds) sizes.push(size);
  }
  return sizes;
}

/** Every run of so many places. @param {number} size @param {RuleSet} rules */
function runsOf(size, rules) {
  const line = [...RANKS, ...(rules.turn_corner ? RANKS : ["A"])];
  const runs = RANKS.map((_, low) => line.slice(low, low + size)).filter((run) => run.length === size);
  return SUITS.flatMap((suit) => runs.map((run) => run.map((rank) => cardOf(rank, suit))));
}
