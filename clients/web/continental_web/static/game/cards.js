// Cards, as the protocol writes them: "TH" is the ten of hearts.

export const RANKS = [..."A23456789TJQK"];
export const SUITS = [..."CDHS"];
export const JOKER = "JK";
export const MELD_SIZE = { trio: 3, straight: 4 };

const WILD_CARDS = { jokers: [JOKER], red_aces: ["AD", "AH"], twos: SUITS.map((suit) => `2${suit}`) };

/** @param {Card} card @param {Rules} rules */
export const isWild = (card, rules) => rules.wilds.some((kind) => WILD_CARDS[kind].includes(card));

/** The rank so many places above another, round the corner. @param {string} rank @param {number} places */
export const rankAbove = (rank, places) => RANKS[(RANKS.indexOf(rank) + places + RANKS.length) % RANKS.length];

/** Whether the card in a place of a meld stands for another. @param {Meld} meld @param {number} place */
export function standsIn({ kind, cards, rank, suit }, place) {
  const card = cards[place];
  return card === JOKER || (kind === "trio" ? card[0] !== rank : card !== rankAbove(rank, place) + suit);
}

/** The natural cards of every straight of a length in a suit. @param {string} suit @param {number} length @param {Rules} rules */
export const runsOf = (suit, length, rules) =>
  RANKS.filter((_, low) => rules.turn_corner || low + length <= RANKS.length + 1).map((low) =>
    Array.from({ length }, (_, place) => rankAbove(low, place) + suit),
  );

/** The contract's melds, trios first. @param {Contract} contract @returns {MeldKind[]} */
export const meldsOf = ({ trios, straights }) => [...Array(trios).fill("trio"), ...Array(straights).fill("straight")];

/** Takes one copy of a card out of a list, and says whether there was one. @param {Card[]} cards @param {Card} card */
export function takeOut(cards, card) {
  const place = cards.indexOf(card);
  if (place >= 0) cards.splice(place, 1);
  return place >= 0;
}

/**
 * Compares cards for sorting: wilds last, and suits in alternating colours.
 * @param {"rank" | "suit"} first @param {Rules} rules
 */
export function cardOrder(first, rules) {
  /** @param {Card} card */
  const key = (card) => {
    if (card === JOKER) return 2000;
    const [rank, suit] = ["23456789TJQKA".indexOf(card[0]), "CDSH".indexOf(card[1])];
    return (isWild(card, rules) ? 1000 : 0) + (first === "rank" ? rank * 4 + suit : suit * 13 + rank);
  };
  return (/** @type {Card} */ a, /** @type {Card} */ b) => key(a) - key(b);
}
