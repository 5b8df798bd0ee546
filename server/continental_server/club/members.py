"""Who belongs to a club. Every player of a closed server is a member, and a new player needs an invitation."""

import asyncio
import secrets

from continental_protocol.errors import Code, Refused
from continental_server.club.invitations import Invitations, read_code
from continental_server.runtime import metering
from continental_server.store import scans
from continental_server.store.club import LogEntry, Member
from continental_server.store.players import Player, derived_token
from continental_server.store.profiles import PlayerProfile
from continental_server.store.storage import Storage
from continental_server.tables.sizes import PLAYER_BYTES
from continental_table.names import look_of

# Members never expire, so an invitation that gets out must not make them without end.
MOST_MEMBERS = 1_000


async def close(storage: Storage, name: str | None, url: str) -> str:
    """As a server starts. Gives the club's name, which is empty if the server neither is one nor is to be one."""
    old = await storage.club.read()
    name = name or old.name
    if name:
        await storage.club.change(name=name, url=url)
        if not old.name:
            await storage.club.log(LogEntry("close", None))
        known = await storage.club.members.all()
        async for profile in scans.profiles(storage):
            if profile.id not in known:
                await _enrol(storage, profile)
    return name


class Members:
    """Admits members, and keeps their names apart, since a member who has lost their device is known by name."""

    def __init__(self, storage: Storage, invitations: Invitations) -> None:
        self._storage = storage
        self._club = storage.club
        self._invitations = invitations
        self._naming = asyncio.Lock()

    async def admit(self, typed: str | None, name: str, attempt: str | None, label: str | None) -> tuple[Player, str]:
        """A new member and their token. The same attempt gives the same again, for a client whose reply was lost."""
        if typed is None:
            message = "this server is a club, and a new player needs an invitation: ask one of its admins for a link"
            raise Refused(Code.NOT_ALLOWED, message, cause="members_only")
        players, code = self._storage.players, read_code(typed)
        token = derived_token(code.encode(), f"{name}\n{attempt or secrets.token_hex()}")
        if await players.holder_of(token):
            return await players.find(token), token
        invitation = await self._invitations.find(code)
        async with self._naming:
            if len(names := await self.names()) >= MOST_MEMBERS:
                raise Refused(Code.NOT_ALLOWED, f"the club has {MOST_MEMBERS} members, which is the most")
            _require_free(name, names)
            await self._storage.capacity.admit_player(PLAYER_BYTES)
            member = Member(self._storage.redis.now(), await self._invitations.use(code, invitation))
            player, _ = await players.create(name, label, token)
            await players.keep_for_good(player)
            await self._club.members.put(player.id, member)
        if invitation.admin:
            await self._appoint(player.id)
        return player, token

    async def recognise(self, player: Player) -> None:
        """For one who came in the moment before their node learnt that the club was closed."""
        if not await self._club.members.get(player.id) and (profile := await self._storage.players.profile(player.id)):
            await _enrol(self._storage, profile)

    async def become_admin(self, player_id: str, typed: str) -> None:
        if player_id not in await self._club.admins():
            invitation = await self._invitations.find(code := read_code(typed))
            if not invitation.admin:
                raise Refused(Code.NOT_ALLOWED, "this invitation makes members, and you are one already")
            await self._invitations.use(code, invitation)
            await self._appoint(player_id)

    async def names(self) -> dict[str, str]:
        """By id, those of banned members too."""
        metering.read(len(members := await self._club.members.all()))
        return await self._storage.players.names(members, banned_too=True)

    async def require_free(self, player_id: str, name: str) -> None:
        names = await self.names()
        _require_free(name, {other: theirs for other, theirs in names.items() if other != player_id})

    async def named(self, name: str) -> str:
        """The id of the one member who has that name."""
        found = [player for player, theirs in (await self.names()).items() if look_of(theirs) == look_of(name)]
        if len(found) > 1:
            message = "several members have that name: ask an admin to rename one"
            raise Refused(Code.NOT_ALLOWED, message, cause="name_taken")
        if not found:
            raise Refused(Code.NOT_FOUND, "no member has that name")
        return found[0]

    async def _appoint(self, player_id: str) -> None:
        await self._club.log(LogEntry("appoint", None, player_id))
        await self._club.set_admin(player_id, True)


def _require_free(name: str, names: dict[str, str]) -> None:
    if look_of(name) in map(look_of, names.values()):
        advice = "choose another, or if that is you, open the invitation in a browser to be let back"
        raise Refused(Code.NOT_ALLOWED, f"a member is called {name} already: {advice}", cause="name_taken")


async def _enrol(storage: Storage, profile: PlayerProfile) -> None:
    await storage.players.keep_profile(profile)
    await storage.club.members.put(profile.id, Member(storage.redis.now()))
