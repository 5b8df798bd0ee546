"""Layout 2 kept the league's jobs in an agenda of their own, and its nodes had a second heartbeat."""

import asyncio

from continental_server.store.heartbeat import BEATS
from continental_server.store.jobs import JobKind
from continental_server.store.league.check_ins import EARLIER_RELEASE
from continental_server.store.storage import Storage
from continental_server.tables.service import new_table_id
from continental_server.tables.takeover.keys import for_each

# A node of release 0.2.0 looks at its agenda every two seconds.
PROBE_SECONDS = 3

_AGENDA, _LATER, _NODES = (f"continental:{{league}}:{name}".encode() for name in ("agenda", "later", "nodes"))


async def has_running_nodes(storage: Storage) -> bool:
    """An idle node writes nothing, so it is given a job for a match that does not exist. It would take the job away."""
    job = f"match {new_table_id()}"
    await storage.redis.call("ZADD", _AGENDA, 0, job)
    await asyncio.sleep(PROBE_SECONDS)
    return bool(await storage.redis.call("ZSCORE", _AGENDA, job) != b"0")


async def take_over(storage: Storage) -> None:
    async def enter(job: str) -> None:
        kind, job_id = job.split()
        await storage.jobs.bring_forward(job_id, JobKind(kind))

    await storage.redis.call("ZADD", BEATS, storage.jobs.now(), EARLIER_RELEASE)
    for key in (_AGENDA, _LATER):
        await for_each({job.decode() for job in await storage.redis.call("ZRANGE", key, 0, -1)}, enter)


async def remove_keys(storage: Storage) -> None:
    await storage.redis.call("DEL", _AGENDA, _LATER, _NODES)
