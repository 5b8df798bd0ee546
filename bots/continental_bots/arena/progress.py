"""The file from which a match is resumed: a line of JSON for the match, and one for each finished game.

The classes here are the stored format. Changing one means a new `VERSION`, and a reader for the old one.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec import Struct

from continental_bots import specs
from continental_bots.arena.match import BadMatch, Match
from continental_bots.arena.results import Fault, Outcome
from continental_bots.drivers.files import digest_of
from continental_bots.drivers.processes import IS_POSIX
from continental_rules.ruleset import RuleSet

FORMAT = "continental-match"
VERSION = 2
_LONGEST_HEADER = 2**22


class _Header(Struct):
    """`code` holds a digest of each bot: in version 1, of its code files alone."""

    format: str
    version: int
    seed: int
    specs: list[str]
    code: list[str]
    rules: dict[str, Any]
    ladder_clocks: bool = False
    limits: str = ""


class _Forfeit(Struct):
    """A bot's failure in a game."""

    bot: int
    seat: int
    problem: str
    details: str
    deal: int | None
    is_limit: bool = False


class _Game(Struct, omit_defaults=True):
    """A finished game, with the fields of an `Outcome`."""

    game: int
    totals: list[int]
    winners: list[int]
    gone_out: int
    times: list[dict[int, int]]
    faults: list[_Forfeit] = []
    late: list[int] = []


def stored_seed(path: Path) -> int | None:
    """The seed of the match in the file, or None if there is none yet."""
    header = _read_header(path)
    return header.seed if header else None


class ProgressFile:
    """Opens the file for this match, or starts it. Close it after use. Raises `BadMatch`, and never drops a game."""

    def __init__(self, path: Path, match: Match, way_out: str = "name a new file") -> None:
        self.path, self._match, self._way_out = path, match, way_out
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with ExitStack() as on_failure:
                self._file = on_failure.enter_context(path.open("a+b"))
                _lock(self._file, path)
                self._begin()
                on_failure.pop_all()
        except OSError as error:
            raise BadMatch(f"cannot keep the match in {path}: {error.strerror}") from None

    def outcomes(self) -> Iterator[Outcome]:
        """The games in the file, each once. Read them all before adding any."""
        self._file.seek(0)
        line, seen = self._file.readline(), set()
        for number, line in enumerate(self._file, start=2):
            try:
                outcome = self._read_game(line) if line.strip() else None
            except ValueError:
                if line.endswith(b"\n"):
                    raise BadMatch(
                        f"{self.path}, line {number} is damaged: remove it to play that game again"
                    ) from None
                self._file.truncate(self._file.tell() - len(line))  # the last write was cut short
                return
            if outcome and outcome.game not in seen:
                seen.add(outcome.game)
                yield outcome
        if not line.endswith(b"\n"):
            self._file.write(b"\n")

    def add(self, outcome: Outcome) -> None:
        try:
            self._write(msgspec.convert(outcome, _Game, from_attributes=True))
        except OSError as error:
            raise BadMatch(f"cannot keep the match in {self.path}: {error.strerror}") from None

    def close(self) -> None:
        self._file.close()

    def _begin(self) -> None:
        match, stored = self._match, _read_header(self.path)
        if stored and stored.version == 1:
            code = [digest_of(specs.parse(spec).code_files()) for spec in match.specs]
        else:
            code = [match.digest(bot) for bot in range(len(match.specs))]
        rules = _as_stored(match.rules)
        header = _Header(FORMAT, VERSION, match.seed, list(match.specs), code, rules, match.ladder_clocks, match.limits)
        if stored:
            self._check(stored, header)
        else:
            self._write(header)

    def _write(self, line: Struct) -> None:
        self._file.write(msgspec.json.encode(line) + b"\n")
        self._file.flush()

    def _read_game(self, line: bytes) -> Outcome:
        game, seats = msgspec.json.decode(line, type=_Game), self._match.rules.players
        seating = self._match.seating(game.game)
        is_whole = len(game.totals) == len(game.times) == seats and len(game.late) in (0, seats) and game.game >= 0
        if not is_whole or any(fault.bot not in seating for fault in game.faults):
            raise ValueError("not a game of this match")
        faults = [Fault(**msgspec.structs.asdict(one)) for one in game.faults]
        return Outcome(game.game, game.totals, game.winners, game.gone_out, game.times, faults, game.late or ())

    def _check(self, stored: _Header, wanted: _Header) -> None:
        # An option that a later release adds is not in the file, and has its default there.
        rules = _as_stored(RuleSet()) | stored.rules
        options = [name for name, value in rules.items() if wanted.rules.get(name) != value]
        if stored.specs != wanted.specs:
            difference = f"its bots are {' '.join(stored.specs)}"
        elif stored.seed != wanted.seed:
            difference = f"its seed is {stored.seed}"
        elif options:
            difference = f"its rules differ in {', '.join(options)}"
        elif stored.ladder_clocks != wanted.ladder_clocks:
            difference = f"it is played {'with' if stored.ladder_clocks else 'without'} --ladder-clocks"
        elif stored.limits != wanted.limits:
            difference = f"it is played with {stored.limits or 'no limits on entries'}"
        elif changed := [
            spec for spec, *code in zip(stored.specs, stored.code, wanted.code, strict=False) if len(set(code)) > 1
        ]:
            difference = f"the code of {changed[0]} has changed since, or a file that it reads"
        else:
            return
        raise BadMatch(f"{self.path} holds another match: {difference}; {self._way_out} to start afresh")


def _as_stored(rules: RuleSet) -> dict[str, Any]:
    return msgspec.json.decode(msgspec.json.encode(rules), type=dict[str, Any])


def _lock(file: IO[bytes], path: Path) -> None:
    """Until the file is closed, or this process dies. Where there are no such locks, the match goes on without."""
    if sys.platform != "win32" and IS_POSIX:
        import fcntl

        with suppress(OSError):
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise BadMatch(f"{path} is in use by another run: wait for that one, or stop it") from None


def _read_header(path: Path) -> _Header | None:
    try:
        with path.open("rb") as file:
            line = file.readline(_LONGEST_HEADER)
        if not line:
            return None
        fields = msgspec.json.decode(line.decode("utf-8-sig"), type=dict[str, Any])
        if fields.get("format") != FORMAT:
            raise ValueError(FORMAT)
        is_later = fields.get("version") not in (1, VERSION)
        header = None if is_later else msgspec.convert(fields, _Header)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadMatch(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise BadMatch(f"{path} is not a match that --resume has kept: name a new file") from None
    if is_later:
        raise BadMatch(f"{path} was written by a later version of Continental: upgrade to resume it")
    return header
