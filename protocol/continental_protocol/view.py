"""A table as one viewer sees it."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from continental_protocol.result import GameOutcome
from continental_protocol.values import Level
from continental_rules.cards import Card
from continental_rules.events import DealEnded
from continental_rules.melds import Meld
from continental_rules.memory import Memory
from continental_rules.ruleset import Contract, RuleSet
from continental_rules.window import Window

Status: TypeAlias = Literal["waiting", "playing", "between_deals", "finished"]
"""How far a game has come: `waiting` for players, `playing` a deal, `between_deals`, or `finished`."""


class Timing(Struct, frozen=True):
    """A table's clocks, in milliseconds."""

    window_ms: int = 5_000
    """The time to claim a discard."""
    turn_ms: int = 60_000
    """The time to draw, and then afresh to finish the turn."""
    pause_ms: int = 8_000
    """The pause between two deals."""
    bot_ms: int = 800
    """The time that house bots seem to think."""


BOTS_LADDER_TIMING = Timing(window_ms=1_000, turn_ms=5_000, pause_ms=0, bot_ms=0)


class SeatView(Struct, omit_defaults=True, gc=False):
    """What everyone can see of one seat."""

    name: str
    """The name of its player or house bot."""
    bot: bool
    """Whether it belongs to a house bot."""
    away: bool
    """Whether a house bot plays it for an absent player."""
    cards: int
    """How many cards it holds."""
    down: bool
    """Whether it has laid down this deal's contract."""
    total: int
    """Its points from the finished deals, which can be negative."""
    claims_won: int
    """How many of its claims have won in this deal."""
    level: Level | None = None
    """A house bot's level."""
    entropy: str | None = None
    """What the player added to the shuffle."""
    claims_left: int | None = None
    """How many more claims it may win in this game. Present only under `claims_per_game`, from the first deal on."""
    hints: bool = False
    """True if the host allows its player to ask for hints."""
    useful_only: bool = False
    """True if its player is asked only about discards that help their hand."""
    ready: bool = False
    """True from when its player is ready for the next deal until that starts."""


class Reservation(Struct, frozen=True, gc=False):
    """A seat that only one player can take, as at a rematch."""

    seat: int
    """The seat."""
    name: str
    """The player's name. It is empty if the table was not told it."""


class View(Struct, omit_defaults=True):
    """A table as one viewer may see it."""

    status: Status
    """How far the game has come."""
    rules: RuleSet
    """Every house rule in force."""
    timing: Timing
    """The table's clocks."""
    practice: bool
    """Whether the table's creator chose the cards or the dealer."""
    seats: list[SeatView | None]
    """Each seat, with null for a free one."""
    stock: int
    """How many cards the stock has."""
    stock_turned: bool
    """Whether the stock has been renewed in this deal."""
    discards: list[Card]
    """The discard pile, with its top card last."""
    melds: list[Meld]
    """Everyone's melds, in the order of their ids."""
    scores: list[list[int]]
    """For each finished deal, the points by seat."""
    deal: int | None = None
    """The latest deal's number, from 1."""
    dealer: int | None = None
    """That deal's dealer."""
    contract: Contract | None = None
    """That deal's contract."""
    turn: int | None = None
    """The seat in turn, while a deal is being played."""
    hand: list[Card] | None = None
    """Your cards. A new card goes last, and of two equal cards the first is the one that leaves."""
    window: Window | None = None
    """The offer of the top discard, from the start of a turn until a card is drawn."""
    ended: DealEnded | None = None
    """How the last deal ended, until the next one starts."""
    winners: list[int] | None = None
    """The seats that won by the cards, once the game is over. A forfeit can change that: see `result`."""
    commitment: str | None = None
    """The hash of the secret from which the cards are shuffled. A practice table has none."""
    secret: str | None = None
    """That secret, once the game is over."""
    deadline: int | None = None
    """The time by which the player in turn must move. Absent while they wait for claims to be settled."""
    next_deal_at: int | None = None
    """The time at which the pause between two deals ends, unless all the players are ready before."""
    restocks: int = 0
    """How often the stock has been renewed in this deal. Absent if it is 0."""
    turns_without_stock: int = 0
    """How many turns have begun since a card last left the stock. Absent if it is 0."""
    went_down_this_turn: bool = False
    """True if the player in turn laid down in this very turn."""
    memory: Memory | None = None
    """What has been seen in this deal. It is there from the first deal on."""
    ended_early: bool = False
    """True if the server's operator ended the game."""
    public: bool = False
    """True if `list_tables` shows the table."""
    hosted: bool = False
    """True if a host runs the table, and starts its game."""
    host: int | None = None
    """The host's seat. Absent while the host has none."""
    contest: str | None = None
    """The label of the ladder or tournament that the table is part of. There nobody can pause or add bots."""
    reserved: list[Reservation] = []
    """The seats that are kept for certain players, who may have come already. Absent if there are none."""
    offered_seats: list[int] = []
    """The seats that the next newcomer can take over from a house bot, in rising order. Absent if there are none."""
    auto_passing: list[int] = []
    """The seats that pass every discard for the rest of this deal, in rising order. Absent if there are none."""
    paused: bool = False
    """True while the game is paused. No clock runs then, and no move is accepted."""
    paused_by: int | None = None
    """The seat that paused the game."""
    result: GameOutcome | None = None
    """How the game counts, once it is over. Before that it is there only while a seat is set to forfeit."""

    def claims_remaining(self, seat: int) -> int | None:
        """How many more claims the seat may win in this deal. None means no limit."""
        place, limit = self.seats[seat], self.rules.claim_limit(self.deal or 1)
        limits = (None if limit is None else limit - place.claims_won, place.claims_left) if place else ()
        return min((limit for limit in limits if limit is not None), default=None)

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
            reserved=self.reserved[:],
            offered_seats=self.offered_seats[:],
            auto_passing=self.auto_passing[:],
        )


def marked(seats: list[int], seat: int, on: bool) -> list[int]:
    """A new list of seats, in rising order, with or without this one."""
    return sorted({*seats, seat} if on else {*seats} - {seat})
