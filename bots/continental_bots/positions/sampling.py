"""Deals the cards that a seat cannot see. It reads the seat's view alone, so nothing else can get into a sample."""

from collections import Counter
from functools import cache
from math import comb
from random import Random

from continental_bots.positions.position import Position
from continental_bots.view import BotView
from continental_protocol.view import View
from continental_rules.cards import Card
from continental_rules.deal import Deal
from continental_rules.game import Game
from continental_rules.memory import Memory
from continental_rules.shuffle import Shuffler
from continental_table.entries import Created
from continental_table.seats import Seat
from continental_table.table import Table


def sample(view: BotView, rng: Random) -> Position:
    """See `BotView.sample`."""
    seen = view.table_view()
    if seen.turn is None:
        raise ValueError("no deal is being played, so there is nothing to sample")
    places, memory = view.seats, seen.memory or Memory.blank(len(seen.seats))
    sure = [view.hand if seat == view.seat else memory.seats[seat].known for seat in range(len(places))]
    room = [place.cards - len(cards) for place, cards in zip(places, sure, strict=True)]
    unseen = view.unseen()

    # A reshuffled stock is dealt first, since it can hold only the cards that were shuffled into it.
    stock, drawn = memory.stock_order[::-1], list[tuple[int, Card]]()
    if memory.reshuffled:
        fresh = _shuffled(view.reshuffled, rng)
        unseen -= Counter(fresh)
        stock = _take(fresh, seen.stock)
        shares = _share(len(fresh), room, [seat.reshuffled_draws for seat in memory.seats], rng)
        drawn = [(seat, card) for seat, share in enumerate(shares) for card in _take(fresh, share)]
    rest = _shuffled(unseen, rng)
    hands = [cards + [card for drawer, card in drawn if drawer == seat] for seat, cards in enumerate(sure)]
    for hand, place in zip(hands, places, strict=True):
        hand += _take(rest, place.cards - len(hand))

    deal = Deal(
        number=view.deal,
        dealer=seen.dealer or 0,
        contract=view.contract,
        hands=hands,
        stock=stock + rest,
        discards=seen.discards,
        turn=seen.turn,
        claims_won=[place.claims_won for place in places],
        memory=memory,
        melds=seen.melds,
        down=[seat for seat, place in enumerate(places) if place.down],
        window=seen.window,
        restocks=seen.restocks,
        turns_without_stock=seen.turns_without_stock,
        went_down_this_turn=seen.went_down_this_turn,
        reshuffled_draws=drawn,
    )
    # Reshuffles to come get a key of their own, which has nothing to do with the real table's.
    game = Game(view.rules, Shuffler(rng.randbytes(32)), deal, seen.scores)
    game.claims_left = tuple(place.claims_left for place in places if place.claims_left is not None)
    return Position(_table_around(game, seen), view.seat, rng.getrandbits(63), seen.commitment)


def _table_around(game: Game, seen: View) -> Table:
    """A table for a game in play, with the seats and clocks of `seen`. Its time stands still at 0."""
    seats = [
        Seat(place.name, None if place.bot else str(number), place.level, place.entropy, place.away, prompt_id=1)
        for number, place in enumerate(filter(None, seen.seats))
    ]
    window = game.deal.window
    for number in window.undecided if window else ():
        seats[number].prompt_kind = "may_i"
    if not (window and window.declined):
        seats[game.deal.turn].prompt_kind = "draw" if window else "play"
    setup = Created(game.rules, seen.timing, secret="", practice=True)
    return Table("position", setup, 0, [*seats], game=game, last_prompt_id=1, deadline=seen.deadline or 0)


def _share(cards: int, room: list[int], draws: list[int], rng: Random) -> list[int]:
    """By seat, how many of the reshuffled `cards` it holds: at most its draws, with every arrangement as likely."""
    most = list(map(min, room, draws))
    if sum(most) < cards:  # some are twins of reshuffled cards that have since been shown, so anyone may hold them
        most = room

    def weights(seat: int, left: int) -> list[int]:
        return [comb(room[seat], share) * ways(seat + 1, left - share) for share in range(min(most[seat], left) + 1)]

    @cache
    def ways(seat: int, left: int) -> int:
        return sum(weights(seat, left)) if seat < len(room) else int(left == 0)

    shares: list[int] = []
    for seat in range(len(room)):
        chances = weights(seat, cards - sum(shares))
        shares += rng.choices(range(len(chances)), chances)
    return shares


def _shuffled(cards: Counter[Card], rng: Random) -> list[Card]:
    listed = sorted(cards.elements())
    rng.shuffle(listed)
    return listed


def _take(cards: list[Card], count: int) -> list[Card]:
    return [cards.pop() for _ in range(count)]
