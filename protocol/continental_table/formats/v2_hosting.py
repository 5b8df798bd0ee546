"""The entries, inputs and events of version 2 by which players run their own table."""

from typing import TypeAlias

from continental_table.formats.v1.entries import Entry
from continental_table.formats.v1.record import Count, SeatNumber
from continental_table.formats.v1.values import RuleSet, Stored, Timing


class Started(Entry, tag=10):
    """Starts a hosted game."""


class Removed(Entry, tag=11):
    """Frees a seat or marks it away, and bars its player."""

    seat: int


class Changed(Entry, tag=12):
    """Replaces the settings, and renumbers the seats."""

    rules: RuleSet
    timing: Timing
    public: bool
    seats: list[int | None]


class Offered(Entry, tag=13):
    """Puts a seat on offer, or takes it off."""

    seat: int
    on: bool


class HostPassed(Entry, tag=14):
    """Names another host, or has the host succeeded."""

    seat: int | None


class Released(Entry, tag=15):
    """Ends a reservation."""

    seat: int


class HandedOver(Entry, tag=16):
    """Marks a seat away."""

    seat: int


class Renamed(Entry, tag=17):
    """Gives a seat exactly this name."""

    seat: int
    name: str


class AutoPassed(Entry, tag=18):
    """Turns automatic passing on or off for a deal."""

    seat: int
    deal: int
    on: bool


class Paused(Entry, tag=19):
    """Stops the game."""

    seat: int


class Resumed(Entry, tag=20):
    """Ends a pause, and starts the clocks afresh."""

    seat: int


class StartGame(Stored, tag="start"):
    """The input that starts a hosted game."""


class RemoveSeat(Stored, tag="remove"):
    """The input that removes a player or a house bot."""

    seat: SeatNumber


class ChangeSettings(Stored, tag="change_table"):
    """The input that changes the settings."""

    rules: RuleSet
    timing: Timing
    public: bool
    seats: list[int | None]


class SetOffer(Stored, tag="offer_seat"):
    """The input that puts a seat on offer, or takes it off."""

    seat: SeatNumber
    on: bool


class PassHost(Stored, tag="pass_host"):
    """The input that makes a player host."""

    seat: SeatNumber


class ReleaseSeat(Stored, tag="release"):
    """The input that ends a reservation."""

    seat: SeatNumber


class RenameSeat(Stored, tag="rename"):
    """The input that changes a name."""

    seat: SeatNumber
    name: str


class SetAutoPass(Stored, tag="auto_pass"):
    """The input that turns automatic passing on or off."""

    seat: SeatNumber
    deal: Count
    on: bool


class PauseGame(Stored, tag="pause"):
    """The input that stops the game."""

    seat: SeatNumber


class ResumeGame(Stored, tag="resume"):
    """The input that ends a pause."""

    seat: SeatNumber


class PlayerRemoved(Stored, tag="player_removed"):
    """A player was removed for good."""

    seat: int


class PlayerRenamed(Stored, tag="player_renamed"):
    """A player got a new name."""

    seat: int
    name: str


class HostChanged(Stored, tag="host_changed"):
    """The host is at another seat, or at none."""

    seat: int | None = None


class TableChanged(Stored, tag="table_changed"):
    """The settings changed."""

    rules: RuleSet
    timing: Timing
    public: bool
    seats: list[int | None]


class SeatOffered(Stored, tag="seat_offered"):
    """A seat went on offer, or off."""

    seat: int
    on: bool


class ReservationEnded(Stored, tag="reservation_ended"):
    """A seat is no longer kept."""

    seat: int


class AutoPassSet(Stored, tag="auto_pass_set"):
    """Automatic passing went on or off."""

    seat: int
    on: bool


class GamePaused(Stored, tag="game_paused"):
    """The game stopped."""

    seat: int


class GameResumed(Stored, tag="game_resumed"):
    """The game went on."""

    seat: int


AnyEntry: TypeAlias = (
    Started | Removed | Changed | Offered | HostPassed | Released | HandedOver | Renamed | AutoPassed | Paused | Resumed
)
AnyInput: TypeAlias = (
    StartGame | RemoveSeat | ChangeSettings | SetOffer | PassHost | ReleaseSeat | RenameSeat | SetAutoPass
    | PauseGame | ResumeGame
)  # fmt: skip
AnyEvent: TypeAlias = (
    PlayerRemoved | PlayerRenamed | HostChanged | TableChanged | SeatOffered | ReservationEnded | AutoPassSet
    | GamePaused | GameResumed
)  # fmt: skip
