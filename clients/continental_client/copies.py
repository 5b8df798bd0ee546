"""Copies of a bot that are loaded before a clock runs, and kept from one game to the next."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from continental_bots import Bot, Policy, specs
from continental_bots.drivers import Driver, PythonDriver
from continental_protocol.commands import Move
from continental_protocol.frames import Snapshot, Update

# A program that is silent for this long is taken to be stuck.
CHILD_SECONDS = 120


class Copies:
    """Lends each table a driver of its own. `close` it at the end."""

    def __init__(self, bot: Policy | type[Bot] | specs.Spec | str) -> None:
        self._bot = specs.parse(bot) if isinstance(bot, str) else bot
        self._spare: list[Driver] = []

    async def keep_one_ready(self) -> None:
        """Raises `BadSpec` or `BotFailure` if the bot cannot be loaded."""
        if not self._spare:
            self._spare.append(await asyncio.to_thread(self._load))

    @asynccontextmanager
    async def lent(self) -> AsyncIterator[Driver]:
        """A copy that is still thinking when it comes back, or that has failed, is not used again."""
        await self.keep_one_ready()
        loan = _Loan(self._spare.pop())
        try:
            yield loan
        finally:
            if loan.is_sound:
                self._spare.append(loan.driver)
            else:
                await asyncio.to_thread(loan.driver.close)

    async def close(self) -> None:
        await asyncio.gather(*(asyncio.to_thread(driver.close) for driver in self._spare))

    def _load(self) -> Driver:
        if isinstance(bot := self._bot, specs.Spec):
            return bot.driver(CHILD_SECONDS if bot.command else None)
        return PythonDriver(bot)


class _Loan(Driver):
    """A driver that `play` may close without ending it."""

    def __init__(self, driver: Driver) -> None:
        self.driver = driver
        self.is_sound = True

    def feed(self, frame: Snapshot | Update) -> Move | None:
        self.is_sound = False
        move = self.driver.feed(frame)
        self.is_sound = True
        return move
