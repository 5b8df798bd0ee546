"""The May I window (rules 6)."""

from typing import Literal, TypeAlias

from msgspec import Struct

from continental_rules.cards import Card

Bar: TypeAlias = Literal["may_i_off", "no_penalty_card", "claim_limit", "down", "own_discard"]
"""Why a seat may not claim a discard. Where several hold, it is the first of these.

- `may_i_off`: the table plays without May I.
- `no_penalty_card`: the whole penalty could not be drawn, so nobody may claim.
- `claim_limit`: the seat has won all the claims that the house allows in the deal, or in the game.
- `down`: the seat has laid down, and the house allows no claims after that.
- `own_discard`: the seat discarded the card.
"""


class Window(Struct):
    """The offer of one discard, until its fate is settled."""

    card: Card
    """The card on offer, which is the top of the discard pile."""
    eligible: list[int]
    """The seats that may claim it."""
    closes_at: int
    """The time from which claims no longer count."""
    open: bool = True
    """Whether claims still count. The player in turn can take the card after that too."""
    claims: list[int] = []
    """The seats that have claimed, in order of arrival."""
    passed: list[int] = []
    """The seats that have passed."""
    declined: bool = False
    """Whether the player in turn has chosen the stock."""

    @property
    def undecided(self) -> list[int]:
        """Those who may still claim or pass."""
        if not self.open:
            return []
        if not (self.claims or self.passed):
            return self.eligible[:]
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
