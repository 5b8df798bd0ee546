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


class GiveUpSeat(Input, tag="give_up"):
    """A player for whom a house bot was playing already chose to leave."""

    seat: SeatNumber


class StepDown(Input):
    """A host who had no seat gave the table up, and nobody could succeed them yet."""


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


class SetHints(Input, tag="allow_hints"):
    """The host allowed a player hints, or took that back."""

    seat: SeatNumber
    on: bool


class SetUsefulOnly(Input, tag="ask_useful_only"):
    """A player chose to be asked only about useful discards, or about all again."""

    seat: SeatNumber
    on: bool


class SetReady(Input, tag="ready"):
    """A player was ready for the deal after this one."""

    seat: SeatNumber
    deal: Count


AnyInput: TypeAlias = (
    TakeSeat | SeatBot | LeaveSeat | ComeBack | OwnMove | BotMove | Timeout | ClockTick | ClockRestart | EndEarly
    | StartGame | RemoveSeat | ChangeSettings | SetOffer | PassHost | ReleaseSeat | RenameSeat | SetAutoPass
    | PauseGame | ResumeGame | GiveUpSeat | StepDown | SetHints | SetUsefulOnly | SetReady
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
    log.HintsAllowed: SetHints,
    log.UsefulOnlyChosen: SetUsefulOnly,
    log.Readied: SetReady,
    log.Paused: PauseGame,
    log.Resumed: ResumeGame,
    log.Moved: OwnMove,
    log.BotMoved: BotMove,
    log.Overdue: Timeout,
    log.BotAdded: SeatBot,
}
_ENTRIES = {cause: entry for entry, cause in _INPUTS.items()}


def plainest(entry: log.AnyEntry, table: Table) -> log.AnyEntry:
    """An entry that does the same to the table now, and whose input the earliest version of records can hold."""
    if isinstance(entry, log.GaveUp) and (seat := table.held_seat(entry.player)) is not None:
        return entry if table.players[seat].away else log.Left(entry.player)
    return entry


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
        case log.Left() | log.HandedOver() | log.Excused(), ev.PlayerLeft(seat) | ev.PlayerAway(seat):
            return LeaveSeat(seat)
        case log.GaveUp(), ev.PlayerAway(seat):
            return GiveUpSeat(seat)
        case log.SteppedDown(), ev.HostChanged(heir):
            return StepDown() if heir is None else PassHost(heir)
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
        case ComeBack():
            return log.Joined(_player_at(table, cause.seat), "", cause.seat)
        case LeaveSeat():
            # It also stands for a seat that was handed over, whose player can still give it up.
            return log.HandedOver(cause.seat) if table.game else log.Left(_player_at(table, cause.seat))
        case GiveUpSeat():
            return log.GaveUp(_player_at(table, cause.seat))
        case StepDown():
            return log.SteppedDown(table.setup.creator)
    return _ENTRIES[type(cause)](**asdict(cause))


def _player_at(table: Table, number: SeatNumber) -> str:
    seat = table.seats[number]
    return seat.player if seat and seat.player is not None else "nobody"
