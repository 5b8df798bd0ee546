"""Our link to Redis against redis-py, by the CPU of a whole move: `python -m benchmarks.redis_link`.

Each way runs in a real server, where it carries the commands of a move in place of the link. The servers stand side
by side and take turns under the load of `cost`, so that all meet the same machine.
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from typing import Any

import redis.asyncio as redis_py

from benchmarks import cost, wire
from benchmarks.load import take_turns
from benchmarks.report import Report, Row, median_row
from benchmarks.servers import running
from benchmarks.settings import Settings
from continental_cli.main import main as continental
from continental_protocol.codecs import CODECS
from continental_server.store.redis import OnReply, Redis, Script

Command = tuple[Any, ...]

OURS = "our link"
# RESP2 and no timers: nothing that would slow redis-py down.
_LEAN: dict[str, Any] = {"protocol": 2, "socket_timeout": None}


class Pipelines:
    """redis-py's client at its best: whatever has gathered goes out as the next pipeline."""

    def __init__(self, path: str) -> None:
        self._client = redis_py.Redis(unix_socket_path=path, **_LEAN)
        self._client.response_callbacks.clear()
        self._queue: list[tuple[Command, OnReply]] = []
        self._wanted = asyncio.Event()
        self._task = asyncio.create_task(self._work())

    def send(self, command: Command, on_reply: OnReply) -> None:
        self._queue.append((command, on_reply))
        self._wanted.set()

    async def _work(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            batch, self._queue = self._queue, []
            pipeline = self._client.pipeline(transaction=False)
            for command, _ in batch:
                pipeline.execute_command(*command)
            for (_, on_reply), reply in zip(batch, await pipeline.execute(), strict=True):
                on_reply(reply)


class BareConnection:
    """A link like ours, but on redis-py's connection, below its client and pool: one task writes and one reads."""

    def __init__(self, path: str) -> None:
        self._connection = redis_py.UnixDomainSocketConnection(path=path, **_LEAN)
        self._unsent: list[Command] = []
        self._waiting: deque[OnReply] = deque()
        self._wanted = asyncio.Event()
        self._tasks = [asyncio.create_task(self._write())]

    def send(self, command: Command, on_reply: OnReply) -> None:
        self._unsent.append(command)
        self._waiting.append(on_reply)
        self._wanted.set()

    async def _write(self) -> None:
        await self._connection.connect()  # type: ignore[no-untyped-call]
        self._tasks.append(asyncio.create_task(self._read()))
        while await self._wanted.wait():
            self._wanted.clear()
            batch, self._unsent = self._unsent, []
            await self._connection.send_packed_command(self._connection.pack_commands(batch), check_health=False)

    async def _read(self) -> None:
        with suppress(redis_py.ConnectionError):  # the server is stopping
            while True:
                reply = await self._connection.read_response()
                self._waiting.popleft()(reply)


RIVALS: dict[str, Callable[[str], Pipelines | BareConnection]] = {
    "redis-py's pipelines": Pipelines,
    "a link on redis-py's connection": BareConnection,
}


def serve(way: str, folder: str) -> None:
    """Runs `continental serve`, with the commands of a move sent in the given way."""
    carrier = cache(lambda: RIVALS[way](f"{folder}/redis/redis.sock"))
    loaded: set[Script] = set()

    def send(_: Redis, slot: int, command: Command, on_reply: OnReply) -> None:
        carrier().send(command, on_reply)

    def run(_: Redis, slot: int, script: Script, arguments: Command, on_reply: OnReply) -> None:
        start = ("EVALSHA", script.sha) if script in loaded else ("EVAL", script.source)
        loaded.add(script)
        carrier().send((*start, *arguments), on_reply)

    if way != OURS:
        Redis.send, Redis.run = send, run  # type: ignore[method-assign, assignment]
    sys.argv[1:] = ["serve", "--port", "0", "--rate-limits", "off", "--log-level", "warning", "--data-dir", folder]
    continental()


async def _measure(settings: Settings) -> list[Row]:
    with ExitStack() as stack:
        loads = {}
        for way in (OURS, *RIVALS):
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="continental-"))
            program = f"from benchmarks.redis_link import serve; serve({way!r}, {folder!r})"
            server = stack.enter_context(running([sys.executable, "-c", program], {}))
            loads[way] = await cost.open_games(server, settings)
            stack.callback(loads[way].close)
        rows: list[Row] = []
        for pace, rate in cost.PACES.items():
            samples = await take_turns(loads, settings.repeat, settings.seconds, rate)
            costs = {way: [sum(each.cpu) / each.moves for each in samples[way]] for way in loads}
            for way in loads:
                rows.append({"load": pace, "way": way, **median_row([each.cost() for each in samples[way]])})
                if way != OURS:
                    rounds = zip(costs[OURS], costs[way], strict=True)
                    rows[-1]["ours saves, %"] = statistics.median(100 - 100 * ours / its for ours, its in rounds)
        return rows


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.redis_link", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small and brief: shows only that it works")
    quick = parser.parse_args().quick
    repeat, seconds = (1, 0.3) if quick else (9, 1)
    settings = Settings(quick, CODECS["continental.v1.msgpack"], False, repeat, seconds, None)
    note = f"Medians of {repeat} rounds, in each of which every way plays for {seconds} s."
    print(Report("The way to Redis", wire.run(_measure(settings)), [note]))


if __name__ == "__main__":
    main()
