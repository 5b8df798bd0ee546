"""The table as a bot's seat sees it, with the helpers that most bots want."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from functools import partial
from random import Random
from typing import TYPE_CHECKING
from weakref import ref

from continental_bots.strategy.answering import best_lay_down
from continental_protocol.view import SeatView, View
from continental_rules.cards import Card, spell
from continental_rules.melds import End, Meld, fits
from continental_rules.memory import Memory
from continental_rules.options import shared
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.scoring import hand_points
from continental_rules.search import distance, find_contract

if TYPE_CHECKING:
    from continental_bots.positions import Position


class BotView:
    """The table as one seat saw it at one moment, with all that the seat has seen in the deal.

    It is a value: it can be kept, compared and pickled. What it gives out is the caller's own, to keep or to change.
    """

    __slots__ = ("__weakref__", "_seat", "_source", "_view")

    def __init__(self, seat: int, source: Callable[[], View]) -> None:
        """`source` gives a view that will not change. It is called at the first read, so an idle bot pays nothing."""
        self._seat = seat
        self._source: Callable[[], View] | None = source
        self._view: View

    @classmethod
    def of(cls, seat: int, view: View) -> "BotView":
        """From a snapshot's or a mirror's view, which it copies."""
        copied = view.copy()
        copied.rules = shared(copied.rules)
        return cls(seat, lambda: copied)

    def table_view(self) -> View:
        """All of it, as the protocol has it."""
        view = self._look().copy()
        view.ended, view.winners = deepcopy(view.ended), deepcopy(view.winners)
        return view

    def __reduce__(self) -> tuple[Callable[[int, View], "BotView"], tuple[int, View]]:
        return BotView.of, (self._seat, self._look())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BotView) and (self._seat, self._look()) == (other._seat, other._look())

    def __hash__(self) -> int:
        return hash((self._seat, self.deal, *self.hand))

    def __repr__(self) -> str:
        return f"<BotView of seat {self._seat} in deal {self.deal}: {spell(self.hand)}>"

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def rules(self) -> RuleSet:
        return self._look().rules

    @property
    def deal(self) -> int:
        """Deals count from 1."""
        return self._look().deal or 1

    @property
    def contract(self) -> Contract:
        view = self._look()
        return view.contract or view.rules.contract(1)

    @property
    def hand(self) -> list[Card]:
        return list(self._look().hand or ())

    @property
    def down(self) -> bool:
        """Whether this seat has laid down the contract."""
        place = self._look().seats[self._seat]
        return place is not None and place.down

    @property
    def claims_remaining(self) -> int | None:
        """How many more claims this seat may win in this deal. None means no limit."""
        return self._look().claims_remaining(self._seat)

    @property
    def turn(self) -> int | None:
        """The active seat."""
        return self._look().turn

    @property
    def offered(self) -> Card:
        """The card that a `draw` or `may_i` prompt is about."""
        window = self._look().window
        if not window:
            raise LookupError("no card is on offer: `offered` is for `draw` and `may_i` prompts")
        return window.card

    @property
    def melds(self) -> list[Meld]:
        """Everyone's, by id."""
        return self._look().melds[:]

    @property
    def discards(self) -> list[Card]:
        """The pile, oldest first."""
        return self._look().discards[:]

    @property
    def stock(self) -> int:
        return self._look().stock

    @property
    def stock_turned(self) -> bool:
        return self._look().stock_turned

    @property
    def restocks(self) -> int:
        """How often the stock has been renewed in this deal."""
        return self._look().restocks

    @property
    def turns_without_stock(self) -> int:
        """How many turns have begun since a card last left the stock."""
        return self._look().turns_without_stock

    @property
    def went_down_this_turn(self) -> bool:
        """Whether the active seat laid down in this very turn."""
        return self._look().went_down_this_turn

    @property
    def seats(self) -> list[SeatView]:
        """By seat: `name`, `cards` (a count), `down`, `total` and `claims_won`."""
        return [copy(place) for place in self._look().seats if place]

    @property
    def opponents(self) -> list[SeatView]:
        """The other seats, starting with the one on the left."""
        seats = self.seats
        return seats[self._seat + 1 :] + seats[: self._seat]

    @property
    def scores(self) -> list[list[int]]:
        """For each finished deal, the points by seat."""
        return [points[:] for points in self._look().scores]

    def is_wild(self, card: Card) -> bool:
        return card in self.rules.wild_cards

    def points(self, *cards: Card) -> int:
        """What the cards cost if they are left in hand."""
        return hand_points(cards, self.rules)

    def hand_with(self, card: Card) -> list[Card]:
        return [*self.hand, card]

    def hand_without(self, card: Card) -> list[Card]:
        hand = self.hand
        hand.remove(card)
        return hand

    def distance(self, hand: Iterable[Card] | None = None) -> int:
        """The fewest cards that this seat's hand, or another, lacks for the contract."""
        return distance(self._cards(hand), self.contract, self.rules)

    def find_contract(self, hand: Iterable[Card] | None = None) -> list[list[Card]] | None:
        """The contract in the smallest melds with the fewest wilds, or None."""
        return find_contract(self._cards(hand), self.contract, self.rules)

    def best_lay_down(self) -> list[list[Card]] | None:
        """A legal lay-down that, with the lay-offs after it, sheds many cards; or None. For `play` prompts."""
        return None if self.down else best_lay_down(self._look(), self._seat)

    def fits(self, card: Card) -> list[tuple[int, End | None]]:
        """Each place on the table that takes the card, as a meld's id and an end. A trio's end is None."""
        view = self._look()
        return [(meld.id, end) for meld in view.melds for end in fits(meld, view.rules).get(card, ())]

    def known(self, seat: int) -> Counter[Card]:
        """The cards that a seat took in plain sight and has not shown again, so that it is sure to hold them."""
        return Counter(self._memory().seats[seat].known)

    def thrown(self, seat: int) -> list[Card]:
        """What a seat has discarded in this deal, oldest first."""
        return self._memory().seats[seat].thrown[:]

    def passed(self, seat: int) -> list[Card]:
        """What a seat was offered in this deal, as a draw or a May I, and declined or passed, oldest first."""
        return self._memory().seats[seat].passed[:]

    @property
    def stock_order(self) -> list[Card]:
        """The cards of a turned stock, with the next one first. Empty if the order is unknown."""
        return self._memory().stock_order[:]

    @property
    def reshuffled(self) -> Counter[Card]:
        """The cards that a reshuffled stock can still hold. Empty unless the stock has been reshuffled."""
        return Counter(self._memory().reshuffled) & self.unseen()

    def face_down(self) -> Counter[Card]:
        """The cards in the stock and in other hands, by count, whether or not their place is known."""
        view = self._look()
        melded = [card for meld in view.melds for card in meld.cards]
        return Counter(view.rules.deck) - Counter(self.hand + view.discards + melded)

    def unseen(self) -> Counter[Card]:
        """The cards whose place this seat does not know: those face down, less rivals' `known` and `stock_order`."""
        memory = self._memory()
        held = [card for number, seat in enumerate(memory.seats) if number != self._seat for card in seat.known]
        return self.face_down() - Counter(held + memory.stock_order)

    def sample(self, rng: Random) -> "Position":
        """A whole position that agrees with what this seat has seen, with the other cards dealt by `rng`.

        This seat moves first in it, if it has a prompt to answer.
        """
        from continental_bots.positions.sampling import sample  # a position gives out views in its turn

        return sample(self, rng)

    def _cards(self, hand: Iterable[Card] | None) -> list[Card]:
        return self.hand if hand is None else list(hand)

    def _memory(self) -> Memory:
        view = self._look()
        return view.memory or Memory.blank(len(view.seats))

    def _look(self) -> View:
        source = self._source
        if source is not None:
            view = source()
            if self._source is source:  # unless another thread was first, and the table has moved on since
                self._view, self._source = view, None
        return self._view


class LazyViews:
    """Hands out views of a table that goes on changing, and copies the table only for those that are read or kept.

    Index it by seat. Call `freeze` before each change to the table.
    """

    __slots__ = ("_given", "_sources")

    def __init__(self, look: Callable[[int], View], players: int) -> None:
        """`look` gives a copy of what a seat sees now."""
        self._sources = [partial(look, seat) for seat in range(players)]
        self._given: list[ref[BotView]] = []

    def __getitem__(self, seat: int) -> BotView:
        view = BotView(seat, self._sources[seat])
        self._given.append(ref(view))
        return view

    def freeze(self) -> None:
        while self._given:
            if kept := self._given.pop()():
                kept._look()
