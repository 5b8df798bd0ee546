// Finished games: their list, their replay and their check, in English.

export const records = {
  games: {
    recent: "Your recent games",
    noGames: "Finished games appear here.",
    /** @param {number} place @param {number} players */
    place: (place, players) => `Place ${place} of ${players}`,
    won: "You won",
    openRecord: "Open a saved game",
    byBot: "A bot finished for you",
    endedEarly: "Ended early",
    failed: "Your games could not be loaded.",
    retry: "Try again",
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
    altered: "The record does NOT check out",
    play: "Each card played or left over was in that hand, and the scores and the winner follow from the cards.",
    /** @param {number} deal */
    wrongPlay: (deal) => `The cards played or the scores in deal ${deal} do not add up.`,
    wrongResult: "The totals or the winner do not follow from the cards.",
    unchecked:
      "Not checked here: that each move was legal and in turn, and the names and times. The command “continental verify” checks the saved game in full.",
  },
  coach: {
    title: "Coach",
    hint: "Hint",
    player: "Whose moves",
    thinking: "The expert bot is going through the game…",
    found: "The expert bot most disagrees with these moves. It sees only what the player saw, and it can be wrong.",
    agreed: "The expert bot has no strong objection to any move.",
    noMoves: "This seat made no choices of its own.",
    /** @param {string} move */
    played: (move) => `Played: ${move}`,
    /** @param {string} move */
    choice: (move) => `Expert: ${move}`,
  },
  moves: {
    stock: "draw from the stock",
    /** @param {string} card */
    take: (card) => `take ${card}`,
    /** @param {string} card */
    may_i: (card) => `May I for ${card}`,
    /** @param {string} card */
    pass: (card) => `pass on ${card}`,
    /** @param {string} card */
    discard: (card) => `discard ${card}`,
    /** @param {string} card */
    lay_off: (card) => `lay off ${card}`,
    /** @param {string} card */
    swap: (card) => `swap ${card} for a wild`,
    /** @param {string} melds */
    lay_down: (melds) => `lay down ${melds}`,
  },
};
