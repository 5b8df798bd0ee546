"""A Python bot in a process of its own, with its own modules, working folder and state."""

import os
import random
import sys
from contextlib import suppress

import msgspec

from continental_bots.bot import BadSpec, BotFailure
from continental_bots.drivers import Driver, PythonDriver, needs_delivery
from continental_bots.drivers.loading import load_alone
from continental_bots.drivers.processes import GRACE_SECONDS
from continental_bots.drivers.python_process import Parent, PythonProcess
from continental_bots.drivers.sources import Source
from continental_bots.drivers.watchdog import LOAD_SECONDS, LoadFailure
from continental_protocol.commands import Move
from continental_protocol.frames import Snapshot, Update

_encode = msgspec.msgpack.Encoder().encode
_decode_frame = msgspec.msgpack.Decoder(Snapshot | Update).decode


class HostedDriver(Driver):
    """Starts the process and imports the bot there. Raises `BadSpec` and `LoadFailure`.

    `timeout` is the seconds that the bot may take over a move. See `ChildDriver` for `own_group`.
    """

    def __init__(self, source: Source, timeout: float | None = None, own_group: bool = True) -> None:
        self._timeout = timeout
        self._unsent: list[bytes | int] = []
        self._is_busy = False
        self._process = PythonProcess(__name__, own_group)
        try:
            self._ask((source, timeout, [os.path.abspath(folder) for folder in sys.path]))
        except BaseException as error:
            self._process.close()
            if isinstance(error, BotFailure):
                raise LoadFailure(error.problem, error.details) from None
            raise

    def seed(self, seed: int) -> None:
        self._unsent.append(seed)

    def feed(self, frame: Snapshot | Update) -> Move | None:
        self._unsent.append(_encode(frame))
        if not needs_delivery(frame):
            return None
        batch, self._unsent = self._unsent, []
        return self._ask(batch)

    def close(self) -> None:
        self._process.close(0 if self._is_busy else GRACE_SECONDS)

    def _ask(self, message: object) -> Move | None:
        self._is_busy = True
        self._process.send(message)
        try:
            reply: tuple[Move | None, str | None] | BotFailure | BadSpec = self._process.receive()
        except EOFError:
            reply = self._process.cause_of_death(self._timeout)[1]
        self._is_busy = False
        if isinstance(reply, Exception):
            raise reply
        move, self.note = reply
        return move


def main(*channel: int) -> None:
    parent = Parent(*channel)
    with suppress(EOFError):
        source, timeout, sys.path[:] = parent.receive()
        parent.watchdog.watch(timeout and max(LOAD_SECONDS, timeout))
        try:
            driver = PythonDriver(*load_alone(source))
        except BadSpec as error:
            parent.send(error)
            return
        reply: object = None, None
        while True:
            parent.send(reply)
            parent.watchdog.watch(None)
            batch = parent.receive()
            parent.watchdog.watch(timeout)
            reply = _answer(driver, batch)


def _answer(driver: Driver, batch: list[bytes | int]) -> tuple[Move | None, str | None] | BotFailure:
    """A batch holds frames, and a seed for `random` before each game. Gives the move and its note."""
    move = None
    try:
        for item in batch:
            if isinstance(item, int):
                random.seed(item)
            else:
                move = driver.feed(_decode_frame(item))
    except BotFailure as failure:
        if isinstance(failure.__cause__, FileNotFoundError):
            return BotFailure(failure.problem, f"{failure.details}A relative path starts from {os.getcwd()}.")
        return failure
    return move, driver.note
