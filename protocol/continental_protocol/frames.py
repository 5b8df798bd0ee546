"""What the server sends."""

from typing import Literal, TypeAlias

from msgspec import Struct

from continental_protocol.claims import LostClaim
from continental_protocol.commands import CommandId, Move
from continental_protocol.errors import Code, Limit
from continental_protocol.events import AnyEvent
from continental_protocol.view import Status, View
from continental_rules.events import snake_case
from continental_rules.refusals import Reason
from continental_rules.window import Bar

PromptKind: TypeAlias = Literal["draw", "may_i", "play", "wait"]


class Prompt(Struct, omit_defaults=True, gc=False):
    """What a seat may do now. Each of `moves` is a complete command."""

    id: int
    kind: PromptKind
    moves: list[Move]
    deadline: int | None = None
    barred: Bar | None = None
    lost: LostClaim | None = None


class Frame(Struct, kw_only=True, omit_defaults=True, tag=snake_case, gc=False):
    """A frame's `type` is its class's name in snake case. `re` is the `id` of the command answered."""

    re: CommandId | None = None


class Welcome(Frame):
    """`token` is the player's secret. `public_url`, if there is one, is the server's address for links to others."""

    player: str
    name: str
    token: str
    at: int
    public_url: str | None = None


class Pong(Frame):
    """The server's time."""

    at: int


class TableCreated(Frame):
    """`commitment` is the hash of the shuffle's secret; a practice table has none."""

    table: str
    commitment: str | None = None


class TableRow(Struct):
    """A public table. `names` is by seat, with null for a free one."""

    table: str
    status: Status
    free_seats: int
    preset: str
    names: list[str | None]


class Tables(Frame):
    """The public tables, those with a free seat first."""

    tables: list[TableRow]


class GameRow(Struct):
    """A finished game. `at` is when it ended, and `seat` was the asker's."""

    table: str
    at: int
    seat: int
    names: list[str]
    totals: list[int]
    winners: list[int]
    away: list[int] = []  # the players' seats that a house bot finished
    ended_early: bool = False


class Games(Frame):
    """A page of the player's finished games, newest first. `next` is the `cursor` of the next page, if any."""

    games: list[GameRow]
    next: str | None = None


class Ok(Frame):
    """Done. `duplicate` says that the move had been accepted before."""

    duplicate: bool | None = None


class Update(Frame):
    """One step of a table. `prompt` is present exactly when the seat's prompt changed."""

    table: str
    seq: int
    at: int
    events: list[AnyEvent]
    prompt: Prompt | None = None
    deadline: int | None = None
    next_deal_at: int | None = None


class Snapshot(Frame):
    """The table after step `seq`, whose time is `at`."""

    table: str
    seq: int
    at: int
    view: View
    seat: int | None = None
    prompt: Prompt | None = None
    missed: list[Update] | None = None


class Error(Frame):
    """The command was refused, and the connection stays open."""

    code: Code
    message: str
    reason: Reason | None = None
    table: str | None = None
    limit: Limit | None = None
    lost: LostClaim | None = None


AnyFrame: TypeAlias = Welcome | Pong | TableCreated | Tables | Games | Ok | Update | Snapshot | Error
