// Aids to the eye. What is legal is for the server to say.

import type { Card, Contract, Meld, RuleSet } from "continental-client";
import { isWild, MELD_SIZE, meldsOf, placings, RANKS, readMeld } from "continental-client";

/** A box in which a meld is built. `row` is its cards as they lie, with undefined for a gap. */
export interface Box {
  kind: MeldKind;
  row: (Card | undefined)[];
  /** What is wrong whatever the wilds stand for. */
  fault?: "ranks" | "suits" | "repeat";
  /** The cards that would close a straight's gaps. */
  missing?: Card[];
  /** Why else the server would refuse it. */
  reason?: string;
  done?: boolean;
}

const isMeld = (kind: MeldKind, cards: Card[], rules: RuleSet) =>
  readMeld(cards, rules).melds.some((meld) => meld.kind === kind);

/** Whether cards put in a box of this kind are meant as a straight. */
export const meantAsStraight = (kind: MeldKind, cards: Card[], rules: RuleSet) =>
  kind === "straight" || (!isMeld("trio", cards, rules) && placings(cards, rules).length > 0);

/** The server takes melds in any order, so a whole meld in the other kind's box makes two boxes trade kinds. */
export function boxesOf(melds: Card[][], contract: Contract, rules: RuleSet) {
  const kinds = meldsOf(contract);
  const wanting = (box: number) => !isMeld(kinds[box], melds[box] ?? [], rules);
  const size = (box: number) => melds[box]?.length ?? 0;
  for (const box of kinds.keys()) {
    const others = [...kinds.keys()].filter((other) => wanting(other) && isMeld(kinds[other], melds[box] ?? [], rules));
    const partner =
      others.find((other) => isMeld(kinds[box], melds[other] ?? [], rules)) ??
      others.sort((a, b) => size(a) - size(b)).at(0);
    if (wanting(box) && partner !== undefined) [kinds[box], kinds[partner]] = [kinds[partner], kinds[box]];
  }
  return kinds.map((kind, box) => boxOf(kind, melds[box] ?? [], rules));
}

function boxOf(kind: MeldKind, cards: Card[], rules: RuleSet): Box {
  const box = { kind, row: cards };
  if (isMeld(kind, cards, rules)) return { ...box, done: true };
  const naturals = cards.filter((card) => !isWild(card, rules));
  const fault = plainFault(kind, naturals);
  if (fault) return { ...box, fault };
  if (cards.length < MELD_SIZE[kind]) return box;
  const gaps = kind === "straight" && gapsIn(naturals, cards, rules);
  return gaps ? { kind, ...gaps } : { ...box, reason: readMeld(cards, rules).reason ?? "not_a_meld" };
}

function plainFault(kind: MeldKind, naturals: Card[]) {
  if (kind === "trio") return new Set(naturals.map(([rank]) => rank)).size > 1 ? "ranks" : undefined;
  if (new Set(naturals.map(([, suit]) => suit)).size > 1) return "suits";
  return new Set(naturals).size < naturals.length ? "repeat" : undefined;
}

/** The gaps that the wilds cannot fill, in the shortest run over the natural cards. */
function gapsIn(naturals: Card[], cards: Card[], rules: RuleSet) {
  if (readMeld(cards, rules).reason === "turns_corner") return undefined;
  const ladder = rules.turn_corner ? [...RANKS, ...RANKS] : [...RANKS, "A"];
  const runs = naturals.map(([rank, suit]) => {
    const run = ladder.slice(ladder.indexOf(rank)).map((above) => above + suit) as Card[];
    return run.slice(0, 1 + Math.max(...naturals.map((card) => run.indexOf(card))));
  });
  const whole = runs.filter((run) => naturals.every((card) => run.includes(card)));
  const [run] = whole.sort((a, b) => a.length - b.length);
  if (!run || run.length <= cards.length) return undefined;
  const wilds = cards.filter((card) => isWild(card, rules));
  const row = run.map((card) => (naturals.includes(card) ? card : wilds.shift()));
  return { row: row.filter((card, place) => card || row[place - 1]), missing: run.filter((_, place) => !row[place]) };
}

export type MeldKind = Meld["kind"];
