"""A node's part of a club: whether the server is closed, the club's page, and telling members what has changed."""

import asyncio
from collections.abc import Collection
from typing import Protocol

from continental_protocol import frames
from continental_protocol.errors import Code, Refused
from continental_rules.ruleset import RuleSet
from continental_server.club.administration import Administration
from continental_server.club.invitations import Invitations
from continental_server.club.members import Members
from continental_server.club.returns import Returns
from continental_server.club.standings import Scoreboard
from continental_server.store.club import About, LogEntry
from continental_server.store.players import Player
from continental_server.store.rows import stamp_of
from continental_server.store.storage import Storage
from continental_server.tables.service import TableService
from continental_table.formats.log import decode_rules

REFRESH_SECONDS = 1
SEEN_SECONDS = 5
ONLINE_MS = 12_000
RETURNS_SHOWN_MS = 30 * 24 * 60 * 60_000


class SignedIn(Protocol):
    """The players who are connected to this node."""

    @property
    def players(self) -> Collection[str]: ...

    def tell(self, players: Collection[str], frame: frames.Frame) -> None: ...


class ClubService:
    """Every node has one, since any server may be closed or opened while it runs. Call `refresh` before serving."""

    def __init__(self, storage: Storage, tables: TableService, signed_in: SignedIn) -> None:
        self.name = ""  # as of a second ago, and empty on an open server
        self.invitations = Invitations(storage)
        self.members = Members(storage, self.invitations)
        self.returns = Returns(storage, tables, self.invitations, self.members)
        self.administration = Administration(storage, tables, self.invitations, self.members, self.returns)
        self.scoreboard = Scoreboard(storage)
        self._storage = storage
        self._tables = tables
        self._signed_in = signed_in
        self._last_entry = b"%d" % (storage.redis.now() - RETURNS_SHOWN_MS)
        self._returned: list[tuple[int, LogEntry]] = []
        self._waiting = set[str]()

    def require(self) -> None:
        if not self.name:
            raise Refused(Code.NOT_FOUND, "this server is no club: `continental serve --club NAME` makes it one")

    async def require_admin(self, player: Player) -> None:
        if not (self.name and player.id in await self._storage.club.admins()):
            raise Refused(Code.NOT_ALLOWED, "only a club's admins may do that", cause="not_admin")
        await self._storage.players.check(player)  # a ban takes a second to end a connection

    async def default_rules(self) -> RuleSet | None:
        return _rules_of(await self._storage.club.read()) if self.name else None

    async def page(self, player_id: str) -> frames.Club:
        self.require()
        club, now = self._storage.club, self._storage.redis.now()
        about, admins, seen = await asyncio.gather(club.read(), club.admins(), club.seen_since(now - ONLINE_MS))
        online = {*seen, *self._signed_in.players}
        names = await self._storage.players.names(online | admins)
        return frames.Club(
            name=self.name,
            notice=about.notice,
            league_hidden=about.league_hidden,
            online=sorted((names[player] for player in online & names.keys()), key=str.casefold),
            admins=sorted((names[player] for player in admins & names.keys()), key=str.casefold),
            returns=await self._notices([one for one in reversed(self._returned) if one[0] > now - RETURNS_SHOWN_MS]),
            admin=player_id in admins,
            waiting=len(await self.returns.waiting()) if player_id in admins else 0,
            rules=_rules_of(about),
        )

    async def returns_at(self, table_id: str) -> list[frames.MemberReturned]:
        """For one who comes to the table."""
        returned = [(at, entry) for at, entry in self._returned if table_id in entry.tables]
        return await self._notices(returned, table_id) if returned else []

    async def refresh(self) -> None:
        club, signed_in = self._storage.club, self._signed_in
        self.name = (await club.read()).name
        if not self.name:
            return
        if entries := await club.log_after(self._last_entry):
            returned = [(stamp_of(entry_id), entry) for entry_id, entry in entries if entry.action == "let_back"]
            notices = await self._notices(returned)
            for table_id in {table_id for _, entry in returned for table_id in entry.tables}:
                notices += await self._notices([one for one in returned if table_id in one[1].tables], table_id)
            self._last_entry = entries[-1][0]
            self._returned += returned
            for notice in notices:
                if notice.table:
                    self._tables.tell_viewers(notice.table, notice)
                else:
                    signed_in.tell(signed_in.players, notice)
            signed_in.tell(signed_in.players, frames.ClubChanged())
        if (waiting := set(await self.returns.waiting())) != self._waiting:
            signed_in.tell(await club.admins(), frames.ClubChanged())
            self._waiting = waiting

    async def note_who_is_online(self) -> None:
        if self.name:
            await self._storage.club.note_seen(list(self._signed_in.players))

    async def _notices(
        self, returned: list[tuple[int, LogEntry]], table_id: str | None = None
    ) -> list[frames.MemberReturned]:
        players = {player for _, entry in returned for player in (entry.member, entry.admin) if player}
        names = await self._storage.players.names(players, banned_too=True)
        return [
            frames.MemberReturned(names[entry.member], names.get(entry.admin or "", ""), at, table_id)
            for at, entry in returned
            if entry.member and entry.member in names
        ]


def _rules_of(about: About) -> RuleSet | None:
    return decode_rules(*about.rules) if about.rules else None
