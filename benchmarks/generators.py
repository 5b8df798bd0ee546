"""Spreads a load over child processes, since one process may open only so many sockets."""

import asyncio
import multiprocessing
import os
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from benchmarks import wire
from benchmarks.settings import Failure

S = TypeVar("S")
T = TypeVar("T")


class Generators(Generic[S]):
    """Each child holds one share of the load, and keeps its sockets served between calls."""

    def __init__(self, pipes: list[Connection]) -> None:
        self._pipes = pipes

    async def call(self, method: Callable[..., Awaitable[T]], *arguments: object) -> list[T]:
        """Runs a method of the shares in all the children at once."""
        for pipe in self._pipes:
            with suppress(BrokenPipeError):  # the child has left its reason in the pipe
                pipe.send((method, arguments))
        results: list[T] = await asyncio.gather(*map(_receive, self._pipes))
        return results


@contextmanager
def generating(shares: Iterable[Callable[[], S]]) -> Iterator[Generators[S]]:
    """Each of `shares` is called in a child of its own."""
    context, pipes, children = multiprocessing.get_context("spawn"), [], []
    try:
        for make_share in shares:
            ours, theirs = context.Pipe()
            child = context.Process(target=_generate, args=(make_share, theirs), daemon=True)
            child.start()
            theirs.close()
            pipes.append(ours)
            children.append(child)
        yield Generators(pipes)
    finally:
        for child in children:
            child.kill()
            child.join()


def _generate(make_share: Callable[[], object], pipe: Connection) -> None:
    async def serve() -> None:
        share = make_share()
        while True:
            method, arguments = await _receive(pipe)
            pipe.send(await method(share, *arguments))

    with suppress(KeyboardInterrupt, BrokenPipeError):
        try:
            wire.run(serve())
        except (Failure, OSError) as failure:
            pipe.send(Failure(str(failure)))


async def _receive(pipe: Connection) -> Any:
    loop, readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(pipe.fileno(), readable.set)
    try:
        await readable.wait()
        os.set_blocking(pipe.fileno(), True)  # uvloop has undone that, and a long message comes in pieces
        message = pipe.recv()
    except EOFError:
        raise Failure("a process of the load has ended") from None
    finally:
        loop.remove_reader(pipe.fileno())
    if isinstance(message, Failure):
        raise message
    return message
