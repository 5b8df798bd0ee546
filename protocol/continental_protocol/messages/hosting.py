"""Hosting: what the host of a hosted table can do."""

from typing import TypeAlias

from continental_protocol.messages.base import Command, Ok
from continental_protocol.messages.tables import RuleOptions, TimingOptions
from continental_protocol.values import SeatNumber, TableId


class Start(Command):
    """Starts a hosted table's game. Only the host may, and every seat must be taken."""

    replies = (Ok,)

    table: TableId
    """The table's id."""


class Remove(Command):
    """Removes a player, who cannot join the table again. The seat is free before the game, and away after its start.

    Only the host may. Before the game it also removes a house bot, or ends the reservation of an empty seat, and at a
    table with no host any player may do the latter.
    """

    replies = (Ok,)

    table: TableId
    """The table's id."""
    seat: SeatNumber
    """The seat."""


class ChangeTable(Command):
    """Changes a hosted table's settings before the game. Only the host may. What is left out stays as it is."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    rules: RuleOptions | None = None
    """The house rules, as in `create_table`. They replace all the old ones."""
    timing: TimingOptions | None = None
    """The clocks that are to change."""
    public: bool | None = None
    """Whether `list_tables` is to show the table."""


class OfferSeat(Command):
    """Lets the next newcomer who joins take over a seat that a house bot plays, in mid-game too. Only the host may."""

    replies = (Ok,)

    table: TableId
    """The table's id."""
    seat: SeatNumber
    """A house bot's seat, or one that is away."""
    on: bool | None = None
    """False to take the offer back."""


class TakeHost(Command):
    """Makes you the host of a waiting table, if its host is not connected and nothing has happened for two minutes."""

    replies = (Ok,)

    table: TableId
    """The table's id."""


HostCommand: TypeAlias = Start | Remove | ChangeTable | OfferSeat | TakeHost
