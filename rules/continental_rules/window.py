"""The May I window (rules 6)."""

from msgspec import Struct

from continental_rules.cards import Card


class Window(Struct):
    """The offer of one discard, until its fate is settled. `claims` holds seats in arrival order."""

    card: Card
    eligible: list[int]
    closes_at: int
    open: bool = True
    claims: list[int] = []
    passed: list[int] = []
    declined: bool = False

    @property
    def undecided(self) -> list[int]:
        """Those who may still claim or pass."""
        if not self.open:
            return []
        return [seat for seat in self.eligible if seat not in self.claims and seat not in self.passed]

    def copy(self) -> "Window":
        return Window(
            self.card,
            self.eligible[:],
            self.closes_at,
            self.open,
            self.claims[:],
            self.passed[:],
            self.declined,
        )
