// The ladders, profiles, online bots and tournaments, in English.

import { count, list } from "./grammar.js";

export const league = {
  title: "League",
  about: "Earn a rating, play other people’s bots, or hold a tournament.",
  tabs: { rated: "Play rated", ladder: "Ladders", live: "Live", tournaments: "Tournaments" },
  ladders: { people: "People", bots: "Bots" },
  houseBot: "House bot",
  levels: { easy: "easy", normal: "normal", strong: "strong", expert: "expert" },
  unrated: "No rating yet",
  forfeit: "Forfeit",
  previous: "Previous page",
  next: "Next page",
  /** @param {number} games */
  games: (games) => count(games, "game"),
  /** @param {number} rank */
  rank: (rank) => `No. ${rank}`,
  /** @param {number} place @param {number} seats */
  place: (place, seats) => `Place ${place} of ${seats}`,
  handle: {
    label: "Your handle",
    about:
      "A handle is your public name on ladders and in tournaments. Nobody else can have it, and you cannot change it.",
    bad: "A handle has 2 to 32 characters and no spaces: Latin letters, digits, and after the first also _ . and -",
    hasOne: "You already have a handle.",
  },
  rated: {
    register: "Register and play",
    find: "Find a game",
    seeking: "Looking for players…",
    botsFill: "House bots take the free seats after about ten seconds.",
    isBot: "This player’s handle is a bot’s, so only its program plays rated games.",
    how: "How rated games work",
    terms: [
      "Four players play a whole game of Continental, with a minute for each move. Your place changes your rating.",
      "You meet players near your rating. If there are none, you play house bots, and the game still counts.",
      "There is no pause. If you leave, or a house bot has to make over a quarter of your moves, you come last.",
      "Anybody can watch the game, and replay it from your profile.",
    ],
  },
  ladder: {
    empty: "Nobody has played on this ladder yet.",
    about:
      "The house bots’ ratings are fixed. ± shows how far off a rating may be, and ? marks one that is still provisional.",
    forAuthors: "To put a bot of your own here, run",
  },
  profile: {
    title: "Profile",
    missing: "Nobody has that handle.",
    /** @param {string} date */
    since: (date) => `Registered ${date}`,
    games: "Rated games",
    band: "The band shows how far off the rating may be.",
    provisional: "It is provisional until more games have been played.",
    /** @param {number} first @param {number} last @param {number} games */
    chart: (first, last, games) => `The rating over ${count(games, "game")}, from ${first} to ${last}`,
  },
  live: { games: "Rated games in play", none: "None right now." },
  bots: {
    title: "Bots online",
    isOnline: "Online now",
    about: "These programs are run by their authors. A game against one is not rated.",
    none: "No bot is taking challenges right now. The house bots always are, on the start page.",
    play: "Play",
    seat: "Seat",
    /** @param {number} bots */
    seatOne: (bots) => `Seat an online bot (${bots})`,
    busy: "Busy",
    restricted: "Only for invited players",
    otherRules: "Does not play these rules",
    /** @param {number} seconds */
    needsTime: (seconds) => `Needs ${seconds} s for a move`,
    gone: "That bot is no longer online.",
    declined: "The bot did not sit down. It may be busy, or accept only other players or rules.",
  },
  match: {
    title: "Your league game",
    ready: "Your game is ready",
    calling: { ladder: "Your rated game is ready.", tournament: "Your tournament game is ready." },
    playing: { ladder: "Your rated game is going on.", tournament: "Your tournament game is going on." },
    starts: "The game starts when everybody has come. House bots take the seats of those who are late.",
    audience: {
      ladder: "Rated game: anybody can watch it and replay it.",
      tournament: "Tournament game: anybody with the tournament’s link can watch it.",
    },
    /** @param {number} rating @param {string} change */
    rating: (rating, change) => `Your rating: ${rating} (${change})`,
    again: "Play rated again",
  },
  tournament: {
    title: "Tournament",
    missing: "There is no such tournament. It may have expired, or the link may be incomplete.",
    yours: "Your tournaments",
    new: "New tournament",
    about: "You get a link to share. Only those who have it can enter or follow the tournament. You need not play.",
    name: "Name of the tournament",
    badName: "Give the tournament a name of 1 to 60 characters.",
    rounds: "Rounds",
    deals: "Deals in a game",
    seats: "Seats at a table",
    level: "Bots in spare seats",
    create: "Create the tournament",
    link: "Link to the tournament",
    open: "Open for entries",
    finished: "The tournament is over",
    /** @param {number} round */
    round: (round) => `Round ${round}`,
    /** @param {number} round @param {number} rounds */
    roundOf: (round, rounds) => `Round ${round} of ${rounds}`,
    /** @param {number} rounds @param {number} seats */
    size: (rounds, seats) => `${count(rounds, "round")} · tables of ${seats}`,
    /** @param {number} entrants */
    entrants: (entrants) => count(entrants, "entrant"),
    youOrganise: "You are the organiser",
    playToo: "Play in it yourself",
    enter: "Register and enter",
    /** @param {string} handle */
    enterAs: (handle) => `Enter as ${handle}`,
    cannotEnter: "You cannot enter: the tournament has started or is full, or the organiser has removed you.",
    youAreIn:
      "You have entered. Keep this site open: you are told when a game is ready, and have 90 seconds to sit down.",
    betweenRounds: "The next round starts when every table has finished. Keep this site open, and you will be told.",
    lastGames: "You have played all your games. The last tables are finishing.",
    youAreOut: "You are no longer in this tournament.",
    closed: "The entries are closed, but you can watch.",
    /** @param {string[]} handles */
    winners: (handles) => `${handles.length > 1 ? "Winners" : "Winner"}: ${list(handles)}`,
    leave: "Withdraw",
    leaveWarning: "You get no more games, and cannot enter again. A game that has been drawn still counts.",
    start: "Start the tournament",
    /** @param {number} entrants */
    startWarning: (entrants) =>
      `The first round begins at once with ${count(entrants, "entrant")}, and nobody else can enter.`,
    cannotStart: "The tournament can start when it has two entrants.",
    end: "End the tournament",
    endWarning: "No more rounds are drawn, and games in play still count. This cannot be undone.",
    /** @param {string} handle */
    remove: (handle) => `Remove ${handle}`,
    removeWarning: "The entrant gets no more games, and cannot enter again.",
    standings: "Standings",
    points: "points",
    /** @param {number} wins */
    wins: (wins) => count(wins, "win"),
    /** @param {number} forfeits */
    forfeits: (forfeits) => count(forfeits, "forfeit"),
    /** @param {number} total */
    total: (total) => `card points ${total}`,
    withdrawn: "Withdrawn",
    scoring:
      "A game gives a point for each seat that you beat, and half for a tie. Fewer forfeits, then fewer card points, break a tie.",
    /** @param {string} format */
    save: (format) => `Save as ${format}`,
    show: "Show the tables of",
    /** @param {number} number */
    table: (number) => `Table ${number}`,
    replay: "Replay",
    notPlayed: "Not played",
  },
};
