"""Lets a member who has lost their device back in, on an admin's word."""

import secrets
from contextlib import suppress

from continental_protocol.club_pages import ReturnRequest, ReturnStatus
from continental_protocol.errors import Code, Refused
from continental_server.club.invitations import ID_LENGTH, Invitations, read_code
from continental_server.club.members import Members
from continental_server.store.club import LogEntry, Return
from continental_server.store.profiles import PlayerProfile, banned, hash_of
from continental_server.store.storage import Storage
from continental_server.tables.service import TableService

REQUEST_MS = 60 * 60_000
CODE_MS = 60_000
MOST_REQUESTS = 50


class Returns:
    """An admin could ask and answer alone, and so see a hand. So all members are told, and no contest is at stake."""

    def __init__(self, storage: Storage, tables: TableService, invitations: Invitations, members: Members) -> None:
        self._storage = storage
        self._requests = storage.club.returns
        self._tables = tables
        self._invitations = invitations
        self._members = members

    async def ask(self, wish: ReturnRequest) -> ReturnStatus:
        """Makes the request, or tells how it stands."""
        await self._invitations.find(read_code(wish.invitation))
        request_id, requests = hash_of(wish.attempt)[:ID_LENGTH], await self._all()
        if not (request := requests.get(request_id)):
            profile = await self._profile(await self._members.named(wish.name))
            if len(requests) >= MOST_REQUESTS:
                raise Refused(Code.RATE_LIMITED, "too many devices are waiting to be let back: try later")
            request = Return(profile.id, f"{secrets.randbelow(10_000):04}", self._storage.redis.now())
            await self._requests.put(request_id, request)
        code = None
        if request.status != "waiting" and await self._requests.remove(request_id) and request.status == "approved":
            await self._tables_outside_contests(request.player)  # one may have begun since the answer
            code, _ = await self._storage.codes.issue_for_operator(await self._profile(request.player), CODE_MS)
        return ReturnStatus(request.status, request.number, code)

    async def waiting(self) -> dict[str, Return]:
        return {name: request for name, request in (await self._all()).items() if request.status == "waiting"}

    async def answer(self, admin: str, request_id: str, approve: bool) -> None:
        request = (await self._all()).get(request_id)
        if not request or request.status == ("declined" if approve else "approved"):
            raise Refused(Code.NOT_FOUND, "that request has lapsed, or has been answered")
        if request.status == "waiting":
            if approve:
                await self._profile(request.player)
                tables = await self._tables_outside_contests(request.player)
                # Each node tells of it.
                await self._storage.club.log(LogEntry("let_back", admin, request.player, tables))
            else:
                await self._storage.club.log(LogEntry("decline", admin, request.player))
            request.status = "approved" if approve else "declined"
            await self._requests.put(request_id, request)

    async def _tables_outside_contests(self, player_id: str) -> list[str]:
        """The player's unfinished tables. Refuses if one is a ladder's or a tournament's."""
        unfinished = []
        for table_id in await self._storage.lists.seats(player_id):
            with suppress(Refused):  # it has lapsed
                if (table := await self._tables.look(table_id)).status != "finished":
                    unfinished.append(table)
        if any(table.setup.contest is not None for table in unfinished):
            message = "nobody is let back during their ladder or tournament game: wait until it is over"
            raise Refused(Code.NOT_ALLOWED, message, cause="contest")
        return [table.id for table in unfinished]

    async def _profile(self, player_id: str) -> PlayerProfile:
        if not (profile := await self._storage.players.profile(player_id)):
            raise Refused(Code.NOT_FOUND, "that member has been erased")
        if profile.banned_at:
            raise banned()
        return profile

    async def _all(self) -> dict[str, Return]:
        return await self._requests.current(lambda request: request.at + REQUEST_MS <= self._storage.redis.now())
