"""Each player's tables: those where they hold a seat, and the games that they have finished."""

import re
from typing import NamedTuple

from continental_protocol.errors import Code, Refused
from continental_server.store.profiles import profile_key, rule_sets_key
from continental_server.store.redis import Redis, load_scripts
from continental_server.store.results import SHORT_ID

PAGE = 50
# Longer than it takes from noting a seat to taking it.
_JOINING_MS = 60_000

_CURSOR = re.compile(rf"([0-9]{{1,15}})-([a-z2-7]{{{SHORT_ID}}}|[a-z2-7]{{24}})")

_SCRIPTS = load_scripts(__file__, PAGE=PAGE, SHORT_ID=SHORT_ID)


class Page(NamedTuple):
    """Tables' ids, newest first, and the cursor of the next page if there is one."""

    tables: list[str]
    next: str | None


def list_keys(player_id: str) -> tuple[bytes, ...]:
    return profile_key(player_id), *(f"continental:{{{player_id}}}:{part}".encode() for part in ("seats", "finished"))


class GameLists:
    """A seat is noted before it is taken, so that none is ever missing, though one may be listed that was refused."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def add_seat(self, player_id: str, table_id: str) -> None:
        await self._redis.evaluate(_SCRIPTS["add"], list_keys(player_id), self._redis.now(), table_id, "seats")

    async def has_seat(self, player_id: str, table_id: str) -> bool:
        return await self._redis.call("ZSCORE", list_keys(player_id)[1], table_id) is not None

    async def seats(self, player_id: str) -> list[str]:
        """The tables' ids, newest first."""
        return [table.decode() for table in await self._redis.call("ZREVRANGE", list_keys(player_id)[1], 0, -1)]

    async def count_finished(self, player_id: str) -> int:
        return int(await self._redis.call("ZCARD", list_keys(player_id)[2]))

    async def erase(self, player_id: str) -> None:
        """Deletes the lists, rule sets and profile in one step, so that no game that ends later starts a list again."""
        await self._redis.call("DEL", *list_keys(player_id), rule_sets_key(player_id))

    async def add_finished(self, player_id: str, table_id: str, at: int) -> None:
        """Safe to repeat."""
        await self._redis.evaluate(_SCRIPTS["add"], list_keys(player_id), at, table_id, "finished")

    async def remove(self, player_id: str, table_id: str) -> None:
        await self._redis.evaluate(_SCRIPTS["remove"], list_keys(player_id), table_id)

    async def prune_seat(self, player_id: str, table_id: str) -> None:
        """For a seat that the player was found not to hold. One that they may be just about to take stays."""
        await self._redis.evaluate(_SCRIPTS["prune"], list_keys(player_id), table_id, self._redis.now() - _JOINING_MS)

    async def unfinished(self, player_id: str, cursor: str | None = None) -> Page:
        return await self._page(list_keys(player_id)[1], cursor)

    async def finished(self, player_id: str, cursor: str | None = None) -> Page:
        """The ids are short ones, for `ResultLog.find`."""
        return await self._page(list_keys(player_id)[2], cursor)

    async def _page(self, key: bytes, cursor: str | None) -> Page:
        """A page costs the same however long the list is, and games that are added meanwhile do not shift it."""
        start = _parse(cursor) if cursor else (10**15, "")
        found = await self._redis.evaluate(_SCRIPTS["page"], (key,), start[0])
        games = [(int(at), table.decode()) for table, at in zip(found[::2], found[1::2], strict=True)]
        games = [game for game in games if game < start]
        following = "{}-{}".format(*games[PAGE - 1]) if len(games) > PAGE else None
        return Page([table for _, table in games[:PAGE]], following)


def _parse(cursor: str) -> tuple[int, str]:
    if not (parts := _CURSOR.fullmatch(cursor)):
        raise Refused(Code.BAD_MESSAGE, "`cursor` must be the `next` of an earlier page")
    return int(parts[1]), parts[2]
