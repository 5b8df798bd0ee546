"""The process that runs the bots' code: it is sent a `Match`, and then game numbers one at a time.

A bot may hang or crash where no Python handler can run. So the worker keeps a note, in a file, of whose
code is running. On an alarm or a fatal signal the interpreter adds the stack to it, and the process dies.
"""

import faulthandler
import os
import random
import signal
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from continental_bots import specs
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Outcome
from continental_bots.bot import BotFailure
from continental_bots.child import ChildDriver
from continental_bots.drivers import Driver
from continental_bots.simulator import SeatFailure, play_game
from continental_protocol.commands import MAX_NAME
from continental_table.record import Record, encode_record

LOAD_SECONDS = 60


class Fault(NamedTuple):
    """`player` is a place in the lineup."""

    player: int
    problem: str
    details: str
    deal: int | None = None


class Worker:
    def __init__(self, match: Match, note: int, stack: ExitStack) -> None:
        self.match, self.note = match, note
        self.names: list[str] = []
        self.drivers: list[Driver] = []
        for player, entry in enumerate(match.lineup):
            self.watch(player, match.timeout and max(LOAD_SECONDS, match.timeout))
            try:
                spec = specs.load(match.specs[entry])
                driver = spec.driver() if spec.bot else ChildDriver(spec.command, match.timeout, own_group=False)
            except specs.BadSpec as error:
                raise BadMatch(str(error)) from None
            except BotFailure as failure:
                raise BadMatch(f"{match.specs[entry]} {failure.problem}") from None
            finally:
                signal.alarm(0)
            self.drivers.append(stack.enter_context(driver))
            self.names.append("".join(filter(str.isprintable, spec.name))[: MAX_NAME - 2])

    def watch(self, player: int, seconds: float | None) -> None:
        os.pwrite(self.note, b"%d" % player, 0)
        signal.setitimer(signal.ITIMER_REAL, seconds or 0)

    def play(self, game: int) -> Outcome | Fault:
        match, seating = self.match, self.match.seating(game)
        drivers = [self.drivers[player] for player in seating]
        # A child's driver keeps its own time, and can say more about what went wrong.
        limits = [None if isinstance(driver, ChildDriver) else match.timeout for driver in drivers]
        names, shared = [self.names[player] for player in seating], Counter(self.names)
        random.seed(match.bots_seed(game))
        try:
            result = play_game(
                drivers,
                match.cards(game),
                match.rules,
                names=[f"{name}-{seat}" if shared[name] > 1 else name for seat, name in enumerate(names)],
                table_id=f"game-{game + 1}",
                on_call=lambda seat: self.watch(seating[seat], limits[seat]),
            )
        except SeatFailure as failure:
            return Fault(seating[failure.seat], failure.problem, failure.details, failure.deal)
        finally:
            signal.alarm(0)
        if match.save:
            _save(result.record(), match.save, game)
        return Outcome.of(game, result)


def _save(record: Record, folder: Path, game: int) -> None:
    # With the digest in its name, a record never replaces another match's.
    path = folder / f"game-{game + 1:04}-{record.digest[:8]}.json"
    try:
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(encode_record(record))
        unfinished.replace(path)
    except OSError as error:
        raise BadMatch(f"cannot save {path}: {error.strerror}") from None


def main() -> None:
    pool, note = Connection(int(sys.argv[1])), int(sys.argv[2])
    # The pool learns of this process's death from the connection, so no bot's child may hold it open.
    os.set_inheritable(pool.fileno(), False)
    os.register_at_fork(after_in_child=pool.close)
    parent = os.getppid()
    os.write(note, b"0")
    faulthandler.enable(note, all_threads=False)
    faulthandler.register(signal.SIGALRM, note, all_threads=False, chain=True)
    with suppress(EOFError, ConnectionError), ExitStack() as stack:
        try:
            worker = Worker(pool.recv(), note, stack)
            while True:
                pool.send(worker.play(pool.recv()))
        except BadMatch as error:
            pool.send(error)
    if os.getppid() != parent:
        # The pool was killed, so it cannot end what the bots started.
        os.killpg(os.getpid(), signal.SIGKILL)
