"""Runs a bot at a table on a server."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, NamedTuple

from msgspec.structs import replace

from continental_bots import Bot, BotFailure, Policy, specs
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.drivers.processes import GRACE_SECONDS
from continental_client.errors import ClientError
from continental_client.table import Table
from continental_protocol.commands import Move, Pass, type_of
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Prompt, Snapshot, Update
from continental_protocol.view import View

# A child process that is silent for this long, and for two turns' time, is taken to be stuck.
LEAST_CHILD_SECONDS = 30

log = logging.getLogger("continental_client")


class LateAnswer(NamedTuple):
    """A move that was dropped because its prompt's time had run out. It is ready to print."""

    table: str
    move: Move
    seconds: float
    allowed_seconds: float

    def __str__(self) -> str:
        times = f"it took {self.seconds:.2f} s, and {self.allowed_seconds:g} s was allowed"
        return f"at table {self.table} the bot's `{type_of(self.move)}` came too late: {times}"


def warn_of(late: LateAnswer) -> None:
    log.warning("%s", late)


async def play(
    table: Table,
    bot: Policy | type[Bot] | specs.Spec | str | Driver,
    on_frame: Callable[[Snapshot | Update], object] | None = None,
    on_late: Callable[[LateAnswer], object] = warn_of,
) -> View:
    """Plays the seat to the end of the game, and gives the last view. A string is a SPEC, and a driver is closed.

    A bot that crashes or moves illegally leaves its seat to a house bot, and `BotFailure` is raised. So it is if
    the bot hangs, and a house bot finishes the game. `on_late` is told of each answer that missed its clock.
    """
    if table.seat is None:
        raise ClientError("a watcher cannot play: join the table")
    spec = specs.parse(bot) if isinstance(bot, str) else bot
    thinker = _Thinker()
    try:
        try:
            await thinker.start(lambda: _driver_for(spec, table.view.timing.turn_ms / 1000))
            await _Player(table, thinker, on_frame, on_late).play()
        finally:
            await thinker.close()
    except BotFailure:
        with suppress(Refused, ClientError):
            await table.leave()
        raise
    return table.view


def _driver_for(bot: Policy | type[Bot] | specs.Spec | Driver, turn_seconds: float) -> Driver:
    if isinstance(bot, specs.Spec):
        return bot.driver(max(LEAST_CHILD_SECONDS, 2 * turn_seconds) if bot.command else None)
    return bot if isinstance(bot, Driver) else PythonDriver(bot)


class _Player:
    """Reads the table while the bot thinks, so that a bot that never answers cannot hide the game's end.

    The bot gets every frame, but only the newest prompt: one that has been replaced is not worth its time.
    """

    def __init__(
        self,
        table: Table,
        thinker: "_Thinker",
        on_frame: Callable[[Snapshot | Update], object] | None,
        on_late: Callable[[LateAnswer], object],
    ) -> None:
        self._table, self._thinker, self._on_frame = table, thinker, on_frame
        self._on_late = on_late
        self._asked = (0.0, 0)  # when the prompt came, by this machine's clock and by the server's
        self._unseen: list[Snapshot | Update] = []
        self._prompt: Prompt | None = None
        self._is_over = False
        self._news = asyncio.Event()

    async def play(self) -> None:
        reading, answering = tasks = asyncio.create_task(self._read()), asyncio.create_task(self._answer())
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if reading.done():
                reading.result()
                await asyncio.wait([answering], timeout=GRACE_SECONDS if self._is_away else LEAST_CHILD_SECONDS)
            if answering.done():
                answering.result()
            elif self._is_away:
                raise BotFailure("hung: it gave no answer, and a house bot finished the game in its seat")
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    @property
    def _is_away(self) -> bool:
        seat = self._table.seat
        place = None if seat is None else self._table.view.seats[seat]
        return place is not None and place.away

    async def _read(self) -> None:
        self._table.restart_frames()
        async for frame in self._table:
            if self._on_frame:
                self._on_frame(frame)
            self._unseen.append(replace(frame, prompt=None, re=None))
            if frame.prompt:
                self._prompt, self._asked = frame.prompt, (time.monotonic(), frame.at)
            self._news.set()
        self._is_over = True
        self._news.set()

    async def _answer(self) -> None:
        while not self._is_over:
            await self._news.wait()
            self._news.clear()
            if (prompt := self._prompt) and prompt.moves and not self._table.backlog and not self._is_over:
                frames, self._unseen, self._prompt = self._unseen, [], None
                frames[-1].prompt = prompt
                came, asked_at = self._asked
                move = await self._think(frames)
                assert move, "a driver answers every prompt that has moves"
                if not await _make(self._table, move, prompt) and prompt.deadline and not isinstance(move, Pass):
                    late = LateAnswer(
                        self._table.id, move, time.monotonic() - came, (prompt.deadline - asked_at) / 1000
                    )
                    if late.seconds >= late.allowed_seconds:  # or else the card had gone to another seat
                        self._on_late(late)
        await self._thinker.think(self._unseen)

    async def _think(self, frames: list[Snapshot | Update]) -> Move | None:
        """A seat that times out meanwhile is taken back only afterwards, or the others would wait again and again."""
        table = self._table
        comes_back, table._come_back = table._come_back, False
        try:
            move = await self._thinker.think(frames)
        finally:
            table._come_back = comes_back
        timed_away = any(isinstance(frame, Update) and table._timed_away(frame) for frame in self._unseen)
        if comes_back and timed_away and not self._is_over:
            table.come_back()
        return move


async def _make(table: Table, move: Move, prompt: Prompt) -> bool:
    if (move.table, move.prompt) != (table.id, prompt.id):
        raise BotFailure(f"answered prompt {prompt.id} of table {table.id} with a move for another: {move}")
    try:
        return await table.move(move)
    except Refused as refusal:
        if refusal.code not in (Code.ILLEGAL_MOVE, Code.BAD_MESSAGE):
            raise
        raise BotFailure(f"made an illegal move: {refusal}", repr(move)) from None


class _Thinker:
    """A thread for one seat. A shared pool would let slow bots starve others, and a stuck one block the exit."""

    def __init__(self) -> None:
        self._driver: Driver | None = None
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        threading.Thread(target=self._work, name="bot", daemon=True).start()

    async def start(self, make_driver: Callable[[], Driver]) -> None:
        """Importing a bot may take long, so that is done on the thread too."""
        await self._run(lambda: setattr(self, "_driver", make_driver()))

    async def think(self, frames: list[Snapshot | Update]) -> Move | None:
        """The driver's answer to the last of the frames."""
        driver = self._driver
        assert driver
        moves: list[Move | None] = await self._run(lambda: [driver.feed(frame) for frame in frames])
        return moves[-1] if moves else None

    async def close(self) -> None:
        driver = self._driver
        if not driver:  # it may be on its way
            self._jobs.put((lambda: self._driver.close() if self._driver else None, Future()))
        self._jobs.put(None)
        if driver:
            await asyncio.to_thread(driver.close)

    async def _run(self, job: Callable[[], Any]) -> Any:
        answer: Future[Any] = Future()
        self._jobs.put((job, answer))
        return await asyncio.wrap_future(answer)

    def _work(self) -> None:
        while queued := self._jobs.get():
            job, answer = queued
            if answer.set_running_or_notify_cancel():
                try:
                    answer.set_result(job())
                except BaseException as error:
                    answer.set_exception(error)
