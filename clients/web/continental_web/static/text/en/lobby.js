// The start page, and the options of a new table, in English.

import { count } from "./grammar.js";

export const lobby = {
  banned: "This server’s operator has banned you from playing here.",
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
    myGames: "Your games",
    nobodyYet: "Nobody else yet",
    seatKept: "A seat is kept for you",
    yourTurn: "Your turn",
    /** @param {string} name */
    turnOf: (name) => `${name} is to play`,
    paused: "Paused",
    /** @param {string} names */
    present: (names) => `At the table: ${names}`,
    publicTables: "Public tables",
    noTables: "None right now.",
    /** @param {number} seats */
    freeSeats: (seats) => `${count(seats, "seat")} free`,
    inPlay: "in play",
    join: "Join",
    watch: "Watch",
  },
  options: {
    title: "Table options",
    preset: "Game",
    players: "Players",
    deals: "Deals",
    pace: "Pace",
    paces: { untimed: "No clock", relaxed: "Relaxed", normal: "Normal", quick: "Quick", custom: "Custom" },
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
    /** @param {number} deal */
    allAtOnceIn: (deal) => `In deal ${deal}, the whole hand is laid down at once. You can change that under Melds.`,
    going_out_bonus: "Bonus for laying down and going out in one turn",
    noBonus: "None",
    reset: "Reset",
    done: "Done",
  },
};
