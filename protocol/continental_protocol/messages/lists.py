"""Lists: the public tables, and a player's own games."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame
from continental_protocol.result import GameOutcome
from continental_protocol.view import Status


class TableRow(Struct):
    """A table in brief."""

    table: str
    """The table's id."""
    status: Status
    """How far its game has come."""
    free_seats: int
    """How many seats are free, and not kept for anyone."""
    preset: str
    """The preset that its rules start from."""
    names: list[str | None]
    """The players' names by seat, with null for a free seat."""
    offered_seats: int = 0
    """How many seats a newcomer can take over from a house bot."""
    host: int | None = None
    """The seat of the host, or without one, of the player who made the table."""


class Tables(Frame):
    """At most 100 public tables."""

    tables: list[TableRow]
    """Tables with a free seat come first.

    Among those, the first tables of each creator and of each address come before anybody's later ones, and then the
    newest come first.
    """


class ListTables(Command):
    """Asks for the public tables."""

    replies = (Tables,)


class Progress(Struct, omit_defaults=True):
    """Where an unfinished game stands."""

    status: Status
    """How far it has come."""
    online: list[int]
    """The seats whose players are connected."""
    deals: int
    """How many deals the game has."""
    deal: int | None = None
    """The latest deal's number."""
    turn: int | None = None
    """The seat in turn."""
    paused: bool = False
    """True if the game is paused, or waits for players whom an outage cut off."""
    invited: bool = False
    """True if your seat is kept for you, as at a rematch, and you have not taken it yet."""


class GameRow(Struct):
    """A game of yours."""

    table: str
    """The table's id."""
    at: int
    """The time at which the game ended, or else of its last step."""
    seat: int
    """Your seat."""
    names: list[str]
    """The players' names, by seat. That of a free seat is empty."""
    totals: list[int]
    """The totals, by seat. They can be negative."""
    winners: list[int]
    """The seats that won, which never include one that forfeited. There are none until the game is over."""
    away: list[int] = []
    """The players' seats that a house bot finished, or is playing. Do not count such a seat's win as its player's."""
    ended_early: bool = False
    """Whether the server's operator ended the game."""
    progress: Progress | None = None
    """Where the game stands, if it is not over."""
    result: GameOutcome | None = None
    """Each seat's place, and any forfeits, if the game is over."""


class Games(Frame):
    """A page of your games."""

    games: list[GameRow]
    """At most 50 games, newest first."""
    next: str | None = None
    """The `cursor` of the next page. Absent on the last page."""


class ListGames(Command):
    """Asks for a page of your finished games, or of the others."""

    replies = (Games,)

    cursor: Annotated[str, Meta(max_length=64)] | None = None
    """The `next` of the page before. Leave it out for the first page."""
    unfinished: bool | None = None
    """True for the tables where you hold a seat and the game is not over, waiting ones too."""


ListCommand: TypeAlias = ListTables | ListGames
ListFrame: TypeAlias = Tables | Games
