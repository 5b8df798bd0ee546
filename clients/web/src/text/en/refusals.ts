// Why the server said no, in English.

import type { Words } from "..";

export const refusals = {
  errors: {
    bad_message: "The server refused that:",
    hello_first: "The server does not know you yet. Reload the page.",
    bad_token: "The server no longer knows you. Reload the page.",
    no_such_table: "There is no such table. It may have expired, or the link may be incomplete.",
    not_found: "That was not found. The link may be incomplete.",
    handle_taken: "That handle is taken, or looks too much like another. Choose a different one.",
    table_full: "That seat is taken.",
    not_allowed: "You cannot do that at this table.",
    too_late: "Too late: the game has moved on.",
    illegal_move: "The rules do not allow that.",
    rate_limited: "Too much at once. Wait a moment and try again.",
    unavailable: "The server is not answering. Try again in a moment.",
    offline: "There is no connection to the server.",
    not_finished: "That game is still being played.",
    bad_record: "The server found that this saved game is damaged or altered.",
    long_record: "This game is too long to send. Use the command “continental replay FILE --coach”.",
  } as Words,
  limits: {
    server_full: "The server has no room for anything new. Games in play go on. Tell whoever runs it.",
    daily_storage: "Too many games have been started from your network today. Try again in a few hours.",
  } as Words,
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
  } as Words,
  badRules: {
    contractTooBig: (deal: number, needed: number, held: number) =>
      `The contract of deal ${deal} takes ${needed} cards, and a hand has only ${held}. Play fewer deals, or the last one all at once.`,
    tooFewCards: (needed: number, cards: number) =>
      `These rules take ${needed} cards, and there are only ${cards}. Choose fewer players.`,
    tooManyAtOnce: (most: number) =>
      `A last deal that is played all at once can have at most ${most} melds, unless all are trios.`,
    tameJokers: "Jokers must be wild, or be left out of the game.",
  },
  causes: {
    seats_taken: "There is no free seat there.",
    seats_kept: "The free seats are kept for other players.",
    game_started: "The game has already started.",
    removed: "The host has removed you from this table.",
    not_host: "Only the host can do that.",
    not_seated: "You need a seat at the table to do that.",
    seats_free: "The game cannot start while a seat is free.",
    too_few_seats: "Those rules have fewer seats than are taken or kept.",
    not_in_play: "No deal is being played just now.",
    paused: "The game is paused.",
    player_connected: "That player is here.",
    host_present: "The host is here, or has only just gone.",
    contest: "That cannot be done in a ladder or tournament game.",
  } as Words,
};
