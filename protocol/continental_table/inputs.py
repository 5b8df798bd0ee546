"""The entries of a log as a record holds them, with seats in place of players' ids, and the way there and back."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import asdict, replace

from continental_protocol import events as ev
from continental_protocol.commands import Count, Level, Move, SeatNumber
from continental_protocol.view import Timing
from continental_rules.events import snake_case
from continental_rules.ruleset import RuleSet
from continental_table import entries as log
from continental_table.formats.versions import CannotStore
from continental_table.table import Step, Table


class Input(Struct, omit_defaults=True, tag=snake_case, gc=False):
    """What caused a step: an entry of the log, with a seat in place of the player's id."""


class TakeSeat(Input, tag="join"):
    """A player sat down, perhaps `replacing` a house bot, and perhaps as the `host`."""

    seat: SeatNumber
    name: str
    entropy: str | None = None
    replacing: bool = False
    host: bool = False


class SeatBot(Input, tag="add_bot"):
    """A house bot was seated."""

    seat: SeatNumber
    level: Level
    name: str | None = None


class LeaveSeat(Input, tag="leave"):
    """A player left: the seat is free before the game, and a house bot plays it after the start."""

    seat: SeatNumber


class ComeBack(Input):
    """A player took the seat back from a house bot."""

    seat: SeatNumber


class OwnMove(Input, tag="move"):
    """A player moved."""

    seat: SeatNumber
    move: Move


class BotMove(Input):
    """A house bot moved, for itself or for a seat that is away."""

    seat: SeatNumber
    move: Move


class Timeout(Input):
    """A prompt ran out, and this move was made for the seat."""

    seat: SeatNumber
    move: Move


class ClockTick(Input, tag="tick"):
    """A deal started, or a window's time was up."""


class ClockRestart(Input, tag="restart"):
    """The clocks restarted after a standstill."""


class EndEarly(Input):
    """An operator ended the game."""


class StartGame(Input, tag="start"):
    """The host started the game."""


class RemoveSeat(Input, tag="remove"):
    """The host removed a player or a house bot."""

    seat: SeatNumber


class ChangeSettings(Input, tag="change_table"):
    """The host changed the settings."""

    rules: RuleSet
    timing: Timing
    public: bool
    seats: list[int | None]


class SetOffer(Input, tag="offer_seat"):
    """The host offered a seat to newcomers, or took the offer back."""

    seat: SeatNumber
    on: bool


class PassHost(Input):
    """A player became host, without the old one leaving a seat."""

    seat: SeatNumber


class ReleaseSeat(Input, tag="release"):
    """A seat's reservation was ended."""

    seat: SeatNumber


class RenameSeat(Input, tag="rename"):
    """A player's name changed."""

    seat: SeatNumber
    name: str


class SetAutoPass(Input, tag="auto_pass"):
    """A player chose to pass for the rest of a deal, or to be asked again."""

    seat: SeatNumber
    deal: Count
    on: bool


class PauseGame(Input, tag="pause"):
    """A player paused the game."""

    seat: SeatNumber


class ResumeGame(Input, tag="resume"):
    """A player ended the pause."""

    seat: SeatNumber


AnyInput: TypeAlias = (
    TakeSeat | SeatBot | LeaveSeat | ComeBack | OwnMove | BotMove | Timeout | ClockTick | ClockRestart | EndEarly
    | StartGame | RemoveSeat | ChangeSettings | SetOffer | PassHost | ReleaseSeat | RenameSeat | SetAutoPass
    | PauseGame | ResumeGame
)  # fmt: skip

# Each of these entries has the same fields as its input.
_INPUTS: dict[type[log.AnyEntry], type[AnyInput]] = {
    log.Tick: ClockTick,
    log.Restart: ClockRestart,
    log.EndedEarly: EndEarly,
    log.Started: StartGame,
    log.Removed: RemoveSeat,
    log.Changed: ChangeSettings,
    log.Offered: SetOffer,
    log.HostPassed: PassHost,
    log.Released: ReleaseSeat,
    log.Renamed: RenameSeat,
    log.AutoPassed: SetAutoPass,
    log.Paused: PauseGame,
    log.Resumed: ResumeGame,
    log.Moved: OwnMove,
    log.BotMoved: BotMove,
    log.Overdue: Timeout,
    log.BotAdded: SeatBot,
}
_ENTRIES = {cause: entry for entry, cause in _INPUTS.items()}


def input_of(entry: log.AnyEntry, step: Step) -> AnyInput:
    """`step` is what the entry made."""
    match entry, step.events[0]:
        case _, ev.ClocksRestarted():
            return ClockRestart()
        case log.Moved() | log.BotMoved() | log.Overdue(), _:
            entry = replace(entry, move=replace(entry.move, id=None))  # the client's own text, no part of the game
        case log.BotAdded() | log.HostPassed(), ev.PlayerJoined(seat) | ev.HostChanged(int(seat)):
            entry = replace(entry, seat=seat)
        case log.Joined(replacing=replacing), ev.PlayerJoined(seat) as joined:
            return TakeSeat(seat, joined.name, joined.entropy, replacing, ev.HostChanged(seat) in step.events)
        case log.Joined(), ev.PlayerBack(seat):
            return ComeBack(seat)
        case log.Left() | log.HandedOver(), ev.PlayerLeft(seat) | ev.PlayerAway(seat):
            return LeaveSeat(seat)
    if type(entry) not in _INPUTS:
        raise CannotStore(f"a record has no input for the entry {type(entry).__name__}")
    kind = _INPUTS[type(entry)]
    return kind(*(getattr(entry, field) for field in kind.__struct_fields__))


def entry_of(cause: AnyInput, table: Table) -> log.AnyEntry:
    """The entry that does the same to the table, which a replay has brought up to that step. Ids are made up."""
    match cause:
        case TakeSeat():
            is_creator = cause.host and table.host_seat is None and table.host is not None
            player = table.setup.creator if is_creator else f"player {table.seq}"
            return log.Joined(player, cause.name, cause.seat, cause.entropy, cause.replacing)
        case ComeBack() | LeaveSeat():
            seat = table.seats[cause.seat]
            player = seat.player if seat and seat.player is not None else "nobody"
            return log.Left(player) if isinstance(cause, LeaveSeat) else log.Joined(player, "", cause.seat)
    return _ENTRIES[type(cause)](**asdict(cause))
