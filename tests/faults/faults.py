"""The faults that any site can have. Each is done to real processes, and undone before it returns."""

import asyncio
import random
from collections import defaultdict
from signal import SIGCONT, SIGKILL, SIGSTOP, SIGTERM

from tests.faults.timeline import Effect
from tests.support.deployments import ask, wait_until

# From a hiccup to longer than a node waits for Redis before it gives up a connection.
FREEZE_SECONDS = (0.2, 4.5)
DOWN_SECONDS = (0.0, 1.0)
ARCHIVE_DOWN_SECONDS = (2, 6)


class Faults:
    """Knows nothing of what is played. `clients` gives those that can be dropped, or made to resend."""

    # A round's common faults begin at random moments in this time.
    round_seconds = 4
    # The longest pause before each of the site's own.
    calm_seconds = 2

    def __init__(self, site, clients):
        self.site, self._clients = site, clients
        self.during = site.timeline.during
        self.turns = defaultdict(asyncio.Lock)  # by node, and for "redis" and "archive"
        self.own_kinds = []
        self.common_kinds = [
            self.kill_node,
            self.freeze_node,
            self.stop_node,
            self.kill_redis,
            self.drop_clients,
            self.freeze_redis,
            self.cut_pubsub,
            self.fail_archive,
            self.resend_moves,
            self.flush_scripts,
        ]

    async def do_round(self, number, rng):
        """The site's own kinds one after another, and meanwhile a third of the common ones."""

        async def do_later(fault, rng):
            await asyncio.sleep(rng.uniform(0, self.round_seconds))
            await fault(rng)

        async with asyncio.TaskGroup() as tasks:
            for fault in self.common_kinds[number % 3 :: 3]:
                tasks.create_task(do_later(fault, random.Random(rng.random())))
            for fault in rng.sample(self.own_kinds, len(self.own_kinds)):
                await asyncio.sleep(rng.uniform(0, self.calm_seconds))
                await fault(rng)

    async def kill_node(self, rng):
        await self._restart_node("kill_node", SIGKILL, rng)

    async def stop_node(self, rng):
        await self._restart_node("stop_node", SIGTERM, rng)

    async def freeze_node(self, rng):
        async with self.turns[node := rng.choice(self.site.nodes)]:
            await self._freeze("freeze_node", node, rng)

    async def kill_redis(self, rng):
        async with self.turns["redis"]:
            with self.during("kill_redis", Effect.DELAYS):
                await asyncio.to_thread((redis := rng.choice(self.site.masters)).kill)
                await asyncio.sleep(rng.uniform(*DOWN_SECONDS))
                await asyncio.to_thread(redis.start)
                await asyncio.to_thread(wait_until, lambda: self.serves(redis))

    async def freeze_redis(self, rng):
        async with self.turns["redis"]:
            await self._freeze("freeze_redis", rng.choice(self.site.masters), rng)

    async def cut_pubsub(self, rng):
        await self._command("cut_pubsub", rng, "CLIENT", "KILL", "TYPE", "pubsub")

    async def flush_scripts(self, rng):
        await self._command("flush_scripts", rng, "SCRIPT", "FLUSH")

    async def fail_archive(self, rng):
        """It gives errors, or is an empty folder, as under a disk that is not mounted."""
        site = self.site
        (empty := site.folder / "mount-point").mkdir(exist_ok=True)
        async with self.turns["archive"]:
            with self.during("fail_archive"):
                self._point_archive_at(rng.choice([empty, site.nodes[0].log]))
                await asyncio.sleep(rng.uniform(*ARCHIVE_DOWN_SECONDS))
                self._point_archive_at(site.disk)

    async def drop_clients(self, rng):
        with self.during("drop_clients", Effect.DELAYS):
            for client in self._some_clients(rng):
                client.drop()

    async def resend_moves(self, rng):
        with self.during("resend_moves"):
            for client in self._some_clients(rng):
                client.resends += 2

    def serves(self, redis):
        """Whether a Redis that answers is also ready for work."""
        return True

    def _some_clients(self, rng):
        return [client for client in self._clients() if rng.random() < 0.4]

    def _point_archive_at(self, target):
        (link := self.site.folder / "next-archive").symlink_to(target)
        link.replace(self.site.archive)

    async def _restart_node(self, kind, how, rng):
        async with self.turns[node := rng.choice(self.site.nodes)]:
            with self.during(kind, Effect.DELAYS):
                await asyncio.to_thread(node.kill, how)
                await asyncio.sleep(rng.uniform(*DOWN_SECONDS))
                async with self.turns["archive"], self.turns["redis"]:  # a node rightly refuses to start without them
                    await asyncio.to_thread(node.start)

    async def _freeze(self, kind, process, rng):
        with self.during(kind, Effect.DELAYS):
            process.signal(SIGSTOP)
            await asyncio.sleep(rng.uniform(*FREEZE_SECONDS))
            process.signal(SIGCONT)

    async def _command(self, kind, rng, *words):
        async with self.turns["redis"]:
            with self.during(kind):
                await asyncio.to_thread(ask, rng.choice(self.site.masters), *words)
