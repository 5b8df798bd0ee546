"""Routes commands and subscriptions to the right master, and mends the connections when they break."""

import asyncio
import hashlib
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from continental_server.store.redis.link import Command, Link, OnReply, ReplyError, Subscriber, Unavailable, settle
from continental_server.store.redis.shard import BEAT_SECONDS, Shard
from continental_server.store.redis.topology import SLOTS, Span, discover, read_info, slot_of
from continental_server.store.redis.url import Address, Target, parse_url

RETRY_SECONDS = 0.1
REDISCOVER_SECONDS = 1
STALL_SECONDS = 2
COMPLAINT_SECONDS = 60

logger = logging.getLogger(__name__)


class Script:
    def __init__(self, source: str) -> None:
        self.source = source.encode()
        self.sha = hashlib.sha1(self.source, usedforsecurity=False).hexdigest().encode()


class Listener(Protocol):
    def on_message(self, message: bytes) -> None: ...

    def on_resubscribed(self) -> None:
        """Messages may have been lost, in both directions."""

    def on_outage(self) -> None:
        """For a while no command could get through. Called before any other is sent."""


@dataclass(slots=True)
class Subscription:
    channel: bytes
    slot: int
    listener: Listener
    commands: Link
    subscriber: Subscriber | None = None
    confirmed: bool = False


class Memory(NamedTuple):
    """A master's memory in bytes, with a `limit` of 0 for none, and whether its append-only file can be written."""

    used: int
    limit: int
    writable: bool


@asynccontextmanager
async def connected(url: str) -> AsyncIterator["Redis"]:
    """A started client of the Redis at `url`, which is closed on the way out."""
    redis = Redis(parse_url(url))
    try:
        await redis.start()
        yield redis
    finally:
        redis.close()


class Redis:
    def __init__(self, target: Target) -> None:
        self._target = target
        self._spans: list[Span] = []
        self._shards: dict[Address, Shard] = {}
        self._owners: list[Shard] = []
        self._subscriptions: dict[bytes, Subscription] = {}
        self._trouble = asyncio.Event()
        self._guides = list(target.addresses)
        self._stalled: set[Shard] = set()
        self._upkeep: dict[str, asyncio.Task[None] | asyncio.TimerHandle] = {}
        self._quiet_until: dict[str, float] = {}

    async def start(self) -> None:
        await self._mend()
        self._upkeep["mending"] = asyncio.create_task(self._keep_connected())
        self._beat()

    def close(self) -> None:
        for job in self._upkeep.values():
            job.cancel()
        for shard in self._shards.values():
            shard.close()

    async def ready(self) -> bool:
        pings = [shard.commands.call("PING") for shard in self._shards.values()]
        return all(reply == b"PONG" for reply in await asyncio.gather(*pings, return_exceptions=True))

    def now(self, slot: int = 0) -> int:
        return self._owners[slot].now()

    def down_for(self, slot: int) -> float:
        """The seconds for which the slot's master has not answered this process, or 0 while it is well."""
        shard = self._owners[slot]
        silent = shard.silent_for()
        return silent if silent > STALL_SECONDS or not shard.commands.alive else 0.0

    async def scan(self, pattern: str | bytes) -> AsyncIterator[bytes]:
        """The keys that match, on every master. A key may come twice."""
        for shard in list(self._shards.values()):
            cursor = None
            while cursor != b"0":
                cursor, keys = await shard.commands.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                for key in keys:
                    yield key

    async def memory(self) -> list[Memory]:
        """Of each master."""
        infos = [await read_info(shard.commands) for shard in list(self._shards.values())]
        return [
            Memory(int(info["used_memory"]), int(info["maxmemory"]), info["aof_last_write_status"] == "ok")
            for info in infos
        ]

    def send(self, slot: int, command: Command, on_reply: OnReply) -> None:
        self._owners[slot].commands.send(command, partial(self._answered, None, command, slot, on_reply))

    def run(self, slot: int, script: Script, arguments: Command, on_reply: OnReply) -> None:
        """`arguments` are those of EVAL after the script: the number of keys, the keys, and the rest."""
        self._owners[slot].commands.send(
            (b"EVALSHA", script.sha, *arguments), partial(self._answered, script, arguments, slot, on_reply)
        )

    async def call(self, name: str, key: bytes, *arguments: str | bytes | int) -> Any:
        future = asyncio.get_running_loop().create_future()
        self.send(slot_of(key), (name, key, *arguments), partial(settle, future))
        return await future

    async def evaluate(self, script: Script, keys: tuple[bytes, ...], *arguments: str | bytes | int) -> Any:
        future = asyncio.get_running_loop().create_future()
        self.run(slot_of(keys[0]), script, (len(keys), *keys, *arguments), partial(settle, future))
        return await future

    def _answered(self, script: Script | None, arguments: Command, slot: int, on_reply: OnReply, reply: Any) -> None:
        if type(reply) is ReplyError:
            if script and str(reply).startswith("NOSCRIPT"):  # it did not run, so this is no repeat
                self.send(slot, (b"EVAL", script.source, *arguments), on_reply)
                return
            self._complain(reply)
            if "READONLY" in str(reply):
                self._owners[slot].close()
            self._trouble.set()
        on_reply(reply)

    # Pub/sub.

    async def subscribe(self, channel: bytes, listener: Listener) -> Subscription:
        """Returns once Redis has answered. If it could not, the subscription is made when it can."""
        slot = slot_of(channel)
        subscription = self._subscriptions[channel] = Subscription(channel, slot, listener, self._owners[slot].commands)
        answered = asyncio.get_running_loop().create_future()
        self._subscribe(subscription, lambda _: settle(answered, None))
        await answered
        return subscription

    def unsubscribe(self, channel: bytes) -> None:
        subscription = self._subscriptions.pop(channel, None)
        if subscription and subscription.subscriber:
            subscription.subscriber.unsubscribe(channel)

    def _subscribe(self, subscription: Subscription, on_reply: OnReply) -> None:
        def answered(reply: object) -> None:
            if subscription.subscriber is subscriber:
                subscription.confirmed = not isinstance(reply, Unavailable)
                if isinstance(reply, ReplyError):
                    subscription.subscriber = None
                    self._complain(reply)
                    self._trouble.set()
            on_reply(reply)

        subscriber = subscription.subscriber = self._owners[subscription.slot].subscriber
        subscription.confirmed = False
        subscriber.send(("SSUBSCRIBE", subscription.channel), answered)

    def _deliver(self, channel: bytes, message: bytes) -> None:
        if subscription := self._subscriptions.get(channel):
            subscription.listener.on_message(message)

    def _resubscribe(self) -> None:
        for subscription in list(self._subscriptions.values()):
            shard = self._owners[subscription.slot]
            if shard.commands.alive and subscription.commands is not shard.commands:
                subscription.commands = shard.commands
                subscription.listener.on_outage()
            if shard.subscriber.alive and subscription.subscriber is not shard.subscriber:
                self._subscribe(subscription, partial(self._resubscribed, subscription))

    def _resubscribed(self, subscription: Subscription, reply: object) -> None:
        if subscription.confirmed and self._subscriptions.get(subscription.channel) is subscription:
            subscription.listener.on_resubscribed()

    # Upkeep.

    def _beat(self) -> None:
        """A plain timer, so that when a frozen process wakes, this runs before the deadlines that passed meanwhile."""
        self._upkeep["beat"] = asyncio.get_running_loop().call_later(BEAT_SECONDS, self._beat)
        before, self._stalled = self._stalled, {s for s in self._shards.values() if s.silent_for() > STALL_SECONDS}
        for shard in self._shards.values():
            shard.beat()
        if newly := {shard for shard in self._stalled - before if shard.commands.alive}:
            logger.warning("Redis or this process has stalled; the tables' clocks will restart")
            for subscription in list(self._subscriptions.values()):
                if self._owners[subscription.slot] in newly:
                    subscription.listener.on_outage()

    async def _keep_connected(self) -> None:
        while True:
            # A planned failover leaves the old master up, so Sentinel is asked even when all seems well.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._trouble.wait(), REDISCOVER_SECONDS if self._target.service else None)
            self._trouble.clear()
            was_down = not all(shard.healthy for shard in self._shards.values())
            try:
                await self._mend()
            except Unavailable as failure:
                self._complain(failure)
                self._trouble.set()
            else:
                if was_down:
                    self._quiet_until.clear()
                    logger.info("connected to Redis again")
            await asyncio.sleep(RETRY_SECONDS)

    async def _mend(self) -> None:
        try:
            self._route(await discover(self._target, self._guides))
        except Unavailable:
            if not self._spans:  # otherwise the masters may well be where they were
                raise
        results = await asyncio.gather(*map(self._mend_shard, self._shards.values()), return_exceptions=True)
        if failure := next(filter(None, results), None):
            raise failure

    async def _mend_shard(self, shard: Shard) -> None:
        try:
            await shard.mend(self._target, on_commands=self._resubscribe)
        finally:
            self._resubscribe()

    def _route(self, spans: list[Span]) -> None:
        if spans == self._spans:
            return
        old, self._spans, self._shards = self._shards, spans, {}
        for master in dict.fromkeys(span.master for span in spans):
            self._shards[master] = old.pop(master) if master in old else Shard(master, self._deliver, self._trouble.set)
        self._owners = [self._shards[spans[0].master]] * SLOTS
        for first, last, master in spans:
            self._owners[first : last + 1] = [self._shards[master]] * (last + 1 - first)
        if len(self._shards) > 1:  # any master of a Cluster can tell where the others are
            self._guides = list(dict.fromkeys([*self._shards, *self._target.addresses]))
        for shard in old.values():
            logger.warning("Redis at %s is no longer a master", shard.address)
            shard.close()

    def _complain(self, failure: Unavailable) -> None:
        """Once a minute for each kind of failure, however many commands meet it."""
        kind = str(failure).split(" ")[0]
        if time.monotonic() >= self._quiet_until.get(kind, 0):
            self._quiet_until[kind] = time.monotonic() + COMPLAINT_SECONDS
            logger.warning("Redis is unavailable: %s", failure)
