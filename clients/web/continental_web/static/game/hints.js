// Aids to the eye. What is legal is for the server to say.

import { isWild, MELD_SIZE, meldsOf, placings, RANKS, readMeld } from "../sdk/index.js";

/**
 * A box in which a meld is built. `row` is its cards as they lie, with undefined for a gap.
 * @typedef {object} Box
 * @property {MeldKind} kind
 * @property {(Card | undefined)[]} row
 * @property {"ranks" | "suits" | "repeat"} [fault] What is wrong whatever the wilds stand for.
 * @property {Card[]} [missing] The cards that would close a straight's gaps.
 * @property {string} [reason] Why else the server would refuse it.
 * @property {boolean} [done]
 */

/** @param {MeldKind} kind @param {Card[]} cards @param {Rules} rules */
const isMeld = (kind, cards, rules) => readMeld(cards, rules).melds.some((meld) => meld.kind === kind);

/** Whether cards put in a box of this kind are meant as a straight. @param {MeldKind} kind @param {Card[]} cards @param {Rules} rules */
export const meantAsStraight = (kind, cards, rules) =>
  kind === "straight" || (!isMeld("trio", cards, rules) && placings(cards, rules).length > 0);

/** The server takes melds in any order, so a whole meld in the other kind's box makes two boxes trade kinds. @param {Card[][]} melds @param {Contract} contract @param {Rules} rules */
export function boxesOf(melds, contract, rules) {
  const kinds = meldsOf(contract);
  const wanting = (/** @type {number} */ box) => !isMeld(kinds[box], melds[box] ?? [], rules);
  const size = (/** @type {number} */ box) => melds[box]?.length ?? 0;
  for (const box of kinds.keys()) {
    const others = [...kinds.keys()].filter((other) => wanting(other) && isMeld(kinds[other], melds[box] ?? [], rules));
    const partner =
      others.find((other) => isMeld(kinds[box], melds[other] ?? [], rules)) ??
      others.sort((a, b) => size(a) - size(b)).at(0);
    if (wanting(box) && partner !== undefined) [kinds[box], kinds[partner]] = [kinds[partner], kinds[box]];
  }
  return kinds.map((kind, box) => boxOf(kind, melds[box] ?? [], rules));
}

/** @param {MeldKind} kind @param {Card[]} cards @param {Rules} rules @returns {Box} */
function boxOf(kind, cards, rules) {
  const box = { kind, row: cards };
  if (isMeld(kind, cards, rules)) return { ...box, done: true };
  const naturals = cards.filter((card) => !isWild(card, rules));
  const fault = plainFault(kind, naturals);
  if (fault) return { ...box, fault };
  if (cards.length < MELD_SIZE[kind]) return box;
  const gaps = kind === "straight" && gapsIn(naturals, cards, rules);
  return gaps ? { kind, ...gaps } : { ...box, reason: readMeld(cards, rules).reason ?? "not_a_meld" };
}

/** @param {MeldKind} kind @param {Card[]} naturals */
function plainFault(kind, naturals) {
  if (kind === "trio") return new Set(naturals.map(([rank]) => rank)).size > 1 ? "ranks" : undefined;
  if (new Set(naturals.map(([, suit]) => suit)).size > 1) return "suits";
  return new Set(naturals).size < naturals.length ? "repeat" : undefined;
}

/** The gaps that the wilds cannot fill, in the shortest run over the natural cards. @param {Card[]} naturals @param {Card[]} cards @param {Rules} rules */
function gapsIn(naturals, cards, rules) {
  if (readMeld(cards, rules).reason === "turns_corner") return undefined;
  const ladder = rules.turn_corner ? [...RANKS, ...RANKS] : [...RANKS, "A"];
  const runs = naturals.map(([rank, suit]) => {
    const run = /** @type {Card[]} */ (ladder.slice(ladder.indexOf(rank)).map((above) => above + suit));
    return run.slice(0, 1 + Math.max(...naturals.map((card) => run.indexOf(card))));
  });
  const whole = runs.filter((run) => naturals.every((card) => run.includes(card)));
  const [run] = whole.sort((a, b) => a.length - b.length);
  if (!run || run.length <= cards.length) return undefined;
  const wilds = cards.filter((card) => isWild(card, rules));
  const row = run.map((card) => (naturals.includes(card) ? card : wilds.shift()));
  return { row: row.filter((card, place) => card || row[place - 1]), missing: run.filter((_, place) => !row[place]) };
}
