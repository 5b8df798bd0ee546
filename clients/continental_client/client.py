"""A player's session with a server."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

from continental_client.address import DEFAULT_SERVER, Address
from continental_client.connection import Connection
from continental_client.league import LeagueRequests
from continental_client.players import PlayerRequests
from continental_client.requests import checked
from continental_client.table import Table
from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_rules.cards import Card

PATIENCE = 600.0


class Client(PlayerRequests, LeagueRequests):
    """One player on one server, who makes, joins and watches tables. Get one from `connect`.

    Where a method takes a table, its id and its link both do.
    """

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.address = connection.address
        self.player = connection.welcome.player
        self.token = connection.welcome.token
        self.club = connection.welcome.club

    @property
    def connected(self) -> bool:
        """Whether the connection is up."""
        return self._connection.online.is_open

    async def create_table(
        self,
        *,
        rules: Mapping[str, Any] | None = None,
        timing: Mapping[str, int] | None = None,
        public: bool = False,
        hosted: bool = False,
        seed: int | None = None,
        decks: list[list[Card]] | None = None,
        dealer: int | None = None,
    ) -> str:
        """The new table's id. Nobody is seated yet. A `hosted` table waits for you to `start` its game."""
        command = checked(
            cmd.CreateTable,
            rules=rules,
            timing=timing,
            public=public,
            hosted=hosted or None,
            seed=seed,
            decks=decks,
            dealer=dealer,
        )
        return (await self._ask(command, frames.TableCreated, repeatable=False)).table

    async def join(
        self, table: str, *, seat: int | None = None, come_back: bool = True, entropy: str | None = None
    ) -> Table:
        """Takes a seat, or returns to the one held. With `come_back`, one that goes away is taken again.

        That is after timeouts, and after a lost connection. Without it, call `Table.come_back`.
        `entropy` is your contribution to the shuffle, by default 128 fresh bits.
        """
        entry = checked(cmd.Join, table=self._id(table), seat=seat, entropy=entropy or secrets.token_hex(16))
        return await Table.enter(self._connection, entry, come_back)

    async def watch(self, table: str) -> Table:
        """Follows a table without a seat."""
        return await Table.enter(self._connection, cmd.Watch(self._id(table)))

    async def add_bot(self, table: str, *, seat: int | None = None, level: cmd.Level | None = None) -> None:
        command = checked(cmd.AddBot, table=self._id(table), seat=seat, level=level)
        await self._ask(command, frames.Ok, repeatable=False)

    async def rematch(self, table: str) -> str:
        """The id of the table at which a finished game's players meet again."""
        return (await self._ask(cmd.Rematch(self._id(table)), frames.TableCreated)).table

    async def list_tables(self) -> list[frames.TableRow]:
        """The public tables, those with a free seat first."""
        return (await self._ask(cmd.ListTables(), frames.Tables)).tables

    async def show_club(self) -> frames.Club:
        """The notice, the rules and who is online, on a server whose `club` is not None."""
        return await self._ask(cmd.ShowClub(), frames.Club)

    async def list_games(self) -> list[frames.GameRow]:
        """The player's newest finished games. `all_games` gives the older ones too."""
        return (await self._ask(cmd.ListGames(), frames.Games)).games

    async def all_games(self, *, unfinished: bool = False) -> AsyncIterator[frames.GameRow]:
        """Every game that the player has finished, or has not, newest first, fetched a page at a time."""
        cursor = None
        while True:
            page = await self._ask(cmd.ListGames(cursor=cursor, unfinished=unfinished or None), frames.Games)
            for game in page.games:
                yield game
            if not (cursor := page.next):
                return

    def _id(self, table: str) -> str:
        """A link's host is not compared with ours: one server goes by many names."""
        return Address.of_table(table).table


@asynccontextmanager
async def connect(
    server: str = DEFAULT_SERVER,
    *,
    name: str = "Player",
    token: str | None = None,
    code: str | None = None,
    invitation: str | None = None,
    device: str | None = None,
    patience: float | None = PATIENCE,
) -> AsyncIterator[Client]:
    """Connects as a new player called `name`, or as the earlier one who has `token`, or whose `code` it is.

    A code is a device code or a recovery key. `device` is this device's label in `list_devices`.
    A new player at a club needs an `invitation`, as its code or its link. That link also does as the `server`.
    A connection that is lost later is tried again for `patience` seconds, or with None for ever.
    """
    address = Address.parse(server)
    invitation = invitation or address.invitation
    if code is not None:
        hello = checked(cmd.Hello, code=code, attempt=secrets.token_hex(16), token=token or None, device=device)
    elif token:
        hello = checked(cmd.Hello, token=token, device=device)
    else:
        invited = {"invitation": invitation, "attempt": secrets.token_hex(16)} if invitation else {}
        hello = checked(cmd.Hello, name=name, device=device, **invited)
    connection = Connection(address, hello, patience)
    await connection.open()
    try:
        yield Client(connection)
    finally:
        await connection.close()
