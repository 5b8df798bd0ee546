"""From the real engine's rules and views to the core's records, as plain Python objects."""

from collections.abc import Iterable
from functools import lru_cache

from continental_bots import moves
from continental_bots.core import state
from continental_bots.core.actions import CARD_NUMBER, LAY_DOWN, Actions
from continental_bots.core.contract import patterns_of
from continental_bots.core.melds import read_cards
from continental_bots.view import BotView
from continental_protocol.commands import LayDown, Move
from continental_protocol.frames import Prompt
from continental_rules.cards import ALL_CARDS, Card
from continental_rules.melds import Meld
from continental_rules.ruleset import STRAIGHT_SIZE, RuleSet
from continental_rules.search.bags import ACES, EVERY_CARD, RANKS, Bag, add, copy, remove, spread

_SWAPS = {"never": state.NO_SWAPS, "straights": state.SWAPS_IN_STRAIGHTS, "any": state.SWAPS_ANYWHERE}


@lru_cache(maxsize=32)
def load_rules(rules: RuleSet) -> state.Rules:
    """The result is shared, so do not change it."""
    loaded = state.Rules()
    loaded.players, loaded.deals = rules.players, len(rules.contracts)
    for index, plan in enumerate(rules.contracts):
        loaded.trios[index], loaded.straights[index] = plan.trios, plan.straights
        loaded.hand_sizes[index] = rules.cards_dealt(index + 1)
    _fill(loaded.deck, rules.deck)
    loaded.wilds = _set_of(rules.wild_cards)
    loaded.points = [rules.card_points[card] for card in ALL_CARDS]
    loaded.most_wilds = [rules.most_wilds(size) for size in range(len(loaded.most_wilds))]
    for first in range(state.TRIOS):
        if rules.turn_corner or first % RANKS + STRAIGHT_SIZE <= RANKS + 1:
            loaded.shapes[first] = spread(first, (1 << STRAIGHT_SIZE) - 1)
    loaded.shapes[state.TRIOS :] = [ACES << rank for rank in range(RANKS)]
    patterns = patterns_of(rules)
    loaded.patterns[: len(patterns)], loaded.pattern_count = patterns, len(patterns)
    loaded.turn_corner = rules.turn_corner
    loaded.swaps = _SWAPS[rules.swap_wilds]
    loaded.must_lay_down = rules.must_lay_down
    loaded.lay_off_later = rules.lay_off == "later"
    loaded.last_deal_all_at_once = rules.last_deal_all_at_once
    loaded.may_i, loaded.seat_order = rules.may_i != "off", rules.may_i == "seat_order"
    loaded.claims_per_deal = rules.claims_per_deal or -1
    loaded.discarder_may_claim = rules.discarder_may_claim
    loaded.claim_when_down = rules.claim_when_down
    loaded.penalty_cards = rules.penalty_cards
    loaded.reshuffled, loaded.restocks = rules.stock == "reshuffled", rules.restocks_per_deal
    loaded.going_out_bonus = rules.going_out_bonus
    return loaded


def new_game(rules: RuleSet) -> state.Game:
    game = state.Game()
    game.rules, game.phase = load_rules(rules), state.OVER
    return game


def load_view(view: BotView) -> state.Game:
    """The game as a seat that is to move knows it, but for `may_lay_down`. The unseen cards are only counted."""
    rules, window, stock, pile = view.rules, view.table_view().window, view.stock_order, view.discards
    game = new_game(rules)
    game.deal, game.changes, game.to_move, game.turn = view.deal, 1, view.seat, view.turn or 0
    game.trios, game.straights = view.contract.trios, view.contract.straights
    game.hand_size, game.all_at_once = rules.cards_dealt(view.deal), rules.all_at_once(view.deal)
    game.restocks, game.turns_without_stock = view.restocks, view.turns_without_stock
    game.went_down_this_turn = view.went_down_this_turn

    game.stock_size, game.stock_known = view.stock, bool(stock)
    game.stock[: len(stock)] = map(CARD_NUMBER.__getitem__, reversed(stock))
    game.pile[: len(pile)], game.pile_size = map(CARD_NUMBER.__getitem__, pile), len(pile)
    for meld in view.melds:
        load_meld(game.melds[meld.id], meld, game.rules)
        game.meld_count += 1
        pile += meld.cards
    copy(game.in_play, game.rules.deck, EVERY_CARD)
    for card in pile:
        remove(game.in_play, 1 << CARD_NUMBER[card])

    for number, place in enumerate(view.seats):
        seat, known = game.seats[number], list(view.known(number).elements())
        hand = view.hand if number == view.seat else known
        _fill(seat.hand, hand)
        _fill(seat.known, known)
        seat.unknown = place.cards - len(hand)
        seat.down, seat.claims_won, seat.total = place.down, place.claims_won, place.total
        thrown = view.thrown(number)
        seat.thrown, seat.passed, seat.turns = _set_of(thrown), _set_of(view.passed(number)), len(thrown)

    game.phase = state.PLAY if not window else state.DRAW if view.seat == game.turn else state.MAY_I
    if window:
        game.undecided, game.claims = (sum(1 << seat for seat in seats) for seats in (window.undecided, window.claims))
        if rules.may_i == "seat_order":
            game.claimer = min(window.claims, key=lambda seat: (seat - game.turn) % rules.players, default=-1)
        else:
            game.claimer = next(iter(window.claims), -1)
        game.declined = window.declined
    return game


def load_decision(view: BotView, prompt: Prompt) -> tuple[state.Game, dict[int, Move]]:
    """The game, and the prompt's moves by their actions."""
    game, actions = load_view(view), Actions(view.rules)
    listed = {actions.number(move): move for move in prompt.moves}
    game.may_lay_down = LAY_DOWN in listed
    return game, listed


def improved(move: Move, view: BotView, prompt: Prompt) -> Move:
    """The move, or in place of a listed lay-down the one that sheds most."""
    return moves.lay_down(prompt, view.best_lay_down() or move.melds) if isinstance(move, LayDown) else move


def load_meld(target: state.Meld, meld: Meld, rules: state.Rules) -> None:
    target.owner, target.straight, target.size = meld.seat, meld.kind == "straight", len(meld.cards)
    target.first = CARD_NUMBER[meld.rank + (meld.suit or "C")]
    target.cards[: target.size] = map(CARD_NUMBER.__getitem__, meld.cards)
    read_cards(target, rules)


def _set_of(cards: Iterable[Card]) -> int:
    return sum(1 << CARD_NUMBER[card] for card in set(cards))


def _fill(bag: Bag, cards: Iterable[Card]) -> None:
    for card in cards:
        add(bag, 1 << CARD_NUMBER[card])
