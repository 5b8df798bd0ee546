"""`continental arena`: find out which bot is stronger."""

import math
import os
import secrets
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli import rules_option
from continental_cli.bot import SPEC_FORMS
from continental_cli.failure import Failure
from continental_cli.system import exit_on_signals

if TYPE_CHECKING:
    from continental_bots.arena.progress import ProgressFile
    from continental_bots.arena.results import Outcome
    from continental_cli.arena_report import Report

DEFAULT_GAMES = 200
DEFAULT_MOST_GAMES = 20_000
DEFAULT_MARGIN = 5.0
DEFAULT_TIMEOUT = 10.0
MAX_GAMES = 10_000_000
SPECS_HELP = (
    f"Two bots, for the first against a table of the second; or any number, who take turns. Each is {SPEC_FORMS}"
)
GAMES_HELP = (
    f"How many games to play: {DEFAULT_GAMES} by default. With --until-decided, the most: {DEFAULT_MOST_GAMES:,}."
)
DECIDED_HELP = "Stop as soon as the first of two bots is shown to be better, worse, or within --margin."
MARGIN_HELP = f"For --until-decided: the points a game that are too few to matter. {DEFAULT_MARGIN:g} by default."
RESUME_HELP = "Keep the match in this file, and play only the games that it lacks."
CLOCKS_HELP = "Drop the answers that would come too late on the bots' ladder."


def arena(
    specs: Annotated[list[str], typer.Argument(metavar="SPEC", help=SPECS_HELP)],
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=MAX_GAMES, help=GAMES_HELP)] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Repeats a match. A new one by default.")] = None,
    until_decided: Annotated[bool, typer.Option("--until-decided", help=DECIDED_HELP)] = False,
    margin: Annotated[float | None, typer.Option(metavar="POINTS", min=0, help=MARGIN_HELP)] = None,
    keep_going: Annotated[bool, typer.Option("--keep-going", help="A bot that fails forfeits that game.")] = False,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help=RESUME_HELP)] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    rules: Annotated[str | None, typer.Option(metavar="PRESET|FILE", help=rules_option.HELP)] = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=8, help="Overrides the rules' number.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game's record there.")] = None,
    only: Annotated[int | None, typer.Option(metavar="N", min=1, help="Play only game N of the match.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="A bot's time for a decision; 0 for no limit.")
    ] = DEFAULT_TIMEOUT,
    ladder_clocks: Annotated[bool, typer.Option("--ladder-clocks", help=CLOCKS_HELP)] = False,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Games at once. One a core by default.")
    ] = None,
) -> None:
    """Play bots against each other on the same cards, with no server, and report who is stronger."""
    from continental_bots.arena.contest import Contest
    from continental_bots.arena.match import BadMatch, Match
    from continental_bots.arena.progress import stored_seed
    from continental_bots.arena.sequential import SequentialTest
    from continental_bots.specs import BadSpec, parse
    from continental_cli.arena_report import Report

    mistakes = {
        "--only repeats a game, so it needs the match's --seed": only and seed is None,
        "--only plays one game, so leave out --until-decided and --resume": only and (until_decided or resume),
        "--timeout must be a number of seconds": not timeout >= 0,
        "--until-decided compares two bots: give the new one and the old one": until_decided and len(specs) != 2,
        "--margin is for --until-decided": margin is not None and not until_decided,
        "--margin must be a number of points": not math.isfinite(margin or 0),
    }
    Failure.on_first(mistakes)
    rule_set = rules_option.load_rule_set(rules, players)
    resume, save = resume and resume.expanduser(), save and save.expanduser().absolute()
    try:
        seed = stored_seed(resume) if resume and seed is None else seed
        seed = secrets.randbelow(10**6) if seed is None else seed
        match = Match(specs, rule_set, seed, timeout or None, save, keep_going, ladder_clocks)
        for spec in specs:
            parse(spec)
        _make_folder(save)
        whole_sets = DEFAULT_GAMES if match.is_duel else math.ceil(DEFAULT_GAMES / match.set_size) * match.set_size
        numbers = [only - 1] if only else range(games or (DEFAULT_MOST_GAMES if until_decided else whole_sets))
        test = SequentialTest(DEFAULT_MARGIN if margin is None else margin) if until_decided else None
        again = ["continental", "arena", *specs, "--seed", seed]
        again += ["--rules", rules] * bool(rules) + ["--players", players] * bool(players)
        again += ["--timeout", f"{timeout:g}"] * (timeout != DEFAULT_TIMEOUT) + ["--ladder-clocks"] * ladder_clocks
        _hold(Report(Contest(match, numbers, test), again, as_json), resume, jobs)
    except (BadMatch, BadSpec) as error:
        raise Failure(str(error)) from None


def _make_folder(folder: Path | None) -> None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"--save: cannot make the folder {folder}: {error.strerror}") from None


def _hold(report: "Report", resume: Path | None, jobs: int | None) -> None:
    """Plays the match, and reports what there is however it ends."""
    from continental_bots.arena.pool import GameFailure
    from continental_bots.arena.progress import ProgressFile

    exit_on_signals()
    # Nobody plans to be interrupted, so a match with no file of its own gets one for as long as it lasts.
    path, is_kept = resume or _temporary_file(), bool(resume)
    try:
        with closing(ProgressFile(path, report.contest.match)) as progress:
            play_with_progress(report, progress, jobs, f"Seed {report.contest.match.seed}")
    except GameFailure as failure:
        report.print_failure(failure)
        raise Failure(report.explain(failure.game, failure.fault)) from None
    except (KeyboardInterrupt, SystemExit):
        is_kept = is_kept or report.contest.results.games > 0
        report.print_interrupted(path if is_kept else None)
        raise
    finally:
        if not is_kept:
            path.unlink(missing_ok=True)
    report.print_finished()


def _temporary_file() -> Path:
    descriptor, name = tempfile.mkstemp(prefix="continental-match-", suffix=".jsonl")
    os.close(descriptor)
    return Path(name)


def play_with_progress(report: "Report", progress: "ProgressFile", jobs: int | None, label: str) -> None:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from continental_cli.arena_report import describe_gain
    from continental_cli.narration import plain

    contest = report.contest
    match, total, console = contest.match, len(contest.games), Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal)
    task = bar.add_task(label, total=total)
    failed: set[int] = set()
    tenths = 0

    def on_game(outcome: "Outcome") -> None:
        nonlocal tenths
        report.consider(outcome)
        done, gain = contest.results.games, f", {describe_gain(contest.test)}" if contest.test else ""
        bar.update(task, completed=done, description=f"{label}{gain}")
        for fault in outcome.faults:
            if fault.bot not in failed:
                failed.add(fault.bot)
                print(plain(f"Forfeit in {fault.headline(match, outcome.game)}"), file=sys.stderr)
        if done * 10 // total > tenths and not console.is_terminal:
            tenths = done * 10 // total
            typer.echo(f"{label}: {done}/{total} games{gain}", err=True)

    with bar:
        contest.play(progress, jobs, on_game)
