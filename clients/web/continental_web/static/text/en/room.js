// The waiting room, and what surrounds a table in play, in English.

import { list } from "./grammar.js";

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
    youStart: "You are the host. Start the game when everyone is here.",
    /** @param {string} name */
    hostStarts: (name) => `${name} is the host, and starts the game.`,
    hostNotHere: "The host has not come yet.",
    host: "host",
    absent: "offline",
    botPlays: "away, a bot plays",
    aPlayer: "a player",
    /** @param {string} name */
    keptFor: (name) => `Kept for ${name}`,
    onOffer: "offered to a newcomer",
    start: "Start the game",
    /** @param {string[]} names */
    missing: (names) => `Not here now: ${list(names)}. They keep their seats, and can come in later.`,
    startAnyway: "Start anyway",
    takeHost: "Take over as host",
    full: "Every seat is taken, so you are watching. You can sit down as soon as one is freed.",
    allKept: "The free seats are kept for other players, so you are watching.",
    /** @param {string} name */
    remove: (name) => `Remove ${name}`,
    /** @param {string} name */
    removeWarning: (name) => `${name} loses the seat, and cannot join this table again.`,
    /** @param {string} name */
    removeInGameWarning: (name) => `A bot takes over the cards, and ${name} cannot join this table again.`,
    /** @param {string} name */
    releaseWarning: (name) => `The seat is no longer kept for ${name}, and anyone can take it.`,
    handToBot: "Let a bot play",
    offer: "Offer the seat",
    withdraw: "Withdraw the offer",
    changed: "The host has changed the settings.",
    public: "Public table: anyone can find it on the start page.",
    private: "Private table: only those who have the link can come.",
    /** @param {string} time */
    aTurn: (time) => `${time} a turn`,
    anHour: "up to an hour a turn",
    /** @param {string} time */
    forMayI: (time) => `${time} for May I`,
  },
  frame: {
    /** @param {number} deal @param {number} deals */
    deal: (deal, deals) => `Deal ${deal} of ${deals}`,
    leave: "Leave the table",
    rules: "Rules",
    scores: "Scores",
    watching: "You are watching",
    away: "away",
    practice: "practice",
    rematch: "Rematch",
    menu: "Menu",
    pause: "Pause the game",
    resume: "Resume",
    late: "The game started before you came, so you are watching.",
    lateAskHost: "The game started before you came, so you are watching. The host can offer you a bot’s seat.",
    /** @param {string} name */
    seatOnOffer: (name) => `The host offers the seat of ${name}, with its cards and points.`,
    deserted: "The game waits, since none of its players is here.",
    /** @param {string} name */
    notConnected: (name) => `${name} is offline.`,
    /** @param {string} name */
    rematchOffered: (name) => `${name} wants a rematch. Your seat is kept for you.`,
    joinRematch: "Join the rematch",
    decline: "No, thanks",
  },
  company: {
    /** @param {string} name */
    player_away: (name) => `${name} went away, and a bot took over`,
    /** @param {string} name */
    player_back: (name) => `${name} came back`,
    /** @param {string} name */
    player_removed: (name) => `The host removed ${name}`,
    /** @param {string} name */
    host_changed: (name) => `${name} became the host`,
    /** @param {string} name */
    game_paused: (name) => `${name} paused the game`,
    /** @param {string} name */
    game_resumed: (name) => `${name} resumed the game`,
  },
  leaving: {
    title: "Leave the table?",
    stay: "Stay",
    keep: "Leave, and keep my seat",
    botPlays: "Leave, and let a bot play",
    giveUp: "Give up my seat",
    giveUpWarning: "Someone else can then take it.",
    waiting: "If you keep your seat, the way back is under “Your games”. The game may start meanwhile.",
    playing:
      "You can come back at any time from “Your games”. Unless a bot plays for you, the others wait for your turn’s time to run out.",
    paused: "The game is paused. You can come back at any time from “Your games”.",
    alone: "The game waits for you. You can come back at any time from “Your games”.",
    contest: "This game counts, and goes on without you. Leaving it can cost you your result.",
  },
  chat: {
    title: "Chat",
    said: "Messages",
    empty: "Nobody has said anything since you came.",
    message: "Write to the table",
    send: "Send",
    /** @param {number} lines */
    unread: (lines) => `${lines} unread`,
    tooFast: "That was too fast. Wait a moment, and send it again.",
    playersOnly: "Only players can write.",
    mute: "Mute",
    muteAll: "Everyone, at all tables",
    isOff: "You have muted everyone.",
    emotes: {
      well_played: "Well played",
      thanks: "Thanks",
      laugh: "Ha ha",
      wow: "Wow",
      oops: "Oops",
      thinking: "Thinking",
    },
  },
};
