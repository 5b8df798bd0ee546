"""Lists: the public tables, and a player's own games."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame
from continental_protocol.view import Status


class TableRow(Struct):
    """A public table."""

    table: str
    """The table's id."""
    status: Status
    """How far its game has come."""
    free_seats: int
    """How many seats are free."""
    preset: str
    """The preset that its rules start from."""
    names: list[str | None]
    """The players' names by seat, with null for a free seat."""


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


class GameRow(Struct):
    """A finished game of yours."""

    table: str
    """The table's id."""
    at: int
    """The time at which the game ended."""
    seat: int
    """Your seat."""
    names: list[str]
    """The players' names, by seat."""
    totals: list[int]
    """The final totals, by seat. They can be negative."""
    winners: list[int]
    """The seats that won."""
    away: list[int] = []
    """The players' seats that a house bot finished. Do not count such a seat's win as its player's."""
    ended_early: bool = False
    """Whether the server's operator ended the game."""


class Games(Frame):
    """A page of your finished games."""

    games: list[GameRow]
    """At most 50 games, newest first."""
    next: str | None = None
    """The `cursor` of the next page. Absent on the last page."""


class ListGames(Command):
    """Asks for a page of your finished games."""

    replies = (Games,)

    cursor: Annotated[str, Meta(max_length=64)] | None = None
    """The `next` of the page before. Leave it out for the first page."""


ListCommand: TypeAlias = ListTables | ListGames
ListFrame: TypeAlias = Tables | Games
