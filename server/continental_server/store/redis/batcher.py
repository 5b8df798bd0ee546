"""CommandReader off a move's path, sent through redis-py."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from itertools import chain
from typing import Any, TypeAlias

import redis.asyncio as redis_py
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import ResponseError

from continental_server.runtime.tasks import spawn
from continental_server.store.redis.failures import NOT_REDIS, failure_at, reply_error
from continental_server.store.redis.link import CLOSED, Command, Unavailable, pack, settle
from continental_server.store.redis.url import TIMEOUT_SECONDS, Endpoint, Target

BATCH_COMMANDS = 500
# A batch may have to connect, and to follow redirects, and redis-py times each such step by itself.
CLUSTER_BATCH_SECONDS = TIMEOUT_SECONDS + 2
# What each command adds to the time that one server has to answer a batch.
COMMAND_SECONDS = 2 / BATCH_COMMANDS

_Call: TypeAlias = tuple[Any, "asyncio.Future[Any]"]


class Batcher(ABC):
    """Queues the commands for one server, and sends all that have gathered as the next pipeline.

    So any number of callers share one connection, its round trips and Redis's fsyncs. Replies are raw, every failure
    is raised as `Unavailable`, and no command is ever sent again unless Redis has redirected it.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._queue: deque[_Call] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._closed = False

    async def call(self, name: str, *arguments: str | bytes | float) -> Any:
        if self._closed:
            raise Unavailable(f"{self.endpoint}: {CLOSED}")
        future = asyncio.get_running_loop().create_future()
        self._queue.append((self._encode((name, *arguments)), future))
        self._sender = self._sender or spawn(self._send_all())
        return await future

    def stop(self) -> None:
        """Fails all that is unanswered."""
        self._closed = True
        self._fail([], Unavailable(f"{self.endpoint}: {CLOSED}"))
        if self._sender:
            self._sender.cancel()

    @abstractmethod
    def _encode(self, command: Command) -> Any:
        """Done at the call, so that an argument that cannot be encoded fails its own caller and not the whole batch."""

    @abstractmethod
    async def _execute(self, commands: list[Any]) -> list[Any]:
        """Gives a refused command's error in its reply's place."""

    async def _send_all(self) -> None:
        while self._queue:
            batch = [self._queue.popleft() for _ in range(min(len(self._queue), BATCH_COMMANDS))]
            try:
                await self._send(batch)
            except asyncio.CancelledError:
                self._fail(batch, Unavailable(f"{self.endpoint}: {CLOSED}"))
                raise
            except Exception as error:  # redis-py's errors have no common base
                self._fail(batch, failure_at(self.endpoint, error))
        self._sender = None

    async def _send(self, batch: list[_Call]) -> None:
        replies = await self._execute([command for command, _ in batch])
        broken = None
        for (_, future), reply in zip(batch, replies, strict=True):
            if isinstance(reply, ResponseError):
                reply = reply_error(reply)
            elif isinstance(reply, Exception):
                broken = broken or reply
                reply = failure_at(self.endpoint, reply)
            settle(future, reply)
        # The Cluster client gives a lost connection as a reply.
        if isinstance(broken, redis_py.ConnectionError | redis_py.TimeoutError):
            raise broken

    def _fail(self, batch: list[_Call], failure: Unavailable) -> None:
        """The queue goes with the batch, or its callers would wait out one timeout after another."""
        for _, future in chain(batch, self._queue):
            settle(future, type(failure)(*failure.args))
        self._queue.clear()


class ClusterClient(Batcher):
    """A batcher for one master of a Cluster, which follows redirects."""

    def __init__(self, endpoint: Endpoint, cluster: redis_py.RedisCluster) -> None:
        super().__init__(endpoint)
        self._cluster = cluster

    def _encode(self, command: Command) -> Any:
        return command[0], *map(self._cluster.get_encoder().encode, command[1:])

    async def _execute(self, commands: list[Any]) -> list[Any]:
        pipeline = self._cluster.pipeline(transaction=False)
        for command in commands:
            pipeline.execute_command(*command)
        async with asyncio.timeout(CLUSTER_BATCH_SECONDS):
            return await pipeline.execute(raise_on_error=False)


class ServerClient(Batcher):
    """A batcher with its own connection to one server, which follows no redirect. The caller must `aclose` it.

    It uses redis-py's connection directly, since a pipeline would take it from the pool and set a timer for each reply.
    """

    def __init__(self, target: Target, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._pool = target.pool(endpoint)
        self.connection: AbstractConnection = self._pool.make_connection()  # type: ignore[no-untyped-call]
        self.connection.socket_timeout = None

    async def info(self) -> dict[str, str]:
        reply = await self.call("INFO")
        if not isinstance(reply, bytes):
            raise Unavailable(f"{self.endpoint}: {NOT_REDIS}")
        lines = reply.decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    async def aclose(self) -> None:
        self.stop()
        await asyncio.gather(self.connection.disconnect(), return_exceptions=True)

    async def distrust_connection(self) -> None:
        """It may have broken unnoticed. A batch that is on its way will find out for itself."""
        if not self._sender:
            await self.connection.disconnect(nowait=True)

    def _encode(self, command: Command) -> Any:
        return pack(command)

    async def _execute(self, commands: list[Any]) -> list[Any]:
        connection, replies = self.connection, []
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS + len(commands) * COMMAND_SECONDS):
                await self._pool.ensure_connection(connection)
                await connection.send_packed_command(b"".join(commands), check_health=False)
                for _ in commands:
                    try:
                        replies.append(await connection.read_response())
                    except ResponseError as refusal:
                        replies.append(refusal.with_traceback(None))
        except BaseException:
            await connection.disconnect(nowait=True)  # or the next batch would get this one's replies
            raise
        return replies
