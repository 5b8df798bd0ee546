"""The process that plays games: it is sent a `Match`, and then one `Task` at a time."""

import random
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from continental_bots import specs
from continental_bots.arena.forfeits import Made, Resumed, move_line
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.bot import BotFailure
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.drivers.python_process import Parent
from continental_bots.drivers.watchdog import LOAD_SECONDS, Watchdog, hung
from continental_bots.notes_file import write_notes
from continental_bots.simulator import GameResult, SeatFailure, play_game
from continental_table.record import encode_record

MAX_DRIVERS = 24  # each may be a process, so a large field does not keep them all
MARGIN_SECONDS = 0.5  # lets a bot's own process report a hang first, as it can say more


@dataclass(frozen=True)
class Task:
    """A game to play: from its start, or from after `moves` and without the bots that have `faults`."""

    game: int
    faults: Sequence[Fault] = ()
    moves: Sequence[Made] = ()


class Worker:
    """Keeps a driver for each seat that a bot takes at one table, so that no two seats share a bot's state."""

    def __init__(self, match: Match, moves_file: Path | None, watchdog: Watchdog) -> None:
        self._match, self._moves_file, self._watchdog = match, moves_file, watchdog
        self._drivers: dict[tuple[int, int], Driver] = {}  # by bot and copy, the latest used last
        self._seated: list[Driver | None] = []
        self._running: tuple[int, float] | None = None  # the seat whose code runs in this process, and since when
        self._margin = 0.0

    def play(self, task: Task) -> Outcome | Fault:
        seating = self._match.seating(task.game)
        forfeited = [fault.bot for fault in task.faults]
        self._seated = []
        try:
            for seat, bot in enumerate(seating):
                try:
                    self._seated.append(None if bot in forfeited else self._driver(seat, seating))
                except specs.BadSpec as error:
                    if not self._match.keep_going:
                        raise BadMatch(str(error)) from None
                    return Fault(bot, seat, f"could not be loaded: {error}", is_lasting=True)
                except BotFailure as failure:
                    return Fault(bot, seat, failure.problem, failure.details, is_lasting=True)
            result = self._simulate(task, forfeited)
        except SeatFailure as failure:
            self._watchdog.watch(None)
            self._drivers.pop(_key(failure.seat, seating)).close()
            return Fault(seating[failure.seat], failure.seat, failure.problem, failure.details, failure.deal or None)
        finally:
            self._watchdog.watch(None)
        if self._match.save:
            _save(result, self._match.save, task)
        return Outcome.of(task.game, result, task.faults)

    def close(self) -> None:
        for driver in self._drivers.values():
            driver.close()

    def _driver(self, seat: int, seating: list[int]) -> Driver:
        key, timeout = _key(seat, seating), self._match.timeout
        if not (driver := self._drivers.pop(key, None)):
            self._watchdog.watch(timeout and max(LOAD_SECONDS, timeout) + 10 * MARGIN_SECONDS, seat)
            if len(self._drivers) >= MAX_DRIVERS:
                self._drivers.pop(next(iter(self._drivers))).close()
            driver = specs.parse(self._match.specs[seating[seat]]).driver(timeout, own_group=False)
        self._drivers[key] = driver
        return driver

    def _simulate(self, task: Task, forfeited: list[int]) -> GameResult:
        match, game = self._match, task.game
        earlier = [[made for made in task.moves if made.seat == seat] for seat in range(len(self._seated))]
        drivers = [
            driver if driver and not moves else Resumed(driver, moves)
            for driver, moves in zip(self._seated, earlier, strict=True)
        ]
        made = {fault.bot: task.moves[: fault.moves] for fault in task.faults}
        leaves = {
            seat: sum(move.seat == seat for move in made[bot])
            for seat, bot in enumerate(match.seating(game))
            if bot in made
        }
        random.seed(match.bots_seed(game))
        self._running = None
        self._margin = 0 if all(isinstance(driver, PythonDriver) for driver in drivers) else MARGIN_SECONDS
        with ExitStack() as stack:
            file = self._moves_file and stack.enter_context(self._moves_file.open("wb", buffering=0))
            return play_game(
                drivers,
                match.cards(game),
                match.rules,
                names=match.names(game, forfeited),
                table_id=f"game-{game + 1}",
                on_call=self._before_call,
                on_move=(lambda *made: file.write(move_line(*made))) if file else None,
                leaves=leaves,
            )

    def _before_call(self, seat: int) -> None:
        driver, timeout, now = self._seated[seat], self._match.timeout, monotonic()
        # The watchdog may be a margin late, so a slow answer that did come is caught here.
        if timeout and self._running and now - self._running[1] > timeout:
            raise SeatFailure(hung(timeout).problem, "", self._running[0], deal=0)
        self._running = (seat, now) if isinstance(driver, PythonDriver) else None
        self._watchdog.watch(timeout and timeout + self._margin + (driver.allowance if driver else 0), seat)


def _key(seat: int, seating: list[int]) -> tuple[int, int]:
    return seating[seat], seating[:seat].count(seating[seat])


def _save(result: GameResult, folder: Path, task: Task) -> None:
    record = result.record()
    # With the digest in its name, a record never replaces another match's.
    path = folder / f"game-{task.game + 1:04}-{'forfeit-' * bool(task.faults)}{record.digest[:8]}.json"
    try:
        write_notes(path, record, result.notes)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(encode_record(record))
        unfinished.replace(path)
    except OSError as error:
        raise BadMatch(f"cannot save {path}: {error.strerror}") from None


def main(*channel: int) -> None:
    pool = Parent(*channel)
    with suppress(EOFError):
        match, moves_file = pool.receive()
        worker = Worker(match, moves_file, pool.watchdog)
        try:
            while True:
                pool.send(worker.play(pool.receive()))
        except BadMatch as error:
            pool.send(error)
        finally:
            worker.close()
    pool.end_all()
