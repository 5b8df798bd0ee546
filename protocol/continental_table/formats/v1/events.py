"""The events in a record of version 1."""

from typing import Literal, TypeAlias

from continental_table.formats.v1.values import Card, Contract, End, Level, Stored


class CutCard(Stored):
    """One card of the cut."""

    seat: int
    card: Card


class Meld(Stored):
    """A meld as it was laid down."""

    id: int
    seat: int
    kind: Literal["trio", "straight"]
    cards: tuple[Card, ...]
    rank: str
    suit: str | None = None


class PlayerJoined(Stored, tag="player_joined"):
    """A seat was taken."""

    seat: int
    name: str
    bot: bool
    level: Level | None = None
    entropy: str | None = None


class PlayerLeft(Stored, tag="player_left"):
    """A seat became free."""

    seat: int


class PlayerAway(Stored, tag="player_away"):
    """A house bot took over."""

    seat: int


class PlayerBack(Stored, tag="player_back"):
    """The player took over again."""

    seat: int


class DealerChosen(Stored, tag="dealer_chosen"):
    """The first dealer, and the cut."""

    dealer: int
    draws: list[CutCard]


class DealStarted(Stored, tag="deal_started"):
    """The cards were dealt."""

    deal: int
    dealer: int
    contract: Contract
    upcard: Card
    stock: int
    hand: list[Card] | None = None
    hands: list[list[Card]] | None = None


class TurnStarted(Stored, tag="turn_started"):
    """The turn passed to a seat."""

    seat: int


class WindowOpened(Stored, tag="window_opened"):
    """A discard went on offer."""

    card: Card
    eligible: list[int]
    closes_at: int


class MayIClaimed(Stored, tag="may_i_claimed"):
    """A seat asked for the offered card."""

    seat: int
    place: int


class Passed(Stored, tag="passed"):
    """A seat let the offered card go."""

    seat: int


class Declined(Stored, tag="declined"):
    """The seat in turn asked for the stock."""

    seat: int


class WindowClosed(Stored, tag="window_closed"):
    """The time for claims ended."""


class MayIGranted(Stored, tag="may_i_granted"):
    """A claim won the card."""

    seat: int
    card: Card


class StockTurned(Stored, tag="stock_turned"):
    """The pile became the stock."""

    stock: int


class Drew(Stored, tag="drew"):
    """A card went to a hand."""

    seat: int
    source: Literal["stock", "discard", "penalty"]
    card: Card | None = None


class LaidDown(Stored, tag="laid_down"):
    """A contract went on the table."""

    seat: int
    melds: list[Meld]


class LaidOff(Stored, tag="laid_off"):
    """A meld grew."""

    seat: int
    meld: int
    card: Card
    end: End | None = None


class Swapped(Stored, tag="swapped"):
    """A wild left a meld."""

    seat: int
    meld: int
    card: Card
    wild: Card
    place: int


class Discarded(Stored, tag="discarded"):
    """A card went on the pile."""

    seat: int
    card: Card


class TimedOut(Stored, tag="timed_out"):
    """A prompt ran out."""

    seat: int


class ClocksRestarted(Stored, tag="clocks_restarted"):
    """Play resumed."""

    closes_at: int | None = None


class DealEnded(Stored, tag="deal_ended"):
    """A deal was scored."""

    deal: int
    reason: Literal["went_out", "stock_out", "stalled"]
    hands: list[list[Card]]
    points: list[int]
    totals: list[int]
    out: int | None = None


class GameEnded(Stored, tag="game_ended"):
    """The game was decided."""

    totals: list[int]
    winners: list[int]
    secret: str | None = None


AnyEvent: TypeAlias = (
    PlayerJoined
    | PlayerLeft
    | PlayerAway
    | PlayerBack
    | DealerChosen
    | DealStarted
    | TurnStarted
    | WindowOpened
    | MayIClaimed
    | Passed
    | Declined
    | WindowClosed
    | MayIGranted
    | StockTurned
    | Drew
    | LaidDown
    | LaidOff
    | Swapped
    | Discarded
    | TimedOut
    | ClocksRestarted
    | DealEnded
    | GameEnded
)
