"""From the real engine's rules and views to the core's records, as plain Python objects."""

from functools import lru_cache
from itertools import chain
from math import ceil

from continental_bots.core import state
from continental_bots.core.actions import FIRST_ADDITION, FIRST_DISCARD, LAY_DOWN, TAKE, Actions, read_addition
from continental_bots.core.game import set_contract
from continental_bots.core.melds import read_cards
from continental_protocol.commands import Move
from continental_protocol.frames import Prompt
from continental_protocol.view import View
from continental_rules.melds import Meld
from continental_rules.memory import Memory
from continental_rules.ruleset import RuleSet
from continental_rules.search.bags import EVERY_CARD, Bag, copy, subtract
from continental_rules.search.loading import CARD_NUMBER, bag_of, load_meld_rules, parts_of, set_of

_SWAPS = {"never": state.NO_SWAPS, "straights": state.SWAPS_IN_STRAIGHTS, "any": state.SWAPS_ANYWHERE}
_LAST_CARDS = {"discard": state.DISCARD_LAST, "either": state.EITHER_LAST, "lay_off": state.LAY_OFF_LAST}
_NO_CARDS = Bag()
_actions = lru_cache(maxsize=32)(Actions)


@lru_cache(maxsize=32)
def load_rules(rules: RuleSet) -> state.Rules:
    """The result is shared, so do not change it."""
    loaded = load_meld_rules(state.Rules(), rules)
    loaded.players, loaded.deals, loaded.deck = rules.players, len(rules.contracts), bag_of(rules.deck)
    for number in range(1, loaded.deals + 1):
        deal, contract = loaded.by_deal[number - 1], rules.contract(number)
        deal.trios, deal.straights = contract.trios, contract.straights
        for index, (_, size) in enumerate(parts_of(contract)):
            deal.sizes[index] = size
        deal.hand_size, deal.all_at_once = rules.cards_dealt(number), rules.all_at_once(number)
        deal.cards_kept = rules.cards_kept(number)
        deal.claims = state.UNLIMITED if (limit := rules.claim_limit(number)) is None else limit
        short = max(0, contract.size + deal.cards_kept - 1 - deal.hand_size)
        for earlier in range(number - 1):
            loaded.by_deal[earlier].claims_for_later += ceil(short / (1 + rules.penalty_cards))
    loaded.claims_per_game = rules.claims_per_game or state.UNLIMITED
    loaded.swaps = _SWAPS[rules.swap_wilds]
    loaded.cap_lay_offs = rules.cap_lay_offs
    loaded.must_lay_down = rules.must_lay_down
    loaded.lay_off_later = rules.lay_off == "later"
    loaded.last_card = _LAST_CARDS[rules.last_card]
    loaded.may_i, loaded.seat_order = rules.may_i != "off", rules.may_i == "seat_order"
    loaded.discarder_may_claim = rules.discarder_may_claim
    loaded.claim_when_down = rules.claim_when_down and rules.take_when_down
    loaded.take_when_down = rules.take_when_down
    loaded.penalty_cards = rules.penalty_cards
    loaded.reshuffled, loaded.restocks = rules.stock == "reshuffled", rules.restocks_per_deal
    loaded.going_out_bonus = rules.going_out_bonus
    return loaded


def new_game(rules: RuleSet) -> state.Game:
    game = state.Game()
    game.rules, game.phase = load_rules(rules), state.OVER
    return game


def load_table(game: state.Game, view: View, number: int) -> None:
    """All that `easy` and `normal` look at, for the seat with that number. The game may have been loaded before."""
    rules, melds, deal = load_rules(view.rules), game.melds, view.deal or 1
    if game.rules is not rules or game.deal != deal:
        game.rules, game.deal, game.changes = rules, deal, game.changes + 1
        set_contract(game)
    game.changes += game.meld_count != len(view.melds)
    game.meld_count = len(view.melds)
    for meld in view.melds:
        if melds[meld.id] is not (loaded := _shared_meld(meld, rules)):
            melds[meld.id], game.changes = loaded, game.changes + 1

    game.to_move, game.turn = number, view.turn or 0
    game.phase = state.PLAY if not view.window else state.DRAW if number == game.turn else state.MAY_I
    game.stock_size, game.restocks, game.went_down_this_turn = view.stock, view.restocks, view.went_down_this_turn
    if view.window:
        game.pile[0], game.pile_size = CARD_NUMBER[view.window.card], 1
    for index, place in enumerate(filter(None, view.seats)):
        seat = game.seats[index]
        seat.down, seat.claims_won, seat.unknown = place.down, place.claims_won, place.cards
        seat.hand, seat.claims_left = _NO_CARDS, state.UNLIMITED if place.claims_left is None else place.claims_left
    mine = game.seats[number]
    mine.hand, mine.unknown = bag_of(view.hand or ()), 0


def load_in_play(game: state.Game, view: View) -> None:
    copy(game.in_play, game.rules.deck, EVERY_CARD)
    subtract(game.in_play, bag_of(chain(view.discards, *(meld.cards for meld in view.melds))))


def load_view(view: View, number: int) -> state.Game:
    """All that the seat knows, but for the listed moves. The unseen cards are only counted."""
    game, window, memory = state.Game(), view.window, view.memory or Memory.blank(len(view.seats))
    load_table(game, view, number)
    load_in_play(game, view)
    game.turns_without_stock, game.stock_known = view.turns_without_stock, bool(memory.stock_order)
    game.stock[: len(memory.stock_order)] = map(CARD_NUMBER.__getitem__, reversed(memory.stock_order))
    game.pile[: len(view.discards)], game.pile_size = map(CARD_NUMBER.__getitem__, view.discards), len(view.discards)

    for index, (place, seen) in enumerate(zip(filter(None, view.seats), memory.seats, strict=True)):
        seat = game.seats[index]
        seat.known, seat.total = bag_of(seen.known), place.total
        seat.thrown, seat.passed, seat.turns = set_of(seen.thrown), set_of(seen.passed), len(seen.thrown)
        if index != number:
            seat.hand, seat.unknown = bag_of(seen.known), place.cards - len(seen.known)

    if window:
        game.undecided, game.claims = (sum(1 << seat for seat in seats) for seats in (window.undecided, window.claims))
        if game.rules.seat_order:
            game.claimer = min(window.claims, key=lambda seat: (seat - game.turn) % game.rules.players, default=-1)
        else:
            game.claimer = next(iter(window.claims), -1)
        game.declined = window.declined
    return game


def load_prompt(game: state.Game, view: View, prompt: Prompt) -> dict[int, Move]:
    """Lists the prompt's moves in the game, and gives them by their actions."""
    listed = dict(zip(map(_actions(view.rules).number, prompt.moves), prompt.moves, strict=True))
    game.may_take, game.may_lay_down, game.may_discard, game.open_melds = TAKE in listed, LAY_DOWN in listed, 0, 0
    for action in listed:
        if action >= FIRST_ADDITION:
            if not game.open_melds:
                game.open_melds, game.may_add = game.meld_count, [0] * len(game.may_add)
            meld, way, card = read_addition(game.rules, action)
            game.may_add[meld * state.WAYS + way] |= 1 << card
        elif action >= FIRST_DISCARD:
            game.may_discard |= 1 << action - FIRST_DISCARD
    return listed


@lru_cache(maxsize=1024)
def _shared_meld(meld: Meld, rules: state.Rules) -> state.Meld:
    """Nothing changes the table's melds in a game that is not compiled."""
    loaded = state.Meld()
    load_meld(loaded, meld, rules)
    return loaded


def load_meld(target: state.Meld, meld: Meld, rules: state.Rules) -> None:
    target.owner, target.straight, target.size = meld.seat, meld.kind == "straight", len(meld.cards)
    target.first = CARD_NUMBER[meld.rank + (meld.suit or "C")]
    target.cards[: target.size] = map(CARD_NUMBER.__getitem__, meld.cards)
    read_cards(target, rules)
