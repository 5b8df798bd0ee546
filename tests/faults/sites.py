"""The deployments that faults are done to: nodes, a Redis of some form, and an archive."""

import asyncio
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from pathlib import Path

from continental_server.runtime.settings import Limits, Settings
from continental_server.store.storage import open_storage
from tests.faults.timeline import Timeline
from tests.support.cable import Cable
from tests.support.deployments import Cluster, SteppingRedis, Watched, socket_of
from tests.support.servers import PatchedServer, Server

# Leases then last two seconds, and a game that is left is in the archive after about seven.
KEEP_SECONDS = 4
BRIEFLY = ("--limit", f"keep_table_seconds={KEEP_SECONDS},keep_record_seconds={KEEP_SECONDS}")


class Site:
    """A workload needs only `nodes`, `storage` and `timeline`. The rest is for the faults."""

    def __init__(self, folder):
        self.folder = Path(folder) / self.name
        self.archive = self.folder / "archive"  # a link, which a fault can point elsewhere
        self.disk = self.folder / "disk"
        self.timeline = Timeline()
        self.nodes, self.masters = [], []
        self._stack = ExitStack()

    @asynccontextmanager
    async def running(self, *node_options):
        try:
            await asyncio.to_thread(self._start, node_options)
            limits = Limits(keep_table_seconds=KEEP_SECONDS, keep_record_seconds=KEEP_SECONDS)
            settings = Settings(self.folder, redis_url=self.url, archive=str(self.disk), limits=limits)
            async with open_storage(settings, self.url) as self.storage:
                yield self
        finally:
            await asyncio.to_thread(self._stack.close)

    def launch(self, kind, *arguments, **options):
        process = kind(self.folder, *arguments, **options)
        self._stack.callback(process.stop)
        return process.start()

    def _start(self, node_options):
        self.disk.mkdir(parents=True)
        self.archive.symlink_to(self.disk)
        for url in self._start_redis():
            self.nodes.append(node := Server(self.folder, url, "--archive", self.archive, *BRIEFLY, *node_options))
            self._stack.callback(node.spawn().stop)
        for node in self.nodes:
            node.wait_until_ready()

    def _start_redis(self):
        """Sets `url` and `masters`, and gives each node's URL."""
        raise NotImplementedError


class LeagueSite(Site):
    """One server with its own Redis and archive, which a backup can hold. It has no `storage` until `open_storage`."""

    name = "league"

    @asynccontextmanager
    async def running(self, patch):
        async with AsyncExitStack() as self._opened:
            self.folder.mkdir()
            self.nodes.append(node := PatchedServer(self.folder, patch, None, *BRIEFLY))
            self._opened.push_async_callback(asyncio.to_thread, node.stop)
            await asyncio.to_thread(node.start)
            yield self

    async def open_storage(self):
        settings, url = Settings(self.nodes[0].data_dir), f"unix://{socket_of(self.nodes[0])}"
        self.storage = await self._opened.enter_async_context(open_storage(settings, url))


class SingleSite(Site):
    """Three nodes, each with a cable of its own to one Redis, whose clock can be stepped."""

    name = "single"

    def _start_redis(self):
        redis = self.launch(SteppingRedis)
        self.url, self.masters = redis.url, [redis]
        self.cables = [self.launch(Cable, redis.port) for _ in range(3)]
        return [f"redis://127.0.0.1:{cable.port}" for cable in self.cables]


class SentinelSite(Site):
    """Two nodes on a master that has a replica and a sentinel."""

    name = "sentinel"

    def _start_redis(self):
        watched = Watched(self.launch, self.folder, "made-up", "also-made-up")
        self.url, self.masters = watched.url, [watched.master]
        self.replica, self.sentinel = watched.replica, watched.sentinel
        return [self.url] * 2


class ClusterSite(Site):
    """Two nodes on a Cluster of three masters."""

    name = "cluster"

    def _start_redis(self):
        self.cluster = Cluster(self.launch)
        self.url, self.masters = self.cluster.url, self.cluster.masters
        return [master.url for master in self.masters[:2]]
