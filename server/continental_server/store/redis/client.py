"""What the layers above ask of Redis, whether it is one server, a service under Sentinel or a Cluster."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

from redis.exceptions import AskError

from continental_server.runtime.tasks import spawn
from continental_server.store.redis.link import Command, OnReply, ReplyError, ignore, settle
from continental_server.store.redis.pubsub import ChannelListener, ChannelSubscription
from continental_server.store.redis.router import Router
from continental_server.store.redis.scripts import Script
from continental_server.store.redis.shard import Shard
from continental_server.store.redis.topology import find_topology, probe_key, slot_of
from continental_server.store.redis.url import Endpoint, parse_url

MOST_REDIRECTS = 5


# With this first line, a script is refused whenever a write would be: no memory, a failing disk, too few replicas.
_WOULD_WRITE = Script("#!lua\nreturn 1")


class MemoryUse(NamedTuple):
    """A master's memory in bytes, with a `limit` of 0 for none, and whether its append-only file can be written."""

    used: int
    limit: int
    writable: bool


@asynccontextmanager
async def connected(url: str) -> AsyncIterator["Redis"]:
    """A started client of the Redis at `url`, which is closed on the way out."""
    redis = Redis(url)
    await redis.start()
    try:
        yield redis
    finally:
        await redis.aclose()


class Redis:
    """Sends each command to the master of its slot. Get one from `connected`.

    `call` and `evaluate` go through redis-py. `send` and `run` are for a move's path: they go through our own link,
    and their callbacks run in the order in which Redis ran the commands. Between the two pairs there is no order.
    Replies are raw RESP2. A command that fails with `Unavailable` is never sent again, and may or may not have run.
    """

    def __init__(self, url: str) -> None:
        self._target = parse_url(url)

    async def start(self) -> None:
        """Connects to every master, or raises `Unavailable`. Waits for one that is loading its data."""
        self._router = Router(await find_topology(self._target))
        self._owners = self._router.owners
        try:
            await self._router.start()
        except BaseException:
            await self.aclose()
            raise

    async def aclose(self) -> None:
        await self._router.aclose()

    # The state of the masters.

    async def ready(self) -> bool:
        """Whether every master answers on a move's path, and would take a write."""
        replies = []
        for shard in self._router.masters:
            key = probe_key(shard.endpoint, self._router.endpoints)
            replies.append(reply := asyncio.get_running_loop().create_future())
            self.run(slot_of(key), _WOULD_WRITE, (1, key), partial(settle, reply))
        return all(reply == 1 for reply in await asyncio.gather(*replies, return_exceptions=True))

    def now(self, slot: int = 0) -> int:
        """The clock of the slot's master, in milliseconds."""
        return self._owners[slot].clock.now()

    def down_for(self, slot: int) -> float:
        """The seconds for which the slot's master has not answered this process, or 0 while it is well."""
        return self._owners[slot].down_for()

    async def check(self, slot: int) -> None:
        """Returns if the slot's master answers. Its listeners have by then heard of any step of its clock."""
        await self._owners[slot].check()

    def longest_down_for(self) -> float:
        return max(shard.down_for() for shard in self._router.masters)

    async def memory(self) -> list[MemoryUse]:
        """Of each master. A managed Redis that keeps a figure to itself seems to have room."""
        return [
            MemoryUse(
                int(info.get("used_memory", 0)) - int(info.get("mem_not_counted_for_evict", 0)),
                int(info.get("maxmemory", 0)),
                info.get("aof_last_write_status", "ok") == "ok",
            )
            for info in await asyncio.gather(*(shard.server.info() for shard in self._router.masters))
        ]

    # Off a move's path.

    async def call(self, name: str, key: bytes, *arguments: str | bytes | float) -> Any:
        return await self._call(slot_of(key), name, key, *arguments)

    async def evaluate(self, script: Script, keys: tuple[bytes, ...], *arguments: str | bytes | float) -> Any:
        slot = slot_of(keys[0])
        try:
            return await self._call(slot, "EVALSHA", script.sha, len(keys), *keys, *arguments)
        except ReplyError as refusal:
            if refusal.code != "NOSCRIPT":
                raise
        return await self._call(slot, "EVAL", script.source, len(keys), *keys, *arguments)

    async def scan(self, pattern: str | bytes) -> AsyncIterator[bytes]:
        """The keys that match, on every master. A key may come twice, and one whose slot moves may be missed."""
        for shard in self._router.masters:
            cursor = None
            while cursor != b"0":
                cursor, keys = await shard.server.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                for key in keys:
                    yield key

    async def _call(self, slot: int, name: str, *arguments: str | bytes | float) -> Any:
        shard = self._owners[slot]
        try:
            return await shard.keyed.call(name, *arguments)
        except ReplyError as refusal:
            if refusal.code != "NOSCRIPT":
                self._router.refused(shard, refusal)
            raise

    # On a move's path.

    def send(self, slot: int, command: Command, on_reply: OnReply) -> None:
        shard = self._owners[slot]
        shard.commands.send(command, partial(self._answered, shard, None, command, on_reply, 0))

    def run(self, slot: int, script: Script, arguments: Command, on_reply: OnReply) -> None:
        """`arguments` are those of EVAL after the script: the number of keys, the keys, and the rest."""
        shard, command = self._owners[slot], (b"EVALSHA", script.sha, *arguments)
        shard.commands.send(command, partial(self._answered, shard, script, command, on_reply, 0))

    async def subscribe(self, channel: bytes, listener: ChannelListener) -> ChannelSubscription:
        """Returns once Redis has answered. If it could not, the subscription is made when it can."""
        return await self._router.subscriptions.add(channel, listener)

    def unsubscribe(self, channel: bytes) -> None:
        self._router.subscriptions.remove(channel)

    def _answered(
        self, shard: Shard, script: Script | None, command: Command, on_reply: OnReply, redirects: int, reply: Any
    ) -> None:
        """NOSCRIPT, MOVED and ASK each say that the command did not run, so to send it again repeats nothing."""
        if type(reply) is not ReplyError:
            on_reply(reply)
            return
        if script:
            command = (b"EVAL", script.source, *command[2:])
            if reply.code == "NOSCRIPT":
                shard.commands.send(command, partial(self._answered, shard, script, command, on_reply, redirects))
                return
        self._router.refused(shard, reply)
        if reply.code in ("MOVED", "ASK") and redirects < MOST_REDIRECTS:
            spawn(self._redirect(shard, reply, script, command, on_reply, redirects + 1))
        else:
            on_reply(reply)

    async def _redirect(
        self, source: Shard, reply: ReplyError, script: Script | None, command: Command, on_reply: OnReply, count: int
    ) -> None:
        redirect = AskError(str(reply).partition(" ")[2])
        shard = self._router.shard_at(Endpoint(redirect.host or source.endpoint.host, redirect.port))
        if not shard.commands.alive:
            await shard.connect()  # if it cannot, the link answers with `Unavailable`
        if reply.code == "ASK":
            shard.commands.send(("ASKING",), ignore)
        shard.commands.send(command, partial(self._answered, shard, script, command, on_reply, count))
        if reply.code == "ASK" and script:
            shard.commands.send(("PING",), lambda _: self._router.subscriptions.on_unheard(redirect.slot_id))
