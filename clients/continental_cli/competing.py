"""What `continental compete` does and prints. An entrant's text reaches the terminal only through `plain`."""

import json
import math
import os
import secrets
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import typer

from continental_bots.arena.pool import cores
from continental_bots.arena.progress import ProgressFile, stored_seed
from continental_bots.arena.results import Fault
from continental_bots.competition import entries as reading
from continental_bots.competition.contest import Competition, Conditions, EntrantsMatch
from continental_bots.competition.entries import Entry
from continental_bots.competition.limits import SandboxLimits
from continental_bots.competition.sandbox import Sandbox
from continental_bots.competition.unpacking import BadEntry
from continental_bots.drivers.processes import kill_descendants
from continental_cli import site
from continental_cli.arena import play_with_progress
from continental_cli.arena_report import Report
from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_cli.system import exit_on_signals
from continental_rules.ruleset import RuleSet

GAMES_FOR_EACH = 100
MATCH_FILE = "match.jsonl"


class Field(NamedTuple):
    """The entries that can be run, and by file name why each of the others cannot."""

    entries: list[Entry]
    rejected: dict[str, str]
    conditions: Conditions


class Output(NamedTuple):
    """Where the report goes and what it is called, and how the results are printed."""

    folder: Path
    title: str
    as_json: bool


@contextmanager
def admitted(
    folder: Path,
    out: Path | None,
    limits: SandboxLimits | None,
    allowed: Sequence[Path],
    timeout: float,
    game_time: float,
) -> Iterator[Field]:
    """The entries' copies last as long as the block. With no `limits` there is no sandbox. Raises `NoSandbox`."""
    exit_on_signals()
    paths = _handed_in(folder, out)
    beside = paths[0].absolute().parent / reading.NODE_LIBRARIES
    libraries = beside if beside.is_dir() else None
    if out:
        _prepare_folder(out)
    with tempfile.TemporaryDirectory(prefix="continental-entries-", ignore_cleanup_errors=True) as name:
        copies, sandbox = Path(name), None
        if limits:
            (empty := copies / "empty").mkdir()
            empty.chmod(0o755)
            private = [path for path in (folder, out, copies) if path and path.is_dir()]
            sandbox = Sandbox.prepare(private, allowed, libraries, limits, empty)
        elif libraries:
            (copies / reading.NODE_LIBRARIES).symlink_to(libraries)
        entries, rejected = [], {}
        for number, path in enumerate(paths):
            try:
                entries.append(reading.read_entry(path, copies / str(number)))
            except BadEntry as error:
                rejected[plain(path.name)] = plain(str(error))[:500]
        yield Field(entries, rejected, Conditions(sandbox, timeout or None, game_time or None))


def check(field: Field, rules: RuleSet, jobs: int | None) -> None:
    faults = _try_out(field, rules, jobs, err=False)
    if faults or field.rejected:
        raise typer.Exit(1)


def hold(
    field: Field, rules: RuleSet, games: int | None, seed: int | None, replays: int, jobs: int | None, output: Output
) -> None:
    """A lone entry gets a house bot to play against."""
    entries = reading.named_apart(field.entries + [reading.house_entry("normal")] * (len(field.entries) == 1))
    field, path = field._replace(entries=entries), output.folder / MATCH_FILE
    seed = stored_seed(path) if seed is None else seed
    if not entries and not path.exists():
        _try_out(field, rules, jobs, err=True)
        site.write(output.folder, output.title, None, field.rejected)
        empty = {"games": 0, "bots": [], "rejected": _as_rows(field.rejected)}
        typer.echo(json.dumps(empty) if output.as_json else "No entry can be run, so no game was played.")
        return
    match = EntrantsMatch(
        [entry.name for entry in entries],
        rules,
        secrets.randbits(53) if seed is None else seed,
        save=output.folder / site.GAMES,
        keep_going=True,
        entries=entries,
        conditions=field.conditions,
    )
    games = games or match.set_size * math.ceil(GAMES_FOR_EACH / rules.players)
    competition = Competition(match, games, replays)
    report = _Results(competition, field.rejected, output)
    with closing(ProgressFile(path, match, "name a new --out folder")) as progress:
        faults = _try_out(field, rules, jobs, err=True)
        competition.out |= {bot: fault for bot, fault in faults.items() if fault.is_lasting}
        try:
            play_with_progress(report, progress, jobs, "Playing")
        except (KeyboardInterrupt, SystemExit):
            with suppress(OSError):  # after a hang-up there is no terminal
                done = f"{competition.results.games:,} of {games:,} games"
                typer.echo(f"Interrupted after {done}. Run the same command again to go on.", err=True)
            raise
        site.write(output.folder, output.title, competition, field.rejected)
    report.print_finished()


class _Results(Report):
    """The arena's table or JSON. The failures' details are left to the pages."""

    HOW_TO_DECIDE = "More --games, with the same --out, narrow the intervals."

    def __init__(self, competition: Competition, rejected: dict[str, str], output: Output) -> None:
        super().__init__(competition, [], output.as_json)
        self._rejected, self._page = rejected, output.folder / site.FIRST_PAGE

    def explain(self, game: int, fault: Fault) -> str:
        return plain(fault.headline(self._match, game))

    def _json(self, faults: list[tuple[int, Fault]]) -> dict[str, Any]:
        return super()._json(faults) | {"rejected": _as_rows(self._rejected)}

    def _saved(self, folder: Path) -> list[str]:
        return [f"The report is {self._page}"]

    def _lateness(self, standings: object) -> list[str]:
        return []


def _try_out(field: Field, rules: RuleSet, jobs: int | None, err: bool) -> dict[int, Fault]:
    """Prints a line for each entry, and gives the faults by the entry's place."""
    for name, reason in field.rejected.items():
        typer.echo(f"{name} is rejected: {reason}", err=err)
    faults, threads = {}, ThreadPoolExecutor(jobs or cores())
    try:
        results = threads.map(lambda entry: field.conditions.try_out(entry, rules), field.entries)
        for bot, (entry, fault) in enumerate(zip(field.entries, results, strict=True)):
            verdict = fault.problem if fault else "played its trial game"
            typer.echo(plain(f"{entry.handed_in}: {entry.name} {verdict}"), err=err)
            if fault:
                faults[bot] = Fault(bot, 0, fault.problem, fault.details, is_lasting=fault.is_lasting)
                for line in [] if err else fault.details.splitlines():
                    typer.echo(f"  {plain(line)}")
    except BaseException:
        kill_descendants(os.getpid())  # or the threads would wait for their entries
        raise
    finally:
        threads.shutdown(cancel_futures=True)
    return faults


def _handed_in(folder: Path, out: Path | None) -> list[Path]:
    is_one_entry = os.path.isfile(folder) or os.path.lexists(folder / reading.MANIFEST)
    if is_one_entry and out:
        raise Failure(f"{folder} is one entry: name the folder that holds them all, or --check this one")
    if out and os.path.realpath(out) == os.path.realpath(folder):
        raise Failure(f"--out is {folder}, which holds the entries: give the report a folder of its own")
    try:
        found = [folder.resolve()] if is_one_entry else reading.find_entries(folder)
        paths = [path for path in found if not _is_for_reports(path, out)]
    except OSError as error:
        raise Failure(f"cannot read {folder}: {error.strerror}") from None
    if not any(os.path.isdir(path) or path.suffix.lower() == ".zip" for path in paths):
        raise Failure(f"{folder} holds no entry: each is a folder or a zip file, with a {reading.MANIFEST} in it")
    return paths


def _is_for_reports(path: Path, out: Path | None) -> bool:
    """Whether it holds this run's report, or is an earlier one's."""
    holds_out = out is not None and Path(os.path.realpath(out)).is_relative_to(os.path.realpath(path))
    if not os.path.lexists(path / reading.MANIFEST):
        return holds_out or (os.path.isfile(path / MATCH_FILE) and os.path.isdir(path / site.GAMES))
    if holds_out:
        raise Failure(f"--out lies in the entry {plain(path.name)}: give the report a folder of its own")
    return False


def _prepare_folder(out: Path) -> None:
    try:
        if site.would_overwrite(out):
            raise Failure(f"{out} has an {site.FIRST_PAGE} that is no competition's report: name another --out folder")
        (out / site.GAMES).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"--out: cannot make the folder {out}: {error.strerror}") from None


def _as_rows(rejected: dict[str, str]) -> list[dict[str, str]]:
    return [{"entry": name, "reason": reason} for name, reason in rejected.items()]
