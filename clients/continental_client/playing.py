"""Runs a bot at a table on a server."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue

from msgspec.structs import replace

from continental_bots import Bot, BotFailure, Policy, specs
from continental_bots.drivers import Driver
from continental_client.errors import ClientError
from continental_client.table import Table
from continental_protocol.commands import Move
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Prompt, Snapshot, Update
from continental_protocol.view import View

# A child process that is silent for this long, and for two turns' time, is taken to be stuck.
LEAST_CHILD_SECONDS = 30

log = logging.getLogger("continental_client")


async def play(
    table: Table,
    bot: Policy | type[Bot] | specs.Spec | str,
    on_frame: Callable[[Snapshot | Update], object] | None = None,
) -> View:
    """Plays the seat to the end of the game, and gives the last view. A string is a SPEC.

    A bot that crashes or moves illegally leaves its seat to a house bot, and `BotFailure` is raised.
    """
    if table.seat is None:
        raise ClientError("a watcher cannot play: join the table")
    spec = specs.load(bot) if isinstance(bot, str) else bot if isinstance(bot, specs.Spec) else specs.Spec("", bot)
    try:
        thinker = _Thinker(spec.driver(max(LEAST_CHILD_SECONDS, 2 * table.view.timing.turn_ms / 1000)))
        try:
            await _answer_prompts(table, thinker, on_frame)
        finally:
            await thinker.close()
    except BotFailure:
        with suppress(Refused, ClientError):
            await table.leave()
        raise
    return table.view


async def _answer_prompts(
    table: Table, thinker: "_Thinker", on_frame: Callable[[Snapshot | Update], object] | None
) -> None:
    """The bot gets every frame, but only the newest prompt: one that has been replaced is not worth its time."""
    unseen: list[Snapshot | Update] = []
    prompt = None
    table.restart_frames()
    async for frame in table:
        if on_frame:
            on_frame(frame)
        unseen.append(replace(frame, prompt=None, re=None))
        prompt = frame.prompt or prompt
        if prompt and prompt.moves and not table.backlog:
            unseen[-1].prompt = prompt
            await _make(table, await thinker.think(unseen), prompt)
            unseen, prompt = [], None
    await thinker.think(unseen)


async def _make(table: Table, move: Move | None, prompt: Prompt) -> None:
    assert move, "a driver answers every prompt that has moves"
    if (move.table, move.prompt) != (table.id, prompt.id):
        raise BotFailure(f"answered prompt {prompt.id} of table {table.id} with a move for another: {move}")
    try:
        if not await table.move(move):
            log.debug("the `%s` prompt closed before the bot's answer", prompt.kind)
    except Refused as refusal:
        if refusal.code not in (Code.ILLEGAL_MOVE, Code.BAD_MESSAGE):
            raise
        raise BotFailure(f"made an illegal move: {refusal}", repr(move)) from None


class _Thinker:
    """A thread for one seat. A shared pool would let slow bots starve others, and a stuck one block the exit."""

    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._jobs: SimpleQueue[tuple[list[Snapshot | Update], Future[Move | None]] | None] = SimpleQueue()
        threading.Thread(target=self._work, name="bot", daemon=True).start()

    async def think(self, frames: list[Snapshot | Update]) -> Move | None:
        """The driver's answer to the last of the frames."""
        answer: Future[Move | None] = Future()
        self._jobs.put((frames, answer))
        return await asyncio.wrap_future(answer)

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._driver.close)

    def _work(self) -> None:
        while job := self._jobs.get():
            frames, answer = job
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                moves = [self._driver.feed(frame) for frame in frames]
                answer.set_result(moves[-1] if moves else None)
            except BaseException as error:
                answer.set_exception(error)
