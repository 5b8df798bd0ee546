"""What the layers above ask of Redis, whether it is one server, a service under Sentinel or a Cluster."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NamedTuple

from redis.exceptions import AskError

from continental_server.runtime.tasks import spawn
from continental_server.store.redis.failures import ReplyError
from continental_server.store.redis.link import Command, OnReply, ignore, settle
from continental_server.store.redis.pubsub import ChannelListener, ChannelSubscription
from continental_server.store.redis.router import REDIRECTS, Router
from continental_server.store.redis.scripts import Script
from continental_server.store.redis.shard import Shard
from continental_server.store.redis.topology import find_topology, probe_key, slot_of, tag_of
from continental_server.store.redis.url import Endpoint, parse_url

PAGE = 500
MOST_REDIRECTS = 16
TRY_AGAIN_SECONDS = 0.05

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

    Each master has one link, so commands run and are answered in the order sent, unless a Cluster redirects one.
    `send` and `run` take a callback, for a move's path. `call` and `evaluate` are the same for those who await.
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
        """Whether every master answers, and would take a write."""
        keys = [probe_key(shard.endpoint, self._router.endpoints) for shard in self._router.masters]
        replies = await asyncio.gather(*(self.evaluate(_WOULD_WRITE, (key,)) for key in keys), return_exceptions=True)
        return all(reply == 1 for reply in replies)

    def now(self, slot: int = 0) -> int:
        """The clock of the slot's master, in milliseconds."""
        return self._owners[slot].clock.now()

    def down_for(self, slot: int) -> float:
        """The seconds for which the slot's master has not answered this process, or 0 while it is well."""
        return self._owners[slot].down_for()

    async def check(self, slot: int) -> None:
        """Returns if the slot's master answers. Its listeners have by then heard of any stall or step of its clock."""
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
            for info in await asyncio.gather(*(shard.commands.info() for shard in self._router.masters))
        ]

    # Commands.

    def send(self, slot: int, command: Command, on_reply: OnReply) -> None:
        shard = self._owners[slot]
        shard.commands.send(command, partial(self._answered, shard, slot, None, command, on_reply, 0))

    def run(self, slot: int, script: Script, arguments: Command, on_reply: OnReply) -> None:
        """`arguments` are those of EVAL after the script: the number of keys, the keys, and the rest."""
        link = (shard := self._owners[slot]).commands
        if script in link.scripts:
            command = (b"EVALSHA", script.sha, *arguments)
        else:
            command = (b"EVAL", script.source, *arguments)
            link.scripts.add(script)
        link.send(command, partial(self._answered, shard, slot, script, command, on_reply, 0))

    async def call(self, name: str, key: bytes, *arguments: str | bytes | float) -> Any:
        reply = asyncio.get_running_loop().create_future()
        self.send(slot_of(key), (name, key, *arguments), partial(settle, reply))
        return await reply

    async def evaluate(self, script: Script, keys: tuple[bytes, ...], *arguments: str | bytes | float) -> Any:
        reply = asyncio.get_running_loop().create_future()
        self.run(slot_of(keys[0]), script, (len(keys), *keys, *arguments), partial(settle, reply))
        return await reply

    async def scan(self, pattern: str) -> AsyncIterator[bytes]:
        """The keys that match, on every master. A key may come twice, and one whose slot moves may be missed."""
        for shard in self._router.masters:
            cursor = None
            while cursor != b"0":
                cursor, keys = await shard.commands.call("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000)
                for key in keys:
                    yield key

    async def ids(self, length: int, part: str) -> set[str]:
        """The hash tags of that length in the keys that end with `part`."""
        return {tag_of(key).decode() async for key in self.scan(f"continental:{{{'?' * length}}}:{part}")}

    async def pages(self, stream: bytes, after: bytes = b"0", newest_first: bool = False) -> AsyncIterator[list[Any]]:
        """The rows that follow an id, or else all from the end, in pages that each hold the loop only briefly."""
        name, start, end = ("XREVRANGE", b"+", b"-") if newest_first else ("XRANGE", b"(" + after, b"+")
        while page := await self.call(name, stream, start, end, "COUNT", PAGE):
            yield page
            if len(page) < PAGE:
                return
            start = b"(" + page[-1][0]

    async def subscribe(self, channel: bytes, listener: ChannelListener) -> ChannelSubscription:
        """Returns once Redis has answered. If it could not, the subscription is made when it can."""
        return await self._router.subscriptions.add(channel, listener)

    def unsubscribe(self, channel: bytes) -> None:
        self._router.subscriptions.remove(channel)

    def _answered(
        self,
        shard: Shard,
        slot: int,
        script: Script | None,
        command: Command,
        on_reply: OnReply,
        tries: int,
        reply: Any,
    ) -> None:
        """NOSCRIPT and the redirects each say that the command did not run, so to send it again repeats nothing."""
        if type(reply) is not ReplyError:
            on_reply(reply)
            return
        if script:
            command = (b"EVAL", script.source, *command[2:])
            if reply.code == "NOSCRIPT":
                shard.commands.send(command, partial(self._answered, shard, slot, script, command, on_reply, tries))
                return
        self._router.refused(shard, reply)
        if reply.code in REDIRECTS and tries < MOST_REDIRECTS:
            spawn(self._redirect(shard, slot, script, command, on_reply, tries + 1, reply))
        else:
            on_reply(reply)

    async def _redirect(
        self,
        shard: Shard,
        slot: int,
        script: Script | None,
        command: Command,
        on_reply: OnReply,
        tries: int,
        reply: Any,
    ) -> None:
        if reply.code == "TRYAGAIN":  # some of its keys have moved, and the others are about to
            await asyncio.sleep(TRY_AGAIN_SECONDS)
            shard = self._owners[slot]
        else:
            redirect = AskError(str(reply).partition(" ")[2])
            shard = self._router.shard_at(Endpoint(redirect.host or shard.endpoint.host, redirect.port))
            if not shard.commands.alive:
                await shard.connect()  # if it cannot, the link answers with `Unavailable`
        if reply.code == "ASK":
            shard.commands.send(("ASKING",), ignore)
        shard.commands.send(command, partial(self._answered, shard, slot, script, command, on_reply, tries))
        if reply.code == "ASK" and script and script.publishes:
            shard.commands.send(("PING",), lambda _: self._router.subscriptions.on_unheard(slot))
