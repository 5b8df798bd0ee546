// The rules editor in English, and why a rule set cannot be played.

import type { RulesFault } from "continental-client";

type Parameters = Required<Omit<RulesFault, "reason">>;

export const editor = {
  editor: {
    contracts: "Contracts and hands",
    more: "More rules",
    keep: "Save and share",
    addDeal: "Add a deal",
    earlier: "Earlier",
    later: "Later",
    remove: "Remove",
    meld: (number: number) => `Meld ${number}`,
    size: "Cards",
    addMeld: "Add a meld",
    removeMeld: "Remove the meld",
    handSize: "Cards in this deal",
    claims: "May I’s in this deal",
    usual: "As usual",
    allAtOnce: "Lay down the whole hand at once",
    points: (most: number) => `What each card left in hand costs, from 0 to ${most}.`,
    name: "Name of these rules",
    needName: "Give the rules a name first.",
    needPlayer: "Write your own name first, so that the rules can be kept for you.",
    save: "Save",
    keptWithYou: "Saved rules are on all your devices, at the top of the list of games.",
    yours: "Your saved rules",
    tooMany: "You have as many saved rules as there is room for. Remove some first.",
    replaceTitle: "Replace saved rules",
    replace: (name: string) => `You already have rules called ${name}. Save these in their place?`,
    deleteTitle: "Remove saved rules",
    delete: (name: string) => `Remove ${name}`,
    link: "Link to these rules",
    saveFile: "Save as a file",
    openFile: "Open a file",
    badLink: "This link to a set of rules is incomplete. Ask for it again.",
    shared: "Somebody has sent you these rules. You can change them, and save them as your own, on the start page.",
    use: "Use these rules",
  },
  badRules: {
    bad_file: () => "That is not a rules file. One is plain text in TOML, with lines such as players = 5.",
    unknown_name: ({ given, nearest }) =>
      `The rules have a word that this server does not know: “${given}”.${nearest && ` Should it be “${nearest}”?`}`,
    given_twice: ({ given }) => `The rules set “${given}” twice.`,
    bad_value: ({ option, deal }) =>
      `The rules have a wrong value${deal ? ` in deal ${deal}` : option && ` for “${option}”`}.`,
    bad_phrase: ({ deal, given }) =>
      `In deal ${deal}, “${given}” names no melds. Write such as “2 sets and a run of 7”.`,
    deal_count: ({ least, most }) => `A game has ${least} to ${most} deals.`,
    tame_jokers: () => "Jokers must be wild, or be left out of the game.",
    no_melds: ({ deal }) => `Deal ${deal} needs at least one meld.`,
    meld_size: ({ deal, least, most }) => `A meld in deal ${deal} must have ${least} to ${most} cards.`,
    contract_too_big: ({ deal, most }) => `The contract of deal ${deal} takes more than ${most} cards. Shorten it.`,
    too_many_straights: ({ deal, most }) => `The contract of deal ${deal} can have at most ${most} straights.`,
    too_many_melds: ({ deal, most }) => `The contract of deal ${deal} can have at most ${most} melds.`,
    too_many_at_once: ({ deal, most }) =>
      `Deal ${deal} is laid all at once, so it can have at most ${most} melds, unless all are trios.`,
    out_of_reach: ({ deal, needed, most }) =>
      `The contract of deal ${deal} takes ${needed} cards, and a hand holds at most ${most}. Deal more cards, allow more May I’s, or shorten it.`,
    no_claims_for_two: ({ deal, needed, most }) =>
      `The contract of deal ${deal} takes ${needed} cards, and a hand has only ${most}. With two players it cannot grow. Deal more cards, or under More rules let players ask for their own discard.`,
    no_way_out: ({ deal }) =>
      `Nobody could go out in deal ${deal}, as cards would always be left over. Change how many are dealt, or whether the whole hand is laid at once.`,
    too_few_cards: ({ needed, most }) =>
      `These rules take ${needed} cards, and there are only ${most}. Choose more packs, fewer players or smaller hands.`,
    too_few_of_a_rank: ({ deal, most }) =>
      `There are only ${most} cards of each rank, which is too few for deal ${deal}. Choose more packs.`,
  } as Record<RulesFault["reason"], (fault: Parameters) => string>,
  /** What a Shanghai or Liverpool table says in place of these phrases, wherever they stand. */
  ownWords: {
    trio: "set",
    trios: "sets",
    Trio: "Set",
    straight: "run",
    straights: "runs",
    Straight: "Run",
    Straights: "Runs",
    "May I": "Buy",
    "May I’s": "buys",
    "May I’s in this": "Buys in this",
    "May I’s per": "Buys per",
    "1 May I": "1 buy",
    "said May I": "asked to buy",
    "Say May I to ask for": "You can buy",
    "Your May I for": "Your buy of",
    "May I for": "buy",
    "May I costs": "A buy costs",
    "every May I": "every buy",
    "for May I": "for buys",
    "by May I": "by buying",
    "no May I": "no buying",
    "No May I": "No buying",
  } as Record<string, string>,
};
