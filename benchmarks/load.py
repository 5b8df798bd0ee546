"""Drives tables of any server, flat out or at a set rate, and measures what that costs."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from benchmarks.report import Row, percentile, ratio
from benchmarks.servers import Server, Usage, stolen_seconds
from benchmarks.settings import Failure
from benchmarks.wire import PATIENCE_SECONDS

SEATS = 4
OPENING_AT_ONCE = 50
ANSWERS = ("pass", "may_i")
# Moves that are overdue by more than this are skipped, since a burst would be batched and look cheap.
ARREARS_SECONDS = 0.005
# While a virtual machine's host takes more of a core than this, CPU times rise by up to a third.
MOST_STOLEN, MOST_TRIES = 0.03, 4


@dataclass
class Sample:
    """One stretch of play. A move counts once all four seats have its update."""

    kinds: Counter[str] = field(default_factory=Counter)
    latencies_ms: list[float] = field(default_factory=list)
    windows_late_ms: list[float] = field(default_factory=list)
    endings: Counter[str] = field(default_factory=Counter)
    seconds: float = 0
    cpu: Usage = field(default=Usage(0, 0))
    own_cpu: float = 0
    stolen: float = 0  # the part of a core that the machine's host took meanwhile

    @property
    def moves(self) -> int:
        return len(self.latencies_ms)

    @property
    def card_moves(self) -> int:
        """Draws, discards and melds: all but claims and passes."""
        return self.moves - sum(self.kinds[kind] for kind in ANSWERS)

    def cost(self) -> Row:
        per_move = 1e6 / self.moves
        return {
            "moves/s": self.moves / self.seconds,
            "CPU µs/move": sum(self.cpu) * per_move,
            "server": self.cpu.server * per_move,
            "Redis": self.cpu.redis * per_move or None,
            "µs/card move": ratio(1e6 * sum(self.cpu), self.card_moves),
            "stolen, %": 100 * self.stolen,
        }

    def latency(self) -> Row:
        return {"p50 ms": percentile(self.latencies_ms, 0.5), "p99 ms": percentile(self.latencies_ms, 0.99)}


class Table(ABC):
    """Four connections, with at most one move in flight. It offers itself to the load when it can move."""

    def __init__(self, load: "Load") -> None:
        self.load = load

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    def move(self) -> bool:
        """Returns whether a move was sent. If so, the table must call `load.finish` for it."""

    @abstractmethod
    def close(self) -> None: ...


class Load:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.sample = Sample()
        self.moves = 0  # in all samples
        self._tables: list[Table] = []
        self._ready: deque[Table] = deque()
        self._in_flight = 0
        self._flat_out = 0  # how many moves to keep in flight

    async def open(self, tables: Iterable[Table]) -> None:
        turns = asyncio.Semaphore(OPENING_AT_ONCE)

        async def open_one(table: Table) -> None:
            async with turns, asyncio.timeout(PATIENCE_SECONDS):
                await table.open()
            self._tables.append(table)

        await asyncio.gather(*map(open_one, tables))

    def close(self) -> None:
        for table in self._tables:
            table.close()

    def offer(self, table: Table, first: bool = False) -> None:
        self._ready.insert(0 if first else len(self._ready), table)
        self._fill()

    def finish(self, kind: str | None, sent_at: float) -> None:
        """`kind` is None for a move that was not accepted."""
        self._in_flight -= 1
        if kind:
            self.moves += 1
            self.sample.kinds[kind] += 1
            self.sample.latencies_ms.append(1000 * (time.perf_counter() - sent_at))
        self._fill()

    async def play_for(self, seconds: float, rate: float | None = None) -> Sample:
        end = time.perf_counter() + seconds
        return await self.play(lambda: time.perf_counter() >= end and self.sample.moves > 0, rate)

    async def play_undisturbed(self, seconds: float, rate: float | None, most_tries: int) -> Sample:
        """The first try that the machine's host left in peace, or else the one that it disturbed least."""
        tries = [await self.play_for(seconds, rate)]
        while tries[-1].stolen > MOST_STOLEN and len(tries) < most_tries:
            tries.append(await self.play_for(seconds, rate))
        return min(tries, key=lambda sample: sample.stolen)

    async def play(self, until: Callable[[], bool], rate: float | None = None, at_once: int = 50) -> Sample:
        """Evenly at `rate` moves a second, the tables taking turns; or flat out, with `at_once` in flight."""
        sample = self.sample = Sample()
        cpu, own_cpu, began = self.server.cpu_seconds(), time.process_time(), time.perf_counter()
        stolen = stolen_seconds()
        self._flat_out = 0 if rate else at_once
        self._fill()
        pacer = asyncio.create_task(self._pace(rate)) if rate else None
        await self._wait(until)
        self._flat_out = 0
        if pacer and not pacer.cancel():
            pacer.result()  # it can only have failed
        await self._wait(lambda: not self._in_flight)
        sample.seconds, sample.own_cpu = time.perf_counter() - began, time.process_time() - own_cpu
        sample.cpu = self.server.cpu_seconds().since(cpu)
        sample.stolen = (stolen_seconds() - stolen) / sample.seconds
        self.sample = Sample()
        if not sample.moves:
            raise Failure("no move was made")
        return sample

    async def _wait(self, until: Callable[[], bool]) -> None:
        moves, moved_at = self.sample.moves, time.monotonic()
        while not until():
            await asyncio.sleep(0.02)
            if self.sample.moves > moves:
                moves, moved_at = self.sample.moves, time.monotonic()
            elif time.monotonic() - moved_at > PATIENCE_SECONDS:
                raise Failure(f"no move was accepted for {PATIENCE_SECONDS} seconds")

    async def _pace(self, rate: float) -> None:
        due = time.perf_counter()
        while True:
            now = time.perf_counter()
            due = max(due, now - ARREARS_SECONDS)
            while due <= now and self._ready:
                due += self._send_next() / rate
            await asyncio.sleep(max(0.001, due - now))  # the loop's timers count whole milliseconds

    def _fill(self) -> None:
        while self._in_flight < self._flat_out and self._ready:
            self._send_next()

    def _send_next(self) -> bool:
        sent = self._ready.popleft().move()
        self._in_flight += sent
        return sent


async def take_turns(
    loads: Mapping[str, Load], rounds: int, seconds: float, rate: float | None
) -> dict[str, list[Sample]]:
    """Each load plays alone for `seconds` in each round, so that all meet the same machine."""
    samples: dict[str, list[Sample]] = {name: [] for name in loads}
    for _ in range(rounds):
        for name, load in loads.items():
            samples[name].append(await load.play_undisturbed(seconds, rate, MOST_TRIES if rounds > 1 else 1))
    return samples
