"""Whether there is room for more, in Redis and on this machine's disks."""

import asyncio
import logging
import math
import shutil
from pathlib import Path

from continental_protocol.errors import Code, Refused
from continental_server.runtime import machine, metrics
from continental_server.runtime.settings import Limits
from continental_server.runtime.tasks import spawn
from continental_server.store.redis import Redis

MEASURE_SECONDS = 5
DISK_PATIENCE_SECONDS = 1
# The shares of Redis's memory past which new tables, and then new players, are refused. The rest is for games in play.
TABLES_SHARE, PLAYERS_SHARE = 0.8, 0.9

logger = logging.getLogger(__name__)


class Capacity:
    """Refuses what is new while storage is near its end, so that running games can go on and nothing is deleted."""

    def __init__(self, redis: Redis, limits: Limits, data_dir: Path | None, archive_folder: Path | None) -> None:
        """`data_dir` is that of the server's own Redis, if it runs one."""
        self.memory_share = 0.0
        self._redis = redis
        self._limits = limits
        self._free = {folder: math.inf for folder in (data_dir, archive_folder) if folder}
        self._asking: dict[Path, asyncio.Task[None]] = {}
        self.memory_limit = limits.redis_memory_bytes or (machine.memory_bytes() / 2 if data_dir else math.inf)
        self._disk_share = 0.0  # of the reserve that is still free, from 1 up when there is enough
        self._unmeasured_bytes = 0.0  # that may be stored before it is worth measuring again
        self._measuring = asyncio.Lock()
        self._complaint: str | None = None

    @property
    def memory_is_short(self) -> bool:
        return self.memory_share >= TABLES_SHARE

    async def admit_table(self, size: int) -> None:
        await self._admit(size, "tables", TABLES_SHARE, 1)

    async def admit_player(self, size: int) -> None:
        """A friend can still join a table for a while after no new one can be made."""
        await self._admit(size, "players", PLAYERS_SHARE, 0.5)

    async def measure(self) -> None:
        masters = [(m.used, min(m.limit or math.inf, self.memory_limit)) for m in await self._redis.memory()]
        used, free = sum(used for used, _ in masters), await self._free_disk()
        # Redis needs room for a second copy of its data when it rewrites its file.
        reserve = self._limits.disk_reserve_bytes + used
        self.memory_share = max(used / limit for used, limit in masters)
        self._disk_share = free / reserve
        # A quarter, since other nodes are filling it too.
        self._unmeasured_bytes = min(free - reserve, *(limit * TABLES_SHARE - used for used, limit in masters)) / 4
        metrics.redis_memory.set(used)
        metrics.redis_memory_share.set(self.memory_share)
        metrics.disk_free.set(free)
        complaint = self._shortage(TABLES_SHARE, 1)
        metrics.storage_full.set(bool(complaint))
        if complaint != self._complaint:
            self._complaint = complaint
            logger.warning("%s", f"new tables are refused: {complaint}" if complaint else "there is room again")

    async def _admit(self, size: int, what: str, memory_share: float, disk_share: float) -> None:
        async with self._measuring:
            if self._unmeasured_bytes < size:
                await self.measure()
            self._unmeasured_bytes -= size
        if shortage := self._shortage(memory_share, disk_share):
            message = f"the server takes no new {what}, because {shortage}. Games in play go on; tell whoever runs it"
            raise Refused(Code.RATE_LIMITED, message, limit="server_full")

    def _shortage(self, memory_share: float, disk_share: float) -> str | None:
        if self.memory_share >= memory_share:
            return "the memory of its storage, Redis, is nearly full"
        return "its disk is nearly full" if self._disk_share < disk_share else None

    async def _free_disk(self) -> float:
        """A disk that hangs keeps its last figure, and is not asked again until it has answered."""
        self._asking |= {folder: spawn(self._ask_disk(folder)) for folder in self._free if folder not in self._asking}
        if self._asking:
            await asyncio.wait(self._asking.values(), timeout=DISK_PATIENCE_SECONDS)
        return min(self._free.values(), default=math.inf)

    async def _ask_disk(self, folder: Path) -> None:
        try:
            self._free[folder] = (await asyncio.to_thread(shutil.disk_usage, folder)).free
        except OSError:  # an archive that is away is no reason to refuse a table
            self._free[folder] = math.inf
        del self._asking[folder]
