// English. Its shape is the type that every other language must have.

import { rulesEn } from "./rules-en.js";

/** @typedef {Record<string, string>} Words */

/** @type {(number: number, one: string, many?: string) => string} */
const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
/** @param {string[]} items */
const list = (items) => new Intl.ListFormat("en-GB").format(items);
/** @type {Words} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Words} */
const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

export const en = {
  language: "English",
  you: "You",
  close: "Close",
  cancel: "Cancel",
  reconnecting: "Connection lost. Reconnecting…",
  offline: "Offline. Reconnecting…",
  connecting: "Connecting…",
  banned: "This server’s operator has banned you from playing here.",
  toStart: "Start page",
  kinds: { trio: "Trio", straight: "Straight" },
  /** @param {Contract} contract */
  contract: ({ trios, straights }) =>
    list([trios ? count(trios, "trio") : "", straights ? count(straights, "straight") : ""].filter(Boolean)),
  /** @type {Words} */
  presets: {
    continental: "Continental",
    spanish: "Spanish Continental",
    contract: "Contract rummy",
    shanghai: "Shanghai",
    liverpool: "Liverpool",
    carioca: "Carioca",
  },
  levels: { easy: "Easy", normal: "Normal", strong: "Strong", expert: "Expert" },
  cards: {
    /** @type {Words} */
    letters: { T: "10" },
    joker: "joker",
    wild: "wild",
    fresh: "just drawn",
    fits: "can be laid off",
    /** @param {string} rank @param {string} suit */
    name: (rank, suit) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`,
    /** @param {number} cards */
    count: (cards) => count(cards, "card"),
  },
  home: {
    tagline: "Contract rummy with a race for every discard.",
    name: "Your name",
    needName: "Write a name first.",
    badName: "A name has 1 to 32 visible characters.",
    playBots: "Play against bots",
    invite: "Invite friends",
    change: "Change",
    /** @param {number} players @param {number} deals */
    size: (players, deals) => `${players} players · ${count(deals, "deal")}`,
    invited: "You are invited to a table.",
    toWatch: "Give a name to watch this table.",
    enter: "Go to the table",
    resume: "Return to your game",
    publicTables: "Public tables",
    noTables: "None right now.",
    /** @param {number} seats */
    freeSeats: (seats) => `${count(seats, "seat")} free`,
    inPlay: "in play",
    join: "Join",
    watch: "Watch",
    recent: "Your recent games",
    noGames: "Finished games appear here.",
    /** @param {number} place @param {number} players */
    place: (place, players) => `Place ${place} of ${players}`,
    won: "You won",
    openRecord: "Open a saved game",
  },
  options: {
    title: "Table options",
    preset: "Game",
    players: "Players",
    deals: "Deals",
    pace: "Pace",
    paces: { relaxed: "Relaxed", normal: "Normal", quick: "Quick" },
    level: "Bots",
    listed: "List the table publicly",
    may_i: "Who gets the card",
    mayI: { arrival: "First to ask", seat_order: "Next in turn", off: "No May I" },
    penalty_cards: "Penalty cards",
    claims_per_deal: "Per player and deal",
    noLimit: "No limit",
    wilds: "Wild cards",
    wildKinds: { jokers: "Jokers", red_aces: "Red aces", twos: "Twos" },
    swap_wilds: "Swap a wild out of",
    swaps: { never: "No meld", straights: "Straights", any: "Any meld" },
    melds: "Melds",
    turn_corner: "Straights may turn the corner",
    must_lay_down: "Lay down as soon as you can",
    last_deal_all_at_once: "Last deal all at once",
    going_out_bonus: "Bonus for laying down and going out in one turn",
    noBonus: "None",
    reset: "Reset",
    done: "Done",
  },
  room: {
    title: "Waiting for players",
    starts: "The game starts when every seat is taken.",
    link: "Invitation link",
    copy: "Copy",
    copied: "Copied",
    share: "Share",
    loopback: [
      "This link only works on this machine. For friends on your network, start the server with",
      "and open the page by the machine’s network address.",
    ],
    free: "Free seat",
    addBot: "Add a bot",
    fill: "Fill with bots and start",
    sit: "Take a seat",
    rules: "Rules at this table",
    allRules: "Read the rules",
    practice: "Practice table: its host may know the cards.",
  },
  table: {
    /** @param {number} deal @param {number} deals */
    deal: (deal, deals) => `Deal ${deal} of ${deals}`,
    leave: "Leave the table",
    leaveWarning: "A bot plays your cards until you come back.",
    rules: "Rules",
    scores: "Scores",
    log: "Log",
    players: "Players",
    stock: "Stock",
    pile: "Pile",
    dealer: "Dealer",
    bot: "bot",
    away: "away",
    practice: "practice",
    /** @param {number} points */
    points: (points) => `${points} pts`,
    /** @param {string} name */
    turnOf: (name) => `${name} is playing`,
    yourDraw: "Your turn: draw a card",
    yourPlay: "Your turn",
    watching: "You are watching",
    botPlays: "A bot is playing for you",
    back: "I’m back",
    drawStock: "Draw from stock",
    /** @param {string} card */
    take: (card) => `Take ${card}`,
    /** @param {string} card */
    discard: (card) => `Discard ${card}`.trim(),
    layDown: "Lay down",
    suggest: "Show lay-down",
    pickDiscard: "Select a card to discard.",
    pickLayOff: "Lay off the marked cards, or discard.",
    pickMeld: "Tap a lit meld, or discard the card.",
    canLayDown: "You hold the contract.",
    mustLayDown: "You hold the contract and must lay it down.",
    wildWhere: "Where does the wild go?",
    cardWhere: "Where does the card go?",
    ends: { low: "Low end", high: "High end" },
    swap: "Swap for the wild",
    layOff: "Lay off",
    slotAdd: "put the selected cards here",
    slotReturn: "take the cards back",
    slotHelp: "Select cards, then tap a meld",
    faults: {
      ranks: "The marked trio has mixed ranks.",
      suits: "The marked straight has mixed suits.",
      repeat: "The marked straight has the same card twice.",
    },
  },
  primer: {
    title: "How to play",
    /** @param {string} contract */
    contract: (contract) => `Your contract: collect and lay down ${contract}.`,
    trio: "A trio is three of one rank.",
    straight: "A straight is four in a row in one suit.",
    /** @param {number} penalty */
    mayI: (penalty) => `takes the discard out of turn${penalty ? `, for ${count(penalty, "penalty card")}` : ""}.`,
    dismiss: "Hide this hint",
  },
  mayI: {
    pass: "Pass",
    /** @param {string} card */
    question: (card) => `Do you want ${card}?`,
    /** @param {string} card @param {number} penalty */
    offer: (card, penalty) => `You get ${card} ${penalty ? `+ ${count(penalty, "penalty card")}` : "with no penalty"}`,
    /** @param {number} left */
    left: (left) => `You have ${count(left, "May I", "May I’s")} left in this deal.`,
    waiting: "Waiting for May I",
    /** @type {Words} */
    barred: {
      may_i_off: "This table has no May I",
      no_penalty_card: "Too few cards for a penalty",
      claim_limit: "None left in this deal",
      down: "Not after laying down",
      own_discard: "Not for your own discard",
    },
  },
  /** @type {Record<LostClaim["reason"], (card: string, name: string) => string>} */
  lost: {
    taken_in_turn: (card, name) => `${name} took ${card}: the player in turn has first right.`,
    earlier_claim: (card, name) => `${name} got ${card} by asking before you.`,
    seat_order: (card, name) => `${name} got ${card} by being earlier in turn.`,
    time_up: (card, name) => `Your May I for ${card} arrived too late.${name && ` ${name} got the card.`}`,
  },
  hand: {
    title: "Your hand",
    keys: "Arrow keys move, Space selects, Shift and an arrow key rearranges.",
    sort: "Sort by",
    rank: "Rank",
    suit: "Suit",
    /** @param {number} cards */
    short: (cards) => `${count(cards, "card")} short`,
    ready: "Contract in hand",
    allMustFit: "Every card must fit",
    down: "You are down",
  },
  log: {
    /** @param {string[]} draws */
    cut: (draws) => `The cut: ${draws.join(", ")}`,
    /** @param {number} deal @param {string} contract @param {string} dealer */
    dealStarted: (deal, contract, dealer) => `Deal ${deal}: ${contract}. ${dealer} dealt.`,
    /** @type {Record<"stock" | "discard" | "penalty", (name: string, card?: string) => string>} */
    drew: {
      stock: (name, card) => `${name} drew ${card ?? "from the stock"}`,
      discard: (name, card) => `${name} took ${card}`,
      penalty: (name, card) => `${name} drew ${card ? `${card} as a penalty` : "a penalty card"}`,
    },
    /** @param {string} name @param {number} place */
    claimed: (name, place) => `${name} said May I${place > 1 ? ` (no. ${place})` : ""}`,
    /** @param {string} name @param {string} card */
    may_i_granted: (name, card) => `${name} got ${card} by May I`,
    /** @param {string} name @param {string} card */
    discarded: (name, card) => `${name} discarded ${card}`,
    /** @param {string} name @param {string} card */
    laid_off: (name, card) => `${name} laid off ${card}`,
    /** @param {string} name @param {string} card @param {string} wild */
    swapped: (name, card, wild) => `${name} swapped ${card} for ${wild}`,
    /** @param {string} name */
    laid_down: (name) => `${name} laid down`,
    /** @param {string} name */
    timed_out: (name) => `${name} ran out of time`,
    /** @param {string} name */
    player_away: (name) => `${name} went away, and a bot took over`,
    /** @param {string} name */
    player_back: (name) => `${name} came back`,
    stock_turned: "The pile became the new stock",
    clocks_restarted: "The clocks started afresh",
  },
  result: {
    /** @param {string} name */
    went_out: (name) => `${name} went out`,
    /** @param {string} name @param {number} points */
    bonus: (name, points) => `${name} went out in one turn, for ${count(points, "point")} off`,
    stock_out: () => "The stock ran out",
    stalled: () => "Nobody drew from the stock for 40 turns",
    /** @param {string[]} names */
    won: (names) => `${list(names)} ${names.length > 1 ? "shared the win" : "won"}`,
    /** @param {number} total */
    withTotal: (total) => `Lowest total: ${count(total, "point")}`,
    endedEarly: "The server’s operator ended the game early. Only finished deals count.",
    /** @param {string[]} names @param {number} total */
    tieBreak: (names, total) => `${list(names)} tied on ${total}. The lowest score in the last deal decided.`,
    /** @param {number} total */
    stillTied: (total) => `Tied on ${total}, and in the last deal too.`,
    /** @param {string} contract */
    next: (contract) => `Next: ${contract}`,
    hands: "Cards left in hand",
    sheet: "Score sheet",
    deal: "Deal",
    total: "Total",
    rematch: "Rematch",
    replay: "Replay",
    download: "Save the game",
  },
  replay: {
    title: "Replay",
    viewpoint: "Show",
    allHands: "All hands",
    position: "Move",
    previousDeal: "Previous deal",
    previous: "Previous move",
    play: "Play",
    pause: "Pause",
    next: "Next move",
    nextDeal: "Next deal",
    too_big: "That file is over 64 MiB, more than any saved game.",
    not_a_record: "That file is not a saved game of Continental.",
    newer: "That game was saved by a newer version of Continental.",
    damaged: "That saved game is damaged. The command “continental verify” names the fault.",
  },
  audit: {
    checking: "Checking the shuffle…",
    passed: "The shuffle checks out",
    failed: "The shuffle does NOT check out",
    practice: "Practice table: no proof",
    secret: ["The secret does not give the record’s hash.", "The secret gives the record’s hash."],
    commitment: ["It is not the hash that this browser saw at the start.", "This browser saw that hash at the start."],
    noCommitment: "This browser did not see the hash at the start, so it has only the record’s word.",
    contribution: ["Your own randomness was left out.", "Your own randomness went into the shuffle."],
    noContribution: "This browser added no randomness to this game.",
    cards: "The cut and every card dealt or drawn follow from the secret.",
    /** @param {number} deal */
    wrongDeal: (deal) => `${deal ? `A card in deal ${deal}` : "The cut"} does not follow from the secret.`,
    digest: ["The record was changed after its digest was made.", "The record matches its own digest."],
    limits: "The server’s operator can still see the cards, and by taking the last seat can choose among decks.",
  },
  /** @type {Words} */
  errors: {
    bad_message: "The server refused that:",
    hello_first: "The server does not know you yet. Reload the page.",
    bad_token: "The server no longer knows you. Reload the page.",
    no_such_table: "There is no such table. It may have expired, or the link may be incomplete.",
    table_full: "That seat is taken.",
    not_allowed: "You cannot do that at this table.",
    too_late: "Too late: the game has moved on.",
    illegal_move: "The rules do not allow that.",
    rate_limited: "Too much at once. Wait a moment and try again.",
    unavailable: "The server is not answering. Try again in a moment.",
    offline: "There is no connection to the server.",
    not_finished: "That game is still being played.",
  },
  /** @type {Words} */
  limits: {
    server_full: "The server has no room for anything new. Games in play go on. Tell whoever runs it.",
    daily_storage: "Too many games have been started from your network today. Try again in a few hours.",
  },
  /** @type {Words} */
  reasons: {
    wrong_move: "That move does not belong in this part of the turn.",
    card_not_held: "You do not hold that card.",
    meld_too_short: "A trio needs at least 3 cards and a straight 4.",
    not_a_meld: "A trio is one rank, and a straight is one suit in sequence.",
    too_many_wilds: "That meld would hold too many wilds.",
    turns_corner: "A straight cannot run from king through ace to 2.",
    straight_too_long: "A straight has at most 13 cards.",
    ambiguous_straight: "Choose where the wild goes in that straight.",
    wrong_contract: "Those melds are not this deal’s contract.",
    already_down: "You have already laid down in this deal.",
    not_down: "Lay down your contract before you add to a meld.",
    no_such_meld: "That meld is not on the table.",
    does_not_fit: "That card does not fit that meld.",
    must_keep_discard: "You must keep a card to discard.",
    must_lay_down: "You hold the contract, and here you must lay it down.",
    must_use_all_cards: "In this deal you lay down your whole hand at once.",
    lay_off_later: "Here you add to melds from your next turn on.",
    swap_not_allowed: "Wilds cannot be swapped out of that meld here.",
    no_wild_to_swap: "No wild in that meld stands for that card.",
  },
  rules: rulesEn,
};
