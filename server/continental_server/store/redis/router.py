"""Keeps a connected shard for every slot, through restarts, failovers and reshards."""

import asyncio
import logging
from contextlib import suppress

from continental_server.runtime.tasks import repeat, spawn
from continental_server.runtime.throttle import Throttle
from continental_server.store.redis.failures import ReplyError, Unavailable
from continental_server.store.redis.pubsub import Subscriptions
from continental_server.store.redis.shard import BEAT_SECONDS, Shard
from continental_server.store.redis.topology import Topology, once_loaded
from continental_server.store.redis.url import Endpoint

POLL_SECONDS = 1
RETRY_SECONDS = 0.2
REDIRECTS = ("MOVED", "ASK", "TRYAGAIN")

logger = logging.getLogger(__name__)


class Router:
    """Knows the shard that owns each slot, and reconnects in the background. Tell it of every refusal."""

    def __init__(self, topology: Topology) -> None:
        self.owners: list[Shard] = []  # by slot
        self.masters: list[Shard] = []
        self.endpoints: list[Endpoint] = []  # by slot
        self._topology = topology
        self._shards: dict[Endpoint, Shard] = {}  # the masters, and any server that a redirect has named
        self._trouble = asyncio.Event()
        self._background: dict[str, asyncio.Task[None] | asyncio.TimerHandle] = {}
        self._complaints = Throttle()
        self.subscriptions = Subscriptions(self.owners, self._subscription_refused)

    async def start(self) -> None:
        await once_loaded(self._reconnect)
        self._beat()  # which ends the wait for a master that falls silent
        await self._topology.poll(self.masters[0].commands)
        self._background["reconnecting"] = spawn(repeat(self._reconnect_on_change, RETRY_SECONDS))

    async def aclose(self) -> None:
        for job in self._background.values():
            job.cancel()
        for shard in self._shards.values():
            shard.stop()
        await self._topology.aclose()

    def shard_at(self, endpoint: Endpoint) -> Shard:
        """It may have yet to connect."""
        if endpoint not in self._shards:
            self._shards[endpoint] = Shard(self._topology.target, endpoint, self.subscriptions, self._trouble.set)
        return self._shards[endpoint]

    def refused(self, shard: Shard, refusal: ReplyError) -> None:
        """Logs a shard's refusal, and looks for the masters again if it may mean that they have changed."""
        if refusal.code not in REDIRECTS:
            self._complain(refusal)
        if "READONLY" in str(refusal):  # the same name may by now lead to the new master
            shard.commands.close()
        if refusal.code in ("MOVED", "CLUSTERDOWN", "MASTERDOWN"):
            self._trouble.set()

    def _subscription_refused(self, refusal: ReplyError) -> None:
        if refusal.code != "MOVED":
            self._complain(refusal)
        self._trouble.set()

    def _beat(self) -> None:
        """A plain timer, so that when a frozen process wakes, this runs before the deadlines that passed meanwhile."""
        self._background["beat"] = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
        for shard in list(self._shards.values()):
            shard.beat()

    async def _reconnect_on_change(self) -> None:
        await self._wait_for_change()
        was_down = not all(shard.healthy for shard in self.masters)
        try:
            await self._reconnect()
        except Unavailable as failure:
            self._complain(failure)
            self._trouble.set()
        else:
            if was_down:
                self._complaints = Throttle()
                logger.info("connected to Redis again")

    async def _wait_for_change(self) -> None:
        while not self._trouble.is_set():
            worth_asking = await self._topology.poll(self.masters[0].commands)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._trouble.wait()
            if worth_asking:
                break
        self._trouble.clear()

    async def _reconnect(self) -> None:
        unreachable = next((shard.endpoint for shard in self.masters if shard.down_for()), None)
        try:
            endpoints = await self._topology.masters(unreachable)
        except Unavailable:
            if not self.masters:  # otherwise they may well be where they were
                raise
        else:
            if endpoints != self.endpoints:
                await self._route(endpoints)
        for shard in [shard for shard in self._shards.values() if shard not in self.masters and shard.down_for() > 1]:
            self._drop(shard)
        self.subscriptions.on_connected()
        failures = await asyncio.gather(*(shard.connect() for shard in self.masters))
        if failure := next(filter(None, failures), None):
            raise failure

    async def _route(self, endpoints: list[Endpoint]) -> None:
        masters = [self.shard_at(endpoint) for endpoint in dict.fromkeys(endpoints)]
        if self.masters:
            await asyncio.gather(*(shard.connect() for shard in masters if shard not in self.masters))
            # Replies must come in the order in which their commands ran, so a slot's old owner gets to finish first.
            losers = {old for old, new in zip(self.owners, endpoints, strict=True) if old.endpoint != new}
            await asyncio.gather(*(shard.commands.call("PING") for shard in losers), return_exceptions=True)
        for shard in self.masters:
            if shard not in masters:
                logger.warning("Redis at %s is no longer a master", shard.endpoint)
                self._drop(shard)
        self.endpoints, self.masters = endpoints, masters
        self.owners[:] = map(self._shards.__getitem__, endpoints)

    def _drop(self, shard: Shard) -> None:
        self._shards.pop(shard.endpoint).stop()

    def _complain(self, failure: Unavailable) -> None:
        """Once a minute for each kind of failure, however many commands meet it."""
        if self._complaints.allows(str(failure).partition(" ")[0]):
            logger.warning("Redis is unavailable: %s", failure)
