// The method of docs/clients/shuffle.md. SHA-256 is a library's, as a page served over plain HTTP has no `crypto.subtle`.

import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Card, RuleSet } from "continental-client";
import { JOKER, newDeck, RANKS, takeOut } from "continental-client";

const WORD_RANGE = 2 ** 32;

export type Packs = Pick<RuleSet, "players" | "packs" | "jokers_per_pack">;

export const commitmentOf = (secret: string) => bytesToHex(sha256(utf8ToBytes(secret)));

export const shuffleKey = (secret: string, contributions: string[]): Uint8Array =>
  hmac(sha256, utf8ToBytes(secret), concatBytes(...contributions.map((text) => sha256(utf8ToBytes(text)))));

function* wordsOf(key: Uint8Array, label: string): Generator<number, never> {
  for (let block = 0; ; block++) {
    const { buffer, byteOffset } = hmac(sha256, key, utf8ToBytes(`${label}:${block}`));
    const digest = new DataView(buffer, byteOffset);
    for (let word = 0; word < 8; word++) yield digest.getUint32(4 * word);
  }
}

export function shuffled(cards: Card[], key: Uint8Array, label: string) {
  const deck = [...cards];
  const words = wordsOf(key, label);
  for (let last = deck.length - 1; last > 0; last--) {
    const limit = WORD_RANGE - (WORD_RANGE % (last + 1));
    let word = words.next().value;
    while (word >= limit) word = words.next().value;
    const other = word % (last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deck;
}

/** @param stacked A practice table's top cards. */
export function deckOf(rules: Packs, key: Uint8Array, deal: number, stacked: Card[] = []) {
  const deck = shuffled(newDeck(rules), key, `deal/${deal}`);
  for (const card of stacked) takeOut(deck, card);
  return [...stacked, ...deck];
}

export const restockOf = (pile: Card[], key: Uint8Array, deal: number, number: number) =>
  shuffled(pile, key, `deal/${deal}/stock/${number}`);

export function cutOf(rules: Packs, key: Uint8Array) {
  const height = ({ card }: { card: Card }) => (card === JOKER ? RANKS.length : "23456789TJQKA".indexOf(card[0]));
  let rivals = Array.from({ length: rules.players }, (_, seat) => seat);
  const draws = [];
  for (let round = 1; rivals.length > 1; round++) {
    const deck = shuffled(newDeck(rules), key, `cut/${round}`);
    const drawn = rivals.map((seat, place) => ({ seat, card: deck[place] }));
    const highest = Math.max(...drawn.map(height));
    rivals = drawn.filter((draw) => height(draw) === highest).map(({ seat }) => seat);
    draws.push(...drawn);
  }
  return { dealer: rivals[0], draws };
}
