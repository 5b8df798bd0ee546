"""All that a node or an operator's command stores, behind one value."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from continental_server.runtime.settings import Limits, Settings
from continental_server.store.archive import Archive
from continental_server.store.backup.folder import BackupFolder
from continental_server.store.capacity import Capacity
from continental_server.store.club import ClubStore
from continental_server.store.codes import Codes
from continental_server.store.game_lists import GameLists
from continental_server.store.heartbeat import Heartbeat
from continental_server.store.jobs import JobQueue
from continental_server.store.league import LeagueStore
from continental_server.store.lobby import Lobby
from continental_server.store.players import PlayerStore
from continental_server.store.presence import PresenceStore
from continental_server.store.redis import Redis, connected
from continental_server.store.results import ResultLog
from continental_server.store.rule_sets import RuleSetStore
from continental_server.store.table_store import TableStore

# A hash: the keys' `layout`, the `archive`'s identity, a server's `settings`.
# From a restore until a server has first started on it, it also has the field `restored`.
ABOUT = b"continental:{store}:about"

LEASE_SECONDS = 12
IDLE_SECONDS = 24 * 60 * 60
COPY_SECONDS = 60 * 60


class Retention(NamedTuple):
    """For how many seconds Redis holds a table that nobody visits. None is for good."""

    invitation: float
    idle_game: float | None
    finished_game: float | None

    @classmethod
    def of(cls, limits: Limits, archived: bool) -> "Retention":
        """With an archive a game only leaves Redis. Without one it would be lost, so the operator has to ask."""
        idle, finished = (IDLE_SECONDS, COPY_SECONDS) if archived else (None, None)
        return cls(
            limits.keep_waiting_table_seconds, limits.keep_table_seconds or idle, limits.keep_record_seconds or finished
        )


class Storage:
    """The stores, on one Redis and one archive or none."""

    def __init__(self, redis: Redis, settings: Settings) -> None:
        location = settings.archive_location
        self.redis = redis
        self.archive = Archive(location) if location else None
        self.retention = Retention.of(settings.limits, bool(self.archive))
        self.tables = TableStore(redis, self.archive)
        # A lease must end before a table's time in Redis can begin to count.
        self.jobs = JobQueue(redis, min(LEASE_SECONDS, max(1, min(filter(None, self.retention)) / 2)))
        self.results = ResultLog(redis)
        self.players = PlayerStore(redis, settings.limits)
        self.codes = Codes(redis, self.players)
        self.club = ClubStore(redis)
        self.rule_sets = RuleSetStore(redis)
        self.lists = GameLists(redis)
        self.heartbeat = Heartbeat(redis)
        self.league = LeagueStore(redis, self.jobs, self.heartbeat)
        self.lobby = Lobby(redis)
        self.presence = PresenceStore(redis, self.heartbeat)
        data_dir = None if settings.redis_url else settings.data_dir.expanduser()
        self.backups = BackupFolder(settings.backup_folder) if data_dir else None
        self.capacity = Capacity(redis, settings.limits, data_dir, self.archive.folder if self.archive else None)

    @classmethod
    async def on(cls, redis: Redis, settings: Settings) -> "Storage":
        """With an archive that knows what Redis calls it."""
        storage = cls(redis, settings)
        if storage.archive:
            storage.archive.identity = await redis.call("HGET", ABOUT, "archive")
        return storage


@asynccontextmanager
async def open_storage(settings: Settings, redis_url: str) -> AsyncIterator[Storage]:
    async with connected(redis_url) as redis:
        yield await Storage.on(redis, settings)
