// The exact number of cards that a hand lacks for a contract.
//
// Each meld takes some cards that stand for themselves, and its other places are gaps. Wilds fill gaps up to the cap,
// so a choice of melds lacks the gaps beyond the caps, or all the gaps less the wilds, whichever is more.

import { cardOf, countOf, isWild, JOKER, MELD_SIZE, mostWilds, RANKS, rankAbove, SUITS } from "./cards.js";

/** @import { Card, Contract, RuleSet } from "../../types/protocol.js" */

/**
 * A meld begun.
 * @typedef {object} Start
 * @property {number} gaps With the wilds that stand for themselves, as those can fill no other gap.
 * @property {number} beyondCap The gaps that no wild may fill.
 * @property {string[]} takes The cards and the rank groups that it uses up, with repeats.
 */

// Under the cap "fewer", 5C JK JK 8C 9C and 4C 5C JK JK JK 9C TC are legal and no shorter part of them is.
const LONGER_STRAIGHTS = [5, 7];

/**
 * The fewest cards to add, whether or not they can still be had. 0 means that the hand holds the contract.
 * @param {readonly Card[]} hand @param {Contract} contract @param {RuleSet} rules
 */
export function distance(hand, contract, rules) {
  const held = countOf([...hand, ...hand.filter((card) => card !== JOKER).map((card) => rankGroup(card, rules))]);
  const wilds = hand.filter((card) => isWild(card, rules)).length;
  const straights = contract.straights ? fewestGapsFirst(straightStarts(held, wilds, rules)) : [];
  const trios = contract.trios ? fewestGapsFirst(trioStarts(held, rules)) : [];
  let best = MELD_SIZE.trio * contract.trios + MELD_SIZE.straight * contract.straights;

  /** Says whether no count fell below zero. @param {string[]} keys @param {number} change */
  const recount = (keys, change) => {
    for (const key of keys) held.set(key, (held.get(key) ?? 0) + change);
    return keys.every((key) => (held.get(key) ?? 0) >= 0);
  };

  /** Chooses the last `left` melds, straights first. @param {number} left @param {number} from @param {number} gaps @param {number} beyondCap */
  const choose = (left, from, gaps, beyondCap) => {
    if (!left) {
      best = Math.max(gaps - wilds, beyondCap);
      return;
    }
    const atStraights = left > contract.trios;
    const [starts, alike] = atStraights ? [straights, left - contract.trios] : [trios, left];
    const later = atStraights && contract.trios ? contract.trios * trios[0].gaps : 0;
    for (let index = from; index < starts.length; index++) {
      const start = starts[index];
      // The starts are sorted, so the melds of this kind that follow have no fewer gaps.
      if (Math.max(gaps + start.gaps * alike + later - wilds, beyondCap) >= best) return;
      if (beyondCap + start.beyondCap >= best) continue;
      if (recount(start.takes, -1)) {
        choose(left - 1, alike > 1 ? index : 0, gaps + start.gaps, beyondCap + start.beyondCap);
      }
      recount(start.takes, +1);
    }
  };

  choose(contract.trios + contract.straights, 0, 0, 0);
  return best;
}

/** A trio cares only for a card's rank, and for whether it could have served as a wild. @param {Card} card @param {RuleSet} rules */
const rankGroup = (card, rules) => card[0] + (isWild(card, rules) ? "*" : "");

/** @param {Iterable<Start>} starts */
function fewestGapsFirst(starts) {
  const distinct = new Map([...starts].map((start) => [`${start.gaps} ${start.takes}`, start]));
  return [...distinct.values()].sort((a, b) => a.gaps - b.gaps || a.beyondCap - b.beyondCap);
}

/** @param {number} size @param {string[]} groups Of the cards that it has. @param {Card[]} named @param {RuleSet} rules @returns {Start} */
const startOf = (size, groups, named, rules) => ({
  gaps: size - groups.filter((group) => !group.endsWith("*")).length,
  beyondCap: Math.max(0, size - groups.length - mostWilds(size, rules)),
  takes: [...groups, ...named],
});

/** @param {Map<string, number>} held @param {RuleSet} rules */
function* trioStarts(held, rules) {
  const size = MELD_SIZE.trio;
  for (const rank of RANKS) {
    for (let naturals = 0; naturals <= Math.min(held.get(rank) ?? 0, size); naturals++) {
      for (let own = 0; own <= Math.min(held.get(`${rank}*`) ?? 0, size - naturals); own++) {
        yield startOf(size, [...Array(naturals).fill(rank), ...Array(own).fill(`${rank}*`)], [], rules);
      }
    }
  }
}

/** @param {Map<string, number>} held @param {number} wilds @param {RuleSet} rules */
function* straightStarts(held, wilds, rules) {
  const longer = rules.wild_cap === "fewer" ? LONGER_STRAIGHTS.slice(0, Math.max(0, wilds - 1)) : [];
  for (const size of [MELD_SIZE.straight, ...longer]) {
    const lows = RANKS.filter((_, low) => rules.turn_corner || low + size <= RANKS.length + 1);
    for (const suit of SUITS) {
      for (const low of lows) {
        const span = Array.from({ length: size }, (_, place) => cardOf(rankAbove(low, place), suit));
        for (const cards of subsetsOf(span.filter((card) => held.has(card)))) {
          const groups = cards.map((card) => rankGroup(card, rules));
          yield startOf(size, groups, cards, rules);
        }
      }
    }
  }
}

/** @param {Card[]} cards @returns {Card[][]} */
const subsetsOf = ([first, ...rest]) => (first ? subsetsOf(rest).flatMap((cards) => [cards, [first, ...cards]]) : [[]]);
