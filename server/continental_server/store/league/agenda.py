"""What the league must see to and when, so that any node can do it."""

import asyncio
from typing import Literal, NamedTuple

from continental_server.store.redis import Redis, load_scripts, slot_of
from continental_server.store.table_log import NODE

LEASE_MS = 4_000
BEAT_SECONDS = 2
# A node that has missed its beats for this long has failed, and by the end of the second time its players have noticed.
SILENT_MS, NOTICED_MS = 5_000, 40_000
SOON_MS = 30_000

AGENDA = b"continental:{league}:agenda"
_LATER, _NODES = b"continental:{league}:later", b"continental:{league}:nodes"

_SCRIPTS = load_scripts(__file__, LEASE_MS=LEASE_MS, SOON_MS=SOON_MS, SILENT_MS=SILENT_MS, NOTICED_MS=NOTICED_MS)


class Job(NamedTuple):
    """A match, by its table's id, or a tournament."""

    kind: Literal["match", "tournament"]
    id: str

    def encode(self) -> str:
        return f"{self.kind} {self.id}"


class Due(NamedTuple):
    """Jobs that a node has taken `until` then, and when the next is due.

    `node_failed` is whether some players may be cut off, because their node has just fallen silent.
    """

    jobs: list[Job]
    until: int
    node_failed: bool
    next_at: int | None


class Agenda:
    """A job that a node has claimed and not released falls due again. So every job must be safe to do twice."""

    def __init__(self, redis: Redis) -> None:
        self.changed = asyncio.Event()  # set when this process has added a job
        self._redis = redis
        self._slot = slot_of(AGENDA)

    def now(self) -> int:
        return self._redis.now(self._slot)

    async def bring_forward(self, job: Job, delay_ms: int = 0) -> None:
        """Adds the job, or makes it due no later than this."""
        await self._redis.call("ZADD", AGENDA, "LT", self.now() + delay_ms, job.encode())
        self.changed.set()

    async def claim(self, most: int) -> Due:
        now = self.now()
        jobs, silent, next_at = await self._redis.evaluate(_SCRIPTS["claim"], (AGENDA, _LATER, _NODES), now, most)
        return Due(
            [Job._make(job.decode().split()) for job in jobs],
            now + LEASE_MS,
            bool(silent),
            int(next_at) if next_at else None,
        )

    async def release(self, job: Job, until: int, delay_ms: int | None) -> None:
        """Puts a claimed job off, or with no delay removes it, unless it has been brought forward meanwhile."""
        due = () if delay_ms is None else (self.now() + delay_ms,)
        keys = (AGENDA, _LATER if delay_ms and delay_ms > SOON_MS else AGENDA)
        await self._redis.evaluate(_SCRIPTS["release"], keys, job.encode(), until, *due)

    async def beat(self) -> None:
        """For a node that has players of the league, every `BEAT_SECONDS`."""
        await self._redis.evaluate(_SCRIPTS["beat"], (_NODES,), self.now(), NODE)

    async def stop_beating(self) -> None:
        await self._redis.call("ZREM", _NODES, NODE)
