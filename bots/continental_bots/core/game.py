"""The moves, from the deal to the score. It follows `continental_rules.game`, and a test holds it to that."""

from continental_bots.core.actions import (
    CLAIM,
    FIRST_ADDITION,
    FIRST_DISCARD,
    LAY_DOWN,
    PASS,
    STOCK,
    TAKE,
    read_addition,
)
from continental_bots.core.chance import random_below, shuffle_stock
from continental_bots.core.legal import list_moves, offered
from continental_bots.core.melds import copy_meld, extend, swap
from continental_bots.core.scoring import bag_points
from continental_bots.core.state import DRAW, MAY_I, OVER, PLAY, SWAP, UNLIMITED, Game, Seat
from continental_rules.game import STALL_TURNS
from continental_rules.search.bags import EVERY_CARD, JOKER, add, copy, held, lowest, remove
from continental_rules.search.records import compilable
from continental_rules.search.state import add_part


@compilable
def next_deal(game: Game) -> None:
    """Deals from the dealer's left (rules 2). After the last deal, a new game begins."""
    rules, players = game.rules, game.rules.players
    game.deal = game.deal % rules.deals + 1
    game.dealer = random_below(game, players) if game.deal == 1 else (game.dealer + 1) % players
    set_contract(game)
    game.stock_size = game.pile_size = game.meld_count = game.restocks = game.turns_without_stock = 0
    game.stock_known = False
    game.changes += 1
    for number in range(players):
        seat = game.seats[number]
        copy(seat.hand, seat.hand, 0)
        copy(seat.known, seat.known, 0)
        seat.down = False
        seat.claims_won = seat.thrown = seat.passed = seat.turns = 0
        if game.deal == 1:
            seat.total, seat.claims_left = 0, rules.claims_per_game

    copy(game.in_play, rules.deck, EVERY_CARD)
    for cards in (rules.deck.one, rules.deck.two, rules.deck.three, rules.deck.four):
        while cards:
            _push_stock(game, lowest(cards))
            cards &= cards - 1
    for _ in range(rules.deck.jokers):
        _push_stock(game, JOKER)
    shuffle_stock(game, 0)
    for dealt in range(players * game.hand_size):
        add(game.seats[(game.dealer + 1 + dealt) % players].hand, 1 << _pop_stock(game))
    upcard = _pop_stock(game)
    remove(game.in_play, 1 << upcard)
    game.pile[0], game.pile_size = upcard, 1
    _start_turn(game, (game.dealer + 1) % players, -1)
    list_moves(game)


@compilable
def set_contract(game: Game) -> None:
    """Takes on what is particular to the deal that `Game.deal` names."""
    deal, search = game.rules.by_deal[game.deal - 1], game.search
    game.trios, game.straights, game.hand_size = deal.trios, deal.straights, deal.hand_size
    game.all_at_once, game.cards_kept, game.claims_per_deal = deal.all_at_once, deal.cards_kept, deal.claims
    search.part_count = search.straights = search.size = 0
    for index in range(deal.straights + deal.trios):
        add_part(search, index < deal.straights, deal.sizes[index])


@compilable
def deal_unseen(game: Game) -> None:
    """Completes a game that was loaded from a view, in which the rivals' unknown cards lie on top of the stock."""
    unknown = 0
    for number in range(game.rules.players):
        unknown += game.seats[number].unknown
    shuffle_stock(game, game.stock_size - unknown if game.stock_known else 0)
    for number in range(game.rules.players):
        seat = game.seats[number]
        for _ in range(seat.unknown):
            add(seat.hand, 1 << _pop_stock(game))
        seat.unknown = 0


@compilable
def apply(game: Game, action: int) -> None:
    """Makes a legal move for the seat to move."""
    seat = game.seats[game.to_move]
    game.moves += 1
    if action == TAKE:
        _take_discard(game, seat)
        game.phase, game.undecided, game.claims = PLAY, 0, 0
    elif action in (STOCK, CLAIM, PASS):
        _answer(game, action)
    elif action == LAY_DOWN:
        _lay_down(game, seat)
    elif action < FIRST_ADDITION:
        _discard(game, seat, action - FIRST_DISCARD)
    else:
        meld, way, card = read_addition(game.rules, action)
        _show(game, seat, card)
        game.changes += 1
        if way == SWAP:
            _take_in_sight(game, seat, swap(game.melds[meld], card, game.rules))
        else:
            extend(game.melds[meld], card, way, game.rules)
        if not held(seat.hand):
            _end_deal(game)
    list_moves(game)


# The draw and May I (rules 6).


@compilable
def _start_turn(game: Game, turn: int, discarder: int) -> None:
    rules = game.rules
    game.turn, game.undecided, game.claims, game.claimer = turn, 0, 0, -1
    game.declined = game.went_down_this_turn = game.layout_fixed = False
    game.turns_without_stock += 1
    drawable = game.stock_size + (game.pile_size - 1 if game.restocks < rules.restocks else 0)
    for number in range(rules.players if rules.may_i and drawable >= rules.penalty_cards else 0):
        seat = game.seats[number]
        if (
            number != turn
            and (number != discarder or rules.discarder_may_claim)
            and (rules.claim_when_down or not seat.down)
            and seat.claims_won < game.claims_per_deal
            and seat.claims_left
        ):
            game.undecided |= 1 << number
    _ask_next(game)


@compilable
def _ask_next(game: Game) -> None:
    """Those who may claim answer in a random order, and then the active player draws."""
    eager = game.undecided
    for number in range(game.rules.players):
        eager &= ~(int(game.seats[number].yields) << number)
    seats = eager or game.undecided
    for _ in range(random_below(game, seats.bit_count())):
        seats &= seats - 1
    game.phase, game.to_move = (MAY_I, lowest(seats)) if seats else (DRAW, game.turn)


@compilable
def _answer(game: Game, action: int) -> None:
    game.undecided &= ~(1 << game.to_move)
    game.declined |= action == STOCK
    if action == CLAIM:
        game.claims |= 1 << game.to_move
        if _outranks_claimer(game, game.to_move):
            game.claimer = game.to_move
    else:
        game.seats[game.to_move].passed |= 1 << offered(game)
    # Once the card is declined and no answer to come could matter, the cards move.
    settled = game.declined
    for number in range(game.rules.players if settled else 0):
        settled &= not (game.undecided >> number & 1 and _outranks_claimer(game, number))
    if not settled:
        _ask_next(game)
        return
    if game.claimer >= 0:
        claimer = game.seats[game.claimer]
        _take_discard(game, claimer)
        claimer.claims_won += 1
        claimer.claims_left -= claimer.claims_left < UNLIMITED
        for _ in range(game.rules.penalty_cards):
            _draw_stock(game, claimer)
    game.phase, game.to_move, game.undecided, game.claims = PLAY, game.turn, 0, 0
    if not _draw_stock(game, game.seats[game.turn]):
        _end_deal(game)


@compilable
def _outranks_claimer(game: Game, number: int) -> bool:
    players = game.rules.players
    nearer = (number - game.turn) % players < (game.claimer - game.turn) % players
    return game.claimer < 0 or (game.rules.seat_order and nearer)


@compilable
def _take_discard(game: Game, seat: Seat) -> None:
    _take_in_sight(game, seat, offered(game))
    game.pile_size -= 1


@compilable
def _draw_stock(game: Game, seat: Seat) -> bool:
    """Returns whether a card could be had (rules 7)."""
    if not game.stock_size:
        if not game.pile_size or game.restocks == game.rules.restocks:
            return False
        game.restocks += 1
        while game.pile_size:
            add(game.in_play, 1 << offered(game))
            _push_stock(game, offered(game))
            game.pile_size -= 1
        game.stock_known = not game.rules.reshuffled
        if game.rules.reshuffled:
            shuffle_stock(game, 0)
    card = _pop_stock(game)
    add(seat.hand, 1 << card)
    if game.stock_known:
        add(seat.known, 1 << card)
    game.turns_without_stock = 0
    return True


# The rest of the turn (rules 5), and the score (rules 8).


@compilable
def _lay_down(game: Game, seat: Seat) -> None:
    for index in range(game.trios + game.straights):
        laid, meld = game.layout[index], game.melds[game.meld_count]
        copy_meld(meld, laid)
        meld.owner = game.turn
        for place in range(laid.size):
            _show(game, seat, laid.cards[place])
        game.meld_count += 1
    game.changes += 1
    seat.down = game.went_down_this_turn = True
    if not held(seat.hand):
        _end_deal(game)


@compilable
def _discard(game: Game, seat: Seat, card: int) -> None:
    _show(game, seat, card)
    game.pile[game.pile_size] = card
    game.pile_size += 1
    seat.thrown |= 1 << card
    seat.turns += 1
    stock_out = not game.stock_size and game.restocks == game.rules.restocks
    if not held(seat.hand) or stock_out or game.turns_without_stock == STALL_TURNS:
        _end_deal(game)
    else:
        _start_turn(game, (game.turn + 1) % game.rules.players, game.turn)


@compilable
def _end_deal(game: Game) -> None:
    game.phase = OVER
    for number in range(game.rules.players):
        seat = game.seats[number]
        seat.points = bag_points(seat.hand, game.rules)
        if game.went_down_this_turn and not held(seat.hand):
            seat.points -= game.rules.going_out_bonus
        seat.total += seat.points


# Where cards go.


@compilable
def _take_in_sight(game: Game, seat: Seat, card: int) -> None:
    add(seat.hand, 1 << card)
    add(seat.known, 1 << card)
    add(game.in_play, 1 << card)


@compilable
def _show(game: Game, seat: Seat, card: int) -> None:
    remove(seat.hand, 1 << card)
    remove(seat.known, 1 << card)
    remove(game.in_play, 1 << card)


@compilable
def _push_stock(game: Game, card: int) -> None:
    game.stock[game.stock_size] = card
    game.stock_size += 1


@compilable
def _pop_stock(game: Game) -> int:
    game.stock_size -= 1
    return game.stock[game.stock_size]
