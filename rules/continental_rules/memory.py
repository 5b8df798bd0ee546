"""What anyone who has watched a deal knows of it, beyond the cards that lie face up."""

from collections.abc import Iterable

from msgspec import Struct

from continental_rules.cards import Card


class SeatMemory(Struct, gc=False):
    """What everybody has seen one seat do in this deal. Each list has its oldest card first."""

    known: list[Card] = []
    """Cards that the seat took in plain sight and has not shown again, so that it is sure to hold them.

    They came from the discard pile, by a claim, by a swap, or off a turned stock. When the seat discards or melds such
    a card, one copy leaves the list.
    """
    thrown: list[Card] = []
    """The cards that the seat discarded."""
    passed: list[Card] = []
    """The cards that the seat was offered, as its draw or as a May I, and declined or passed."""
    reshuffled_draws: int = 0
    """How many cards the seat has drawn since the stock was last reshuffled."""


class Memory(Struct, gc=False):
    """What anyone who has watched this deal knows, beyond the cards that lie face up."""

    seats: list[SeatMemory]
    """By seat."""
    stock_order: list[Card] = []
    """The cards of a turned stock, with the next one first. Empty unless the stock has been turned over unshuffled."""
    reshuffled: list[Card] = []
    """The pile that was last shuffled into a stock, less what you have drawn from it. The stock holds no other card."""

    @classmethod
    def blank(cls, players: int) -> "Memory":
        return cls([SeatMemory() for _ in range(players)])

    def copy(self) -> "Memory":
        seats = [
            SeatMemory(seat.known[:], seat.thrown[:], seat.passed[:], seat.reshuffled_draws) for seat in self.seats
        ]
        return Memory(seats, self.stock_order[:], self.reshuffled[:])

    def took(self, seat: int, card: Card) -> None:
        self.seats[seat].known.append(card)

    def showed(self, seat: int, cards: Iterable[Card]) -> None:
        known = self.seats[seat].known
        for card in cards:
            if card in known:
                known.remove(card)

    def threw(self, seat: int, card: Card) -> None:
        memory = self.seats[seat]
        memory.thrown.append(card)
        if card in memory.known:
            memory.known.remove(card)

    def drew_from_stock(self, seat: int) -> None:
        if self.stock_order:
            self.took(seat, self.stock_order.pop(0))
        elif self.reshuffled:
            self.seats[seat].reshuffled_draws += 1

    def restocked(self, pile: list[Card], shuffled: bool) -> None:
        """`pile` is the discard pile as it lay, oldest card first."""
        self.stock_order, self.reshuffled = ([], pile[:]) if shuffled else (pile[:], [])
        for seat in self.seats:
            seat.reshuffled_draws = 0
