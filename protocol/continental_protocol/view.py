"""A table as one viewer sees it."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from continental_protocol.commands import Level
from continental_rules.cards import Card
from continental_rules.events import DealEnded
from continental_rules.melds import Meld
from continental_rules.memory import Memory
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.window import Window

Status: TypeAlias = Literal["waiting", "playing", "between_deals", "finished"]


class Timing(Struct, frozen=True):
    """A table's clocks, in milliseconds."""

    window_ms: int = 5_000
    turn_ms: int = 60_000
    pause_ms: int = 8_000
    bot_ms: int = 800


class SeatView(Struct, omit_defaults=True, gc=False):
    """`cards` is a count, and `claims_won` counts this deal's granted claims."""

    name: str
    bot: bool
    away: bool
    cards: int
    down: bool
    total: int
    claims_won: int
    level: Level | None = None
    entropy: str | None = None


class View(Struct, omit_defaults=True):
    """`ended` tells how the last deal ended, until the next one starts."""

    status: Status
    rules: RuleSet
    timing: Timing
    practice: bool
    seats: list[SeatView | None]
    stock: int
    stock_turned: bool
    discards: list[Card]
    melds: list[Meld]
    scores: list[list[int]]
    deal: int | None = None
    dealer: int | None = None
    contract: Contract | None = None
    turn: int | None = None
    hand: list[Card] | None = None
    window: Window | None = None
    ended: DealEnded | None = None
    winners: list[int] | None = None
    commitment: str | None = None
    secret: str | None = None
    deadline: int | None = None
    next_deal_at: int | None = None
    restocks: int = 0
    turns_without_stock: int = 0
    went_down_this_turn: bool = False
    memory: Memory | None = None
    ended_early: bool = False

    def copy(self) -> "View":
        """A view that stays as it is while a mirror changes this one."""
        return replace(
            self,
            seats=[place and replace(place) for place in self.seats],
            discards=self.discards[:],
            melds=self.melds[:],
            scores=[points[:] for points in self.scores],
            hand=None if self.hand is None else self.hand[:],
            window=self.window and self.window.copy(),
            memory=self.memory and self.memory.copy(),
        )
