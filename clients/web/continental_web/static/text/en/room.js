// The waiting room, and what surrounds a table in play, in English.

export const room = {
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
  frame: {
    /** @param {number} deal @param {number} deals */
    deal: (deal, deals) => `Deal ${deal} of ${deals}`,
    leave: "Leave the table",
    leaveWarning: "A bot plays your cards until you come back.",
    rules: "Rules",
    scores: "Scores",
    watching: "You are watching",
    away: "away",
    practice: "practice",
    rematch: "Rematch",
  },
  company: {
    /** @param {string} name */
    player_away: (name) => `${name} went away, and a bot took over`,
    /** @param {string} name */
    player_back: (name) => `${name} came back`,
  },
};
