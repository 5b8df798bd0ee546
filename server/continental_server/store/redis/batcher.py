"""Commands off a move's path, sent through redis-py."""

import asyncio
from collections import deque
from itertools import chain
from typing import Any, TypeAlias

import redis.asyncio as redis_py
from redis.exceptions import ResponseError

from continental_server.runtime.tasks import spawn
from continental_server.store.redis.failures import NOT_REDIS, failure_at, reply_error
from continental_server.store.redis.link import CLOSED, Command, Unavailable, settle
from continental_server.store.redis.url import TIMEOUT_SECONDS, Endpoint, Target

BATCH_COMMANDS = 500
# A batch may have to connect, and to follow redirects, and redis-py times each such step by itself.
BATCH_SECONDS = TIMEOUT_SECONDS + 2

_Call: TypeAlias = tuple[Command, "asyncio.Future[Any]"]


class Batcher:
    """Queues the commands for one server, and sends all that have gathered as the next pipeline.

    So any number of callers share one connection, its round trips and Redis's fsyncs. Replies are raw, every failure
    is raised as `Unavailable`, and no command is ever sent again unless Redis has redirected it.
    """

    def __init__(self, endpoint: Endpoint, client: redis_py.Redis | redis_py.RedisCluster) -> None:
        self.endpoint = endpoint
        self._client = client
        self._encode = client.get_encoder().encode
        self._queue: deque[_Call] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._closed = False

    async def call(self, name: str, *arguments: str | bytes | float) -> Any:
        if self._closed:
            raise Unavailable(f"{self.endpoint}: {CLOSED}")
        future = asyncio.get_running_loop().create_future()
        # Encoded here, so that an argument that cannot be fails its own caller and not the whole batch.
        self._queue.append(((name, *map(self._encode, arguments)), future))
        self._sender = self._sender or spawn(self._send_all())
        return await future

    def stop(self) -> None:
        """Fails all that is unanswered."""
        self._closed = True
        self._fail([], Unavailable(f"{self.endpoint}: {CLOSED}"))
        if self._sender:
            self._sender.cancel()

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
        pipeline: Any = self._client.pipeline(transaction=False)
        for command, _ in batch:
            pipeline.execute_command(*command)
        async with asyncio.timeout(BATCH_SECONDS):
            replies = await pipeline.execute(raise_on_error=False)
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


class ServerClient(Batcher):
    """A batcher with its own connection to one server, which follows no redirect. The caller must `aclose` it."""

    def __init__(self, target: Target, endpoint: Endpoint) -> None:
        self.pool = target.pool(endpoint)
        client = redis_py.Redis(connection_pool=self.pool)
        client.response_callbacks.clear()
        super().__init__(endpoint, client)

    async def info(self) -> dict[str, str]:
        reply = await self.call("INFO")
        if not isinstance(reply, bytes):
            raise Unavailable(f"{self.endpoint}: {NOT_REDIS}")
        lines = reply.decode(errors="replace").splitlines()
        return dict(line.split(":", 1) for line in lines if ":" in line)

    async def aclose(self) -> None:
        self.stop()
        await asyncio.gather(self.pool.disconnect(), return_exceptions=True)
