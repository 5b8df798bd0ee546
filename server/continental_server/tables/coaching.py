"""Asks the coach, in other processes: for a hint during a game, and for a review after it."""

import gzip
import io
import signal
import time
import zlib
from typing import NoReturn

import msgspec

from continental_bots.coach import hint, review
from continental_bots.view import BotView
from continental_protocol.commands import Move
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Explanation, Prompt
from continental_protocol.view import View
from continental_server.runtime import metering
from continental_server.runtime.fair_semaphore import FairSemaphore
from continental_server.runtime.pool import ProcessPool
from continental_server.tables.house_bots import THINK_SECONDS
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.table import Table
from continental_table.verify import verify

MAX_UNPACKED_BYTES = 2 * 1024 * 1024
REVIEW_CPU_SECONDS = 10
# History is counted in log entries folded, and this many take as long as a second of reviewing.
WORK_PER_SECOND = 30_000

_GZIP_MAGIC = b"\x1f\x8b"


class Coach:
    """Leaves who may ask to its caller. Raises `Refused` for what cannot be answered."""

    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self._hints = FairSemaphore(1)  # so that house bots wait behind one hint at most

    async def hint(self, table: Table, seat: int) -> tuple[Move, Explanation]:
        """`expert`'s answer to the seat's open prompt and its reason, from that seat's view alone."""
        if not table.game or not (prompt := prompt_for(table, seat)).moves:
            raise Refused(Code.TOO_LATE, "you have no move to make just now")
        view = view_for(table, seat)
        try:
            async with self._hints.take(metering.sender()):
                return await self._pool.run(THINK_SECONDS, _hint, view, seat, prompt)
        except TimeoutError:
            raise _busy() from None

    async def review(self, file: bytes, seat: int) -> bytes:
        """The `Review` of a seat, as JSON. `file` is a record, gzipped or not, and may be anybody's work."""
        seconds: float = REVIEW_CPU_SECONDS
        try:
            found, seconds = await self._pool.run_long(_review, file, seat)
        except TimeoutError:
            raise _busy() from None
        finally:
            metering.read(seconds * WORK_PER_SECOND)
        if isinstance(found, str):
            raise Refused(Code.BAD_MESSAGE, found)
        return found


def _busy() -> Refused:
    return Refused(Code.UNAVAILABLE, "the coach did not answer in time: ask again")


def _hint(view: View, seat: int, prompt: Prompt) -> tuple[Move, Explanation]:
    return hint(BotView.of(seat, view), prompt)


def _review(file: bytes, seat: int) -> tuple[bytes | str, float]:
    """The JSON, or why there is none; and the CPU time that it took."""
    began = time.process_time()
    signal.signal(signal.SIGPROF, _give_up)
    found: bytes | str
    try:
        signal.setitimer(signal.ITIMER_PROF, REVIEW_CPU_SECONDS)
        try:
            found = msgspec.json.encode(review(verify(_unpacked(file)), seat))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except _TooLong:
        found = "this game is too long for the server to go over: use `continental replay FILE --coach`"
    except ValueError as error:
        found = str(error).encode(errors="replace").decode()
    return found, time.process_time() - began


class _TooLong(Exception):
    """The review is past its limit of time or size."""


def _give_up(*signalled: object) -> NoReturn:
    raise _TooLong


def _unpacked(file: bytes) -> bytes:
    if not file.startswith(_GZIP_MAGIC):
        return file
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(file)).read(MAX_UNPACKED_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"the file's gzip is damaged: {error}") from None
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise _TooLong
    return unpacked
