"""The process that plays games: it is sent a `Match`, and then one `Task` at a time. No author's code runs in it."""

import math
import pickle
import random
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Any

from continental_bots import house
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.bot import BadSpec, BotFailure, LimitExceeded
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.drivers.interpreter import end_all
from continental_bots.local_table import LocalTable
from continental_bots.notes_file import write_notes
from continental_bots.simulator import SeatFailure, Simulation
from continental_protocol.view import BOTS_LADDER_TIMING
from continental_table.record import Record, encode_record

MAX_DRIVERS = 40  # each may be a process, so a large field does not keep them all


@dataclass(frozen=True)
class Task:
    """A game to play. The bots that are `out` forfeit it for that fault.

    If the match saves games, this one is saved if it `is_saved`, or if one of the `unseen` bots fails in it.
    """

    game: int
    out: Mapping[int, Fault] = field(default_factory=dict)
    is_saved: bool = True
    unseen: Collection[int] = ()


class Worker:
    """Keeps a driver for each seat that a bot takes at one table, so that no two seats share a bot's state."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._drivers: dict[tuple[int, int], Driver] = {}  # by bot and copy, the latest used last

    def play(self, task: Task) -> Outcome | Fault:
        """Gives the first fault alone, unless the match keeps going. Raises `BadMatch`."""
        match, game = self._match, task.game
        seating = match.seating(game)
        faults = {bot: replace(task.out[bot], seat=seating.index(bot)) for bot in seating if bot in task.out}

        def forfeit(failure: SeatFailure) -> list[int]:
            bot, is_limit = seating[failure.seat], isinstance(failure.__context__, LimitExceeded)
            fault = Fault(bot, failure.seat, failure.problem, failure.details, failure.deal, is_limit=is_limit)
            faults.setdefault(bot, fault)
            if not (match.keep_going or match.save):
                raise failure
            return [seat for seat, seated in enumerate(seating) if seated == bot]

        loaded = [self._driver(seat, seating, faults) for seat in range(len(seating))]
        if faults and not (match.keep_going or match.save):
            return next(iter(faults.values()))
        drivers = [driver or PythonDriver(house.normal) for driver in loaded]
        # Entrants are not told who sits where, so that two cannot play as a team.
        names = [f"Seat {seat}" for seat in range(len(seating))] if match.is_between_entrants else match.names(game)
        table = LocalTable(match.rules, match.cards(game), names, f"game-{game + 1}")
        random.seed(match.bots_seed(game))
        simulation = Simulation(table, drivers, BOTS_LADDER_TIMING, match.ladder_clocks, forfeit)
        try:
            result = simulation.play(forfeited=[seat for seat, bot in enumerate(seating) if bot in faults])
        except SeatFailure:
            return next(iter(faults.values()))
        finally:
            for key in [key for key in self._drivers if key[0] in faults]:
                self._drivers.pop(key).close()
        if match.save and (task.is_saved or not faults.keys().isdisjoint(task.unseen)):
            _save(table.record(match.names(game, list(faults))), result.notes, match.save, game, bool(faults))
        if faults and not match.keep_going:  # it was played out only to be saved
            return next(iter(faults.values()))
        return Outcome.of(game, result, list(faults.values()))

    def close(self) -> None:
        with ThreadPoolExecutor(MAX_DRIVERS) as threads:  # each has a moment to finish
            list(threads.map(lambda driver: driver.close(), self._drivers.values()))

    def _driver(self, seat: int, seating: list[int], faults: dict[int, Fault]) -> Driver | None:
        """None if the bot is in `faults`, where it is put if it cannot be loaded."""
        bot, match = seating[seat], self._match
        if bot in faults:
            return None
        key = bot, seating[:seat].count(bot)
        if not (driver := self._drivers.pop(key, None)):
            if len(self._drivers) >= MAX_DRIVERS:
                self._drivers.pop(next(iter(self._drivers))).close()
            try:
                driver = match.driver(bot, own_group=False)
            except (BadSpec, BotFailure) as error:
                if isinstance(error, BadSpec) and not match.keep_going:
                    raise BadMatch(str(error)) from None
                faults[bot] = Fault.of_loading(bot, seat, error)
                return None
            if isinstance(driver, PythonDriver):
                driver.allowance = math.inf  # a table waits for its house bots
        self._drivers[key] = driver
        return driver


def _save(record: Record, notes: Mapping[int, str], folder: Path, game: int, is_forfeit: bool) -> None:
    # With the digest in its name, a record never replaces another match's.
    path = folder / f"game-{game + 1:04}-{'forfeit-' * is_forfeit}{record.digest[:8]}.json"
    try:
        write_notes(path, record, notes)
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(encode_record(record))
        unfinished.replace(path)
    except OSError as error:
        raise BadMatch(f"cannot save {path}: {error.strerror}") from None


def send(channel: IO[bytes], message: object) -> None:
    """If the other end has gone, the next `receive` says so."""
    with suppress(OSError, ValueError):
        channel.write(pickle.dumps(message))
        channel.flush()


def receive(channel: IO[bytes]) -> Any:
    """Raises `EOFError` once the other end has gone."""
    try:
        return pickle.load(channel)
    except (pickle.UnpicklingError, OSError, ValueError):
        raise EOFError from None


def main(incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    with suppress(EOFError):
        worker = Worker(receive(incoming))
        try:
            while True:
                send(outgoing, worker.play(receive(incoming)))
        except BadMatch as error:
            send(outgoing, error)
        finally:
            worker.close()
    end_all()
