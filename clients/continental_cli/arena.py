"""`continental arena`: find out which bot is stronger."""

import json
import secrets
import shlex
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli import rules_option
from continental_cli.failure import Failure

if TYPE_CHECKING:
    from continental_bots.arena.match import Match
    from continental_bots.arena.results import Results, Standing

DEFAULT_TIMEOUT = 10.0
MAX_GAMES = 10_000_000
SPECS_HELP = (
    "Two bots, for the first against a table of the second; or one for each seat. "
    "Each is easy, normal, strong, random, file.py:Name, module:Name or exec:COMMAND."
)


def arena(
    specs: Annotated[list[str], typer.Argument(metavar="SPEC", help=SPECS_HELP)],
    games: Annotated[int, typer.Option(metavar="N", min=1, max=MAX_GAMES, help="How many games to play.")] = 200,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Repeats a match. A new one by default.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    rules: Annotated[str | None, typer.Option(metavar="PRESET|FILE", help=rules_option.HELP)] = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=8, help="Overrides the rules' number.")] = None,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Save each game's record there.")] = None,
    only: Annotated[int | None, typer.Option(metavar="N", min=1, help="Play only game N of the match.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="A bot's time for a decision; 0 for no limit.")
    ] = DEFAULT_TIMEOUT,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Games at once. One a core by default.")
    ] = None,
) -> None:
    """Play bots against each other on the same cards, with no server, and report who is stronger."""
    from continental_bots.arena.match import BadMatch, Match
    from continental_bots.arena.pool import GameFailure
    from continental_rules.options import make_rules
    from continental_rules.refusals import BadRules

    if only and seed is None:
        raise Failure("--only repeats a game, so it needs the match's --seed")
    if not timeout >= 0:
        raise Failure("--timeout must be a number of seconds")
    seed = secrets.randbelow(10**6) if seed is None else seed
    options = rules_option.load_rules(rules)
    if players:
        options = {name: value for name, value in options.items() if name.lower() != "players"} | {"players": players}
    try:
        match = Match(specs, make_rules(options), seed, timeout or None, save and save.expanduser().absolute())
        _make_folder(match.save)
        results = _play(match, [only - 1] if only else range(games), jobs)
    except (BadMatch, BadRules) as error:
        raise Failure(str(error)) from None
    except GameFailure as failure:
        repeat = ["continental", "arena", *specs, "--seed", seed, "--only", failure.game + 1]
        repeat += ["--rules", rules] * bool(rules) + ["--players", players] * bool(players)
        repeat += ["--timeout", f"{timeout:g}"] * (timeout != DEFAULT_TIMEOUT)
        raise Failure(f"{failure}\nTo repeat this game:\n  {shlex.join(map(str, repeat))}") from None
    (_print_json if as_json else _print_table)(results)


def _make_folder(folder: Path | None) -> None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"--save: cannot make the folder {folder}: {error.strerror}") from None


def _play(match: "Match", games: Sequence[int], jobs: int | None) -> "Results":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from continental_bots.arena.pool import play_match
    from continental_bots.arena.results import Results

    # These would end this process at once, and leave its workers running.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, lambda number, frame: sys.exit(128 + number))
    results, console = Results(match), Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    bar = Progress(*columns, console=console, transient=True, refresh_per_second=2, disable=not console.is_terminal)
    with bar, closing(play_match(match, games, jobs)) as outcomes:
        task = bar.add_task(f"Seed {match.seed}", total=len(games))
        for outcome in outcomes:
            results.add(outcome)
            bar.advance(task)
            is_new_tenth = results.games * 10 // len(games) > (results.games - 1) * 10 // len(games)
            if is_new_tenth and not console.is_terminal:
                typer.echo(f"Seed {match.seed}: {results.games}/{len(games)} games", err=True)
    return results


def _print_json(results: "Results") -> None:
    fields = "name", "win_rate", "interval", "mean_score"
    bots = [{field: getattr(standing, field) for field in fields} for standing in results.standings()]
    typer.echo(json.dumps({"games": results.games, "bots": bots}))


def _print_table(results: "Results") -> None:
    match, standings = results.match, results.standings()
    rows: list[tuple[str, ...]] = [
        ("bot", "seats", "wins", "win rate", "95% interval", "mean score", "ms: median", "p99")
    ]
    rows += map(_row, standings)
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        typer.echo("  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])]))

    par, (low, high) = 1 / match.rules.players, standings[0].interval
    verdict = "above par" if low > par else "below par" if high < par else "not clearly above or below par"
    played = f"{results.games:,} game{'s' * (results.games > 1)}"
    typer.echo(f"\n{played} with seed {match.seed}. Somebody went out in {results.gone_out:.0%} of the deals.")
    typer.echo(f"{standings[0].name} is {verdict}, which is {par:.1%} a seat. A lower score is better.")
    if low <= par <= high:
        typer.echo("More --games narrow the intervals.")
    if match.save:
        typer.echo(f"The records are in {match.save}.")


def _row(standing: "Standing") -> tuple[str, ...]:
    margin = "" if standing.score_margin is None else f" ± {standing.score_margin:.1f}"
    return (
        standing.name,
        str(standing.seats),
        f"{standing.wins:.1f}".removesuffix(".0"),
        f"{standing.win_rate:.1%}",
        "{:.1%} to {:.1%}".format(*standing.interval),
        f"{standing.mean_score:.1f}{margin}",
        f"{standing.median_time * 1000:.2f}",
        f"{standing.p99_time * 1000:.2f}",
    )
