// Aids to the eye. What is legal is for the server to say.

import type { Card, Contract, ContractPart, MeldKind, RuleSet } from "continental-client";
import { isWild, partsOf, placings, RANKS, readMeld } from "continental-client";

/** A box in which a meld is built. `row` is its cards as they lie, with undefined for a gap. */
export interface Box extends ContractPart {
  row: (Card | undefined)[];
  /** What is wrong whatever the wilds stand for. */
  fault?: "ranks" | "suits" | "repeat";
  /** The cards that would close a straight's gaps. */
  missing?: Card[];
  /** Why else the server would refuse it. */
  reason?: string;
  done?: boolean;
}

/** The rules of a deal's lay-down. If it is `exact`, no meld may be longer than its part of the contract. */
export interface Laying {
  contract: Contract;
  rules: RuleSet;
  exact?: boolean;
}

const isMeld = (kind: MeldKind, cards: Card[], { rules, contract }: Laying) =>
  readMeld(cards, rules, contract).melds.some((meld) => meld.kind === kind);

const fills = ({ kind, size }: ContractPart, cards: Card[], laying: Laying) =>
  (laying.exact ? cards.length === size : cards.length >= size) && isMeld(kind, cards, laying);

/** Whether cards put in a box of this kind are meant as a straight. */
export const meantAsStraight = (kind: MeldKind, cards: Card[], laying: Laying) =>
  kind === "straight" || (!isMeld("trio", cards, laying) && placings(cards, laying.rules, laying.contract).length > 0);

/** The server takes melds in any order, so a whole meld in another part's box makes two boxes trade parts. */
export function boxesOf(melds: Card[][], contract: Contract, rules: RuleSet, exact?: boolean) {
  const laying = { contract, rules, exact };
  const parts = [...partsOf(contract)];
  const suits = (part: number, box: number) => fills(parts[part], melds[box] ?? [], laying);
  const size = (box: number) => melds[box]?.length ?? 0;
  for (const box of parts.keys()) {
    if (suits(box, box)) continue;
    const others = [...parts.keys()].filter((other) => suits(other, box));
    // A meld that is on its way to its own part's size stays, unless the trade completes both boxes.
    const isGrowing = size(box) < parts[box].size && isMeld(parts[box].kind, melds[box] ?? [], laying);
    const unfinished = others.filter((other) => !suits(other, other) && !(isGrowing && !size(other)));
    const partner = others.find((other) => suits(box, other)) ?? unfinished.sort((a, b) => size(a) - size(b)).at(0);
    if (partner !== undefined) [parts[box], parts[partner]] = [parts[partner], parts[box]];
  }
  return parts.map((part, box) => boxOf(part, melds[box] ?? [], laying));
}

function boxOf(part: ContractPart, cards: Card[], laying: Laying): Box {
  const { rules, contract } = laying;
  const box = { ...part, row: cards };
  if (fills(part, cards, laying)) return { ...box, done: true };
  const naturals = cards.filter((card) => !isWild(card, rules));
  const fault = plainFault(part.kind, naturals);
  if (fault) return { ...box, fault };
  if (cards.length < part.size) return box;
  if (isMeld(part.kind, cards, laying)) return { ...box, reason: "extra_cards" };
  const gaps = part.kind === "straight" && gapsIn(naturals, cards, rules);
  return gaps ? { ...part, ...gaps } : { ...box, reason: readMeld(cards, rules, contract).reason ?? "not_a_meld" };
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
