// The short rules in English. Each option of a rule set has a sentence of its own, unless it goes without saying.

import type { RuleSet } from "continental-client";
import { count, list } from "./grammar";

export const rules = {
  headings: {
    aim: "The aim",
    melds: "Melds",
    turn: "Your turn",
    mayI: "May I",
    scoring: "Penalty points",
    keys: "Keys",
  },
  general: {
    aim: "In each deal, collect the contract, lay it down, and get rid of your other cards. The lowest total wins.",
    melds: "A trio is three or more cards of one rank. A straight is four or more of one suit in sequence.",
    turn: "Draw from the stock or the discard pile, lay down or lay off if you can, and discard one card.",
    building:
      "To build a meld, select its cards and tap one of the boxes above your hand. Tap it again to take them back.",
    sizes: "Where a contract gives a size, that is the meld’s least size instead.",
    allAtOnce: "In a deal that is laid all at once, you lay down your whole hand and go out with no discard.",
    scoring:
      "A deal ends when someone has no cards left, or the stock is used up. Everyone scores what they still hold.",
  },
  pointNames: {
    joker: "Joker",
    red_ace: "Red ace",
    black_ace: "Black ace",
    jack: "J",
    queen: "Q",
    king: "K",
  } as Record<string, string>,
  faceValue: "Other cards",
  faceValuePoints: "face value",
  claimsInDeal: (claims: number) => (claims ? `up to ${count(claims, "May I", "May I’s")}` : "no May I"),
  allAtOnce: "all at once",
  withWild: "With a wild",
  spaceBar: "Space",
  keys: {
    M: "May I",
    P: "Pass",
    S: "Draw from the stock",
    T: "Take the discard",
    L: "Lay down, or lay off",
    D: "Discard the selected card",
    Space: "Select a card, or let it go",
    Esc: "Let go of all cards",
    "1 2 3": "Put the selected cards in a meld",
    "← →": "Move along the hand; with Shift, move the card",
  },
  options: {
    players: ({ players }) => `There are ${players} players.`,
    packs: ({ packs }) => (packs > 1 ? `${packs} packs are shuffled together.` : "One pack is used."),
    jokers_per_pack: ({ jokers_per_pack: n }) => `Each pack has ${n || "no"} joker${n === 1 ? "" : "s"}.`,
    hand_size: ({ hand_size, contracts }) =>
      `Everyone gets ${hand_size} cards${contracts.some((plan) => plan.hand_size) ? ", unless the deal says otherwise" : ""}.`,
    contracts: ({ contracts: { length } }) => `The game has ${length > 1 ? `${length} deals` : "one deal"}.`,
    points: () => "Cards have these points:",
    wilds: ({ wilds }) =>
      wilds.length
        ? `Wild cards, marked in gold, stand for any card: ${list(wilds.map((kind) => kind.replace("_", " ")))}.`
        : "No cards are wild.",
    wild_cap: ({ wild_cap }) =>
      ({
        half: "At most half of a meld may be wild.",
        fewer: "Less than half of a meld may be wild.",
        one: "A meld may hold one wild.",
        any: "A meld needs only one natural card.",
      })[wild_cap],
    swap_wilds: ({ swap_wilds }) =>
      swap_wilds === "never"
        ? "A wild stays where it was laid."
        : `Once down, you may take a wild from ${swap_wilds === "any" ? "any meld" : "a straight"} by giving the card that it stands for.`,
    turn_corner: ({ turn_corner }) =>
      turn_corner ? "A straight may turn the corner: K A 2." : "An ace is low or high, but K A 2 is not a sequence.",
    must_lay_down: ({ must_lay_down }) =>
      must_lay_down
        ? "You must lay down the contract as soon as you hold it."
        : "You lay down the whole contract at once, when you choose.",
    lay_off: ({ lay_off }) =>
      `From ${lay_off === "later" ? "the turn after you lay down" : "then on"}, you may lay off single cards on anyone’s melds.`,
    last_deal_all_at_once: ({ last_deal_all_at_once }) =>
      last_deal_all_at_once ? "In the last deal you lay down your whole hand at once, with no discard." : "",
    last_card: ({ last_card }) =>
      ({
        discard: "You go out by discarding your last card.",
        either: "You go out by discarding your last card, or by melding it.",
        lay_off: "You go out by melding your last card. It cannot be discarded, so keep two cards unless it fits.",
      })[last_card],
    cap_lay_offs: ({ cap_lay_offs }) => (cap_lay_offs ? "" : "Lay-offs may add any number of wilds."),
    extra_cards: ({ extra_cards }) =>
      extra_cards ? "Its melds may have extra cards." : "You lay down exactly the contract, with no extra cards.",
    take_when_down: ({ take_when_down }) => (take_when_down ? "" : "Once down, you get cards only from the stock."),
    claims_per_game: ({ claims_per_game: n }) =>
      n ? `You have ${count(n, "May I", "May I’s")} for the whole game.` : "",
    stock: ({ stock }) =>
      stock === "turned"
        ? "When the stock runs out, the pile is turned over, once a deal."
        : "When the stock runs out, the pile is shuffled into a new one, up to three times a deal.",
    may_i: ({ may_i }) =>
      may_i === "off"
        ? "There is no May I: only the player in turn may take the discard."
        : `Say May I to ask for a discard out of turn. If the player in turn leaves it, it goes to ${may_i === "arrival" ? "whoever asked first" : "the asker who is next in turn"}.`,
    penalty_cards: ({ penalty_cards: n }) =>
      n
        ? `With it come${n > 1 ? ` ${n} penalty cards` : "s one penalty card"} from the stock.`
        : "May I costs no penalty card.",
    claims_per_deal: ({ claims_per_deal: n }) =>
      n ? `You can win ${n > 1 ? `${n} cards` : "one card"} by May I in a deal.` : "You may ask as often as you like.",
    discarder_may_claim: ({ discarder_may_claim }) =>
      `You ${discarder_may_claim ? "may" : "cannot"} ask for your own discard.`,
    claim_when_down: ({ claim_when_down }) => `You ${claim_when_down ? "may" : "cannot"} ask after laying down.`,
    going_out_bonus: ({ going_out_bonus: n }) =>
      n ? `Laying down and going out in one turn scores −${n}.` : "Going out earns no bonus.",
  } as Record<Exclude<keyof RuleSet, "preset">, (rules: RuleSet) => string>,
};
