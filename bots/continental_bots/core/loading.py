"""From the real engine's rules and views to the core's records, as plain Python objects."""

from functools import lru_cache

from continental_bots import moves
from continental_bots.core import state
from continental_bots.core.actions import LAY_DOWN, Actions
from continental_bots.core.game import set_contract
from continental_bots.core.melds import read_cards
from continental_bots.view import BotView
from continental_protocol.commands import LayDown, Move
from continental_protocol.frames import Prompt
from continental_rules.melds import Meld
from continental_rules.ruleset import RuleSet
from continental_rules.search.bags import EVERY_CARD, copy, remove
from continental_rules.search.loading import CARD_NUMBER, bag_of, load_meld_rules, parts_of, set_of

_SWAPS = {"never": state.NO_SWAPS, "straights": state.SWAPS_IN_STRAIGHTS, "any": state.SWAPS_ANYWHERE}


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
        deal.claims = state.UNLIMITED if (limit := rules.claim_limit(number)) is None else limit
    loaded.swaps = _SWAPS[rules.swap_wilds]
    loaded.must_lay_down = rules.must_lay_down
    loaded.lay_off_later = rules.lay_off == "later"
    loaded.may_i, loaded.seat_order = rules.may_i != "off", rules.may_i == "seat_order"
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
    set_contract(game)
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
        seat.hand, seat.known = bag_of(hand), bag_of(known)
        seat.unknown = place.cards - len(hand)
        seat.down, seat.claims_won, seat.total = place.down, place.claims_won, place.total
        thrown = view.thrown(number)
        seat.thrown, seat.passed, seat.turns = set_of(thrown), set_of(view.passed(number)), len(thrown)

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
