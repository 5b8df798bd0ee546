"""The table as a bot's seat sees it, with the helpers that most bots want."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy

from continental_bots.distance import distance
from continental_bots.strategy.laying_down import best_lay_down
from continental_protocol.view import SeatView, View
from continental_rules.cards import Card
from continental_rules.melds import End, Meld, fits
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.scoring import hand_points
from continental_rules.search import find_contract


class BotView:
    """Always shows the table as it is now. What it gives out is the caller's own, to keep or to change."""

    __slots__ = ("_look", "_seat")

    def __init__(self, seat: int, look: Callable[[], View]) -> None:
        """`look` gives the seat's view, and is not called for a bot that reads nothing."""
        self._seat = seat
        self._look = look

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
        found = None if self.down else best_lay_down(self.hand, self.melds, self.deal, self.rules)
        return found.melds if found else None

    def fits(self, card: Card) -> list[tuple[int, End | None]]:
        """Each place on the table that takes the card, as a meld's id and an end. A trio's end is None."""
        view = self._look()
        return [(meld.id, end) for meld in view.melds for end in fits(meld, view.rules).get(card, ())]

    def unseen(self) -> Counter[Card]:
        """The cards in the stock and in other hands, by count."""
        view = self._look()
        melded = [card for meld in view.melds for card in meld.cards]
        return Counter(view.rules.deck) - Counter(self.hand + view.discards + melded)

    def _cards(self, hand: Iterable[Card] | None) -> list[Card]:
        return self.hand if hand is None else list(hand)
