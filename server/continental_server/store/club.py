"""What a club stores. It holds players' ids and never their names, so erasing a player rewrites none of it.

| key, after `{club}:` | content |
|---|---|
| `about` | a hash of the fields of `About`, each as MessagePack |
| `members`, `invitations`, `returns` | hashes of `Member` by player, and of `Invitation` and `Return` by their ids |
| `admins` | a set of players |
| `seen` | a sorted set of players, by when each was last connected |
| `seasons`, `log` | streams of the names of the seasons after the first, and of `LogEntry` |
"""

from collections.abc import Callable
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Struct

from continental_protocol.club_pages import Season
from continental_protocol.commands import AdminAction
from continental_server.store.redis import Redis
from continental_server.store.rows import stamp_of

ABOUT_CLUB = b"continental:{club}:about"

_Value = TypeVar("_Value", bound=Struct)


class About(Struct, frozen=True):
    """The server is closed for as long as there is a `name`. `url` is its address, for links that a command prints.

    `rules` is what `encode_rules` gives.
    """

    name: str = ""
    url: str = ""
    notice: str = ""
    league_hidden: bool = False
    rules: tuple[bytes, bytes] | None = None


class Member(Struct, array_like=True):
    """One who was a player before the club was closed came by no `invitation`."""

    since: int
    invitation: str | None = None


class Invitation(Struct, array_like=True):
    """`by` is the admin who made it, or None for the operator."""

    code_hash: str
    expires_at: int
    by: str | None
    admin: bool


class Return(Struct, array_like=True):
    """A device's request to be that player."""

    player: str
    number: str
    at: int
    status: Literal["waiting", "approved", "declined"] = "waiting"


class LogEntry(Struct, array_like=True):
    """`admin` is None for the operator. For `let_back`, `tables` are the unfinished ones where the member sat."""

    action: AdminAction
    admin: str | None
    member: str | None = None
    tables: list[str] = []


class Records(Generic[_Value]):
    """A hash whose values are of one type."""

    def __init__(self, redis: Redis, key: bytes, kind: type[_Value]) -> None:
        self._redis = redis
        self._key = key
        self._decode = msgspec.msgpack.Decoder(kind).decode

    async def get(self, name: str) -> _Value | None:
        stored = await self._redis.call("HGET", self._key, name)
        return self._decode(stored) if stored else None

    async def all(self) -> dict[str, _Value]:
        return {name: self._decode(value) for name, value in (await _fields(self._redis, self._key)).items()}

    async def current(self, has_lapsed: Callable[[_Value], bool]) -> dict[str, _Value]:
        """All but those that have lapsed, which are deleted."""
        found = await self.all()
        for name in [name for name, value in found.items() if has_lapsed(value)]:
            await self.remove(name)
            del found[name]
        return found

    async def put(self, name: str, value: _Value) -> None:
        await self._redis.call("HSET", self._key, name, msgspec.msgpack.encode(value))

    async def remove(self, name: str) -> bool:
        """Of several who remove it at once, one gets True."""
        return bool(await self._redis.call("HDEL", self._key, name))


class ClubStore:
    """All of it stays when a club is opened, and so is there again if it is closed once more."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self.members = Records(redis, _key("members"), Member)
        self.invitations = Records(redis, _key("invitations"), Invitation)
        self.returns = Records(redis, _key("returns"), Return)

    async def read(self) -> About:
        fields = await _fields(self._redis, ABOUT_CLUB)
        return msgspec.convert({name: msgspec.msgpack.decode(value) for name, value in fields.items()}, About)

    async def change(self, **fields: Any) -> None:
        encoded = [part for name, value in fields.items() for part in (name, msgspec.msgpack.encode(value))]
        await self._redis.call("HSET", ABOUT_CLUB, *encoded)

    async def admins(self) -> set[str]:
        return {player.decode() for player in await self._redis.call("SMEMBERS", _key("admins"))}

    async def set_admin(self, player_id: str, on: bool) -> bool:
        """Whether that changed anything."""
        return bool(await self._redis.call("SADD" if on else "SREM", _key("admins"), player_id))

    async def note_seen(self, player_ids: list[str]) -> None:
        if scored := [part for player in player_ids for part in (str(self._redis.now()), player)]:
            await self._redis.call("ZADD", _key("seen"), *scored)

    async def seen_since(self, at: int) -> dict[str, int]:
        found = await self._redis.call("ZRANGEBYSCORE", _key("seen"), at, "+inf", "WITHSCORES")
        return {player.decode(): int(when) for player, when in zip(found[::2], found[1::2], strict=True)}

    async def seasons(self) -> list[Season]:
        rows = enumerate(await self._redis.call("XRANGE", _key("seasons"), "-", "+"), 2)
        return [Season(1, "", 0), *(Season(number, row[1][1].decode(), stamp_of(row[0])) for number, row in rows)]

    async def start_season(self, name: str) -> None:
        await self._redis.call("XADD", _key("seasons"), "*", "name", name)

    async def log(self, entry: LogEntry) -> int:
        """Gives the entry's time."""
        return stamp_of(await self._redis.call("XADD", _key("log"), "*", "entry", msgspec.msgpack.encode(entry)))

    async def log_after(self, entry_id: bytes) -> list[tuple[bytes, LogEntry]]:
        return _entries(await self._redis.call("XRANGE", _key("log"), b"(" + entry_id, "+"))

    async def log_before(self, entry_id: str | None, count: int) -> list[tuple[bytes, LogEntry]]:
        """The latest first."""
        start = f"({entry_id}" if entry_id else "+"
        return _entries(await self._redis.call("XREVRANGE", _key("log"), start, "-", "COUNT", count))

    async def forget(self, player_id: str) -> None:
        """For a player who is erased. Safe to repeat."""
        await self.set_admin(player_id, False)
        await self.revoke_invitations(by=player_id)
        await self._redis.call("ZREM", _key("seen"), player_id)
        await self.members.remove(player_id)

    async def revoke_invitations(self, by: str | None = None) -> None:
        """Those of one admin, or else all."""
        for invitation_id, invitation in (await self.invitations.all()).items():
            if by in (None, invitation.by):
                await self.invitations.remove(invitation_id)


def _key(part: str) -> bytes:
    return f"continental:{{club}}:{part}".encode()


async def _fields(redis: Redis, key: bytes) -> dict[str, bytes]:
    stored = await redis.call("HGETALL", key)
    return {name.decode(): value for name, value in zip(stored[::2], stored[1::2], strict=True)}


def _entries(rows: list[Any]) -> list[tuple[bytes, LogEntry]]:
    return [(entry_id, msgspec.msgpack.decode(fields[1], type=LogEntry)) for entry_id, fields in rows]
