"""A core game's observation and action mask, laid out as `Observations` and `Actions` say.

The batched environment runs this compiled, and a trained policy's bot runs it as it stands.
"""

from collections.abc import MutableSequence

from continental_bots.core.actions import CLAIM, FIRST_DISCARD, LAY_DOWN, PASS, STOCK, TAKE, addition, ways
from continental_bots.core.legal import addable, offered
from continental_bots.core.melds import table_takes
from continental_bots.core.state import DRAW, MAY_I, OVER, Game
from continental_bots.learning.observations import HIGH_TOTAL, MOST_MELDS_IN_CONTRACT
from continental_bots.strategy.appraisal import appraise
from continental_bots.strategy.policy import cards_held
from continental_rules.search.bags import CARDS, RANKS, Bag, count, held, lowest, size
from continental_rules.search.records import compilable

Vector = MutableSequence[float]
SUITS = 4


@compilable
def mark_legal(game: Game, mask: Vector) -> None:
    """`mask` must be all zero."""
    if game.phase == DRAW:
        mask[STOCK], mask[TAKE] = 1, game.may_take
    elif game.phase == MAY_I:
        mask[CLAIM] = mask[PASS] = 1
    elif game.phase == OVER:
        mask[PASS] = 1
    else:
        mask[LAY_DOWN] = game.may_lay_down
        _mark(mask, FIRST_DISCARD, game.may_discard)
        for meld in range(game.open_melds):
            for way in range(ways(game.rules)):
                _mark(mask, addition(game.rules, meld, way, 0), addable(game, meld, way))


@compilable
def observe(game: Game, vector: Vector, claims_at: int, memory_at: int, hints_at: int) -> None:
    """For the seat to move. `vector` must be all zero. The optional parts start where given, and 0 leaves one out."""
    rules, players, deck = game.rules, game.rules.players, size(game.rules.deck)
    _shares(game, vector, 0, game.seats[game.to_move].hand)
    if game.phase in (DRAW, MAY_I):
        vector[CARDS + offered(game)] = 1
    for index in range(game.pile_size):
        _add_share(game, vector, 2 * CARDS, game.pile[index])
    at = 3 * CARDS
    if game.phase != OVER:
        vector[at + game.phase] = 1
    vector[at + 3 + game.deal - 1] = 1
    at += 3 + rules.deals
    vector[at], vector[at + 1] = game.trios / MOST_MELDS_IN_CONTRACT, game.straights / MOST_MELDS_IN_CONTRACT
    vector[at + 2], vector[at + 3] = game.stock_size / deck, game.restocks > 0
    at += 4

    least = -rules.going_out_bonus * rules.deals
    for distance in range(players):
        number = (game.to_move + distance) % players
        seat = game.seats[number]
        vector[at], vector[at + 1] = cards_held(seat) / deck, seat.down
        vector[at + 2] = min(1.0, (seat.total - least) / (HIGH_TOTAL - least))
        vector[at + 3] = min(1.0, seat.claims_won / deck)
        vector[at + 4], vector[at + 5] = number == game.turn and game.phase != OVER, game.claims >> number & 1
        if claims_at:
            vector[claims_at + distance] = seat.claims_left / rules.claims_per_game
        at += 6
    for index in range(game.meld_count):
        meld = game.melds[index]
        vector[at + (meld.owner - game.to_move) % players] = vector[at + players + meld.first % RANKS] = 1
        vector[at + players + RANKS + meld.first // RANKS] = meld.straight
        at += players + RANKS + SUITS
        for place in range(meld.size):
            _add_share(game, vector, at, meld.cards[place])
        at += CARDS
    if memory_at:
        _remember(game, vector, memory_at)
    if hints_at:
        _hint(game, vector, hints_at)


@compilable
def _remember(game: Game, vector: Vector, at: int) -> None:
    part = (game.rules.players - 1) * CARDS
    for distance in range(1, game.rules.players):
        seat, row = game.seats[(game.to_move + distance) % game.rules.players], at + (distance - 1) * CARDS
        _shares(game, vector, row, seat.known)
        _mark(vector, row + part, seat.thrown)
        _mark(vector, row + 2 * part, seat.passed)
    for index in range(game.stock_size if game.stock_known else 0):
        vector[at + 3 * part + game.stock[index]] = 1 / (game.stock_size - index)


@compilable
def _hint(game: Game, vector: Vector, at: int) -> None:
    seat, outlook, fitting = game.seats[game.to_move], game.scratch.whole, table_takes(game)
    wanted, spare, dead = 0, held(seat.hand), held(seat.hand) & ~fitting & ~game.rules.wilds
    if not seat.down:
        appraise(game, seat.hand, outlook, True)
        wanted = outlook.wanted | game.rules.wilds if outlook.lacking else 0
        spare, dead = game.scratch.sparable, outlook.dead_cards
        vector[at + 4 * CARDS] = outlook.lacking / game.search.size
    for cards in (wanted, spare, dead, fitting):
        _mark(vector, at, cards)
        at += CARDS


@compilable
def _mark(vector: Vector, at: int, cards: int) -> None:
    while cards:
        vector[at + lowest(cards)] = 1
        cards &= cards - 1


@compilable
def _shares(game: Game, vector: Vector, at: int, bag: Bag) -> None:
    """For each card, the share of its copies that are in the bag."""
    cards = held(bag)
    while cards:
        vector[at + lowest(cards)] = count(bag, cards & -cards) / count(game.rules.deck, cards & -cards)
        cards &= cards - 1


@compilable
def _add_share(game: Game, vector: Vector, at: int, card: int) -> None:
    # Rounding could take the sum of all the copies just above 1.
    vector[at + card] = min(1.0, vector[at + card] + 1 / count(game.rules.deck, 1 << card))
