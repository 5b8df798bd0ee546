// The method of docs/clients/shuffle.md. SHA-256 is vendored, as a page served over plain HTTP has no `crypto.subtle`.

import { JOKER, newDeck, RANKS, takeOut } from "../sdk/index.js";
import { hmac } from "../vendor/noble-hashes/hmac.js";
import { sha256 } from "../vendor/noble-hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "../vendor/noble-hashes/utils.js";

const WORD_RANGE = 2 ** 32;

/** @typedef {Pick<Rules, "players" | "packs" | "jokers_per_pack">} Packs */

/** @param {string} secret */
export const commitmentOf = (secret) => bytesToHex(sha256(utf8ToBytes(secret)));

/** @param {string} secret @param {string[]} contributions @returns {Uint8Array} */
export const shuffleKey = (secret, contributions) =>
  hmac(sha256, utf8ToBytes(secret), concatBytes(...contributions.map((text) => sha256(utf8ToBytes(text)))));

/** @param {Uint8Array} key @param {string} label @returns {Generator<number, never>} */
function* wordsOf(key, label) {
  for (let block = 0; ; block++) {
    const { buffer, byteOffset } = hmac(sha256, key, utf8ToBytes(`${label}:${block}`));
    const digest = new DataView(buffer, byteOffset);
    for (let word = 0; word < 8; word++) yield digest.getUint32(4 * word);
  }
}

/** @param {Card[]} cards @param {Uint8Array} key @param {string} label */
export function shuffled(cards, key, label) {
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

/** @param {Packs} rules @param {Uint8Array} key @param {number} deal @param {Card[]} [stacked] A practice table's top cards. */
export function deckOf(rules, key, deal, stacked = []) {
  const deck = shuffled(newDeck(rules), key, `deal/${deal}`);
  for (const card of stacked) takeOut(deck, card);
  return [...stacked, ...deck];
}

/** @param {Card[]} pile @param {Uint8Array} key @param {number} deal @param {number} number */
export const restockOf = (pile, key, deal, number) => shuffled(pile, key, `deal/${deal}/stock/${number}`);

/** @param {Packs} rules @param {Uint8Array} key */
export function cutOf(rules, key) {
  /** @param {{card: Card}} draw */
  const height = ({ card }) => (card === JOKER ? RANKS.length : "23456789TJQKA".indexOf(card[0]));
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
