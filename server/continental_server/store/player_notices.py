"""The notices by which every node learns that a player was renamed, banned or signed out."""

from continental_server.store.redis import Redis

KEPT = 10_000

_KEY = b"continental:{player-notices}:log"


class PlayerNotices:
    """A short stream of players' ids. A notice only says whom to check again, so one that comes twice does no harm.

    It is a stream and no channel, so that a node that was without Redis for a while misses nothing.
    """

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._last_read = b"0"

    async def post(self, player_id: str) -> None:
        await self._redis.call("XADD", _KEY, "MAXLEN", "~", KEPT, "*", "player", player_id)

    async def read(self) -> tuple[set[str], bool]:
        """The players of the notices that this process has not read yet, and whether older ones may have been lost."""
        notices = await self._redis.call("XRANGE", _KEY, b"(" + self._last_read, "+")
        if notices:
            self._last_read = notices[-1][0]
        return {fields[1].decode() for _, fields in notices}, len(notices) >= KEPT
