"""`continental compete`: a competition between bots that were handed in."""

from pathlib import Path
from typing import Annotated

import typer

from continental_cli import rules_option
from continental_cli.arena import MAX_GAMES
from continental_cli.failure import Failure

DIR_HELP = "A folder of entries. Each is a folder or a zip file with a bot.toml. With --check, one entry will do."
OUT_HELP = "The folder for the report, whose first page is index.html. Name it again to resume or extend."
GAMES_HELP = "How many games to play. By default, about 100 for each entry."
CHECK_HELP = "Only check the entries, each with one game against house bots. The exit status says if all passed."
TRUST_HELP = "Run the entries with your own rights, and no sandbox. Only for code that you wrote."
ALLOW_HELP = "Let entries read this too, such as a language that is not installed in /usr."
REPLAYS_HELP = "How many games the report can replay, besides each entry's first failure."


def compete(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help=DIR_HELP)],
    out: Annotated[Path | None, typer.Option(metavar="FOLDER", help=OUT_HELP)] = None,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, max=MAX_GAMES, help=GAMES_HELP)] = None,
    check: Annotated[bool, typer.Option("--check", help=CHECK_HELP)] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the results as JSON.")] = False,
    trust: Annotated[bool, typer.Option("--trust", help=TRUST_HELP)] = False,
    title: Annotated[str, typer.Option(metavar="TEXT", help="The report's heading.")] = "Continental competition",
    replays: Annotated[int, typer.Option(metavar="N", min=0, help=REPLAYS_HELP)] = 20,
    rules: Annotated[str | None, typer.Option(metavar="PRESET|FILE", help=rules_option.HELP)] = None,
    players: Annotated[int | None, typer.Option(metavar="N", min=2, max=8, help="Overrides the rules' number.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Deals the same entries the same cards again.")] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="An entry's time for a move; 0 for no limit.")
    ] = 5,
    game_time: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=86_400, help="Its time for a game's moves; 0 for no limit.")
    ] = 60,
    memory: Annotated[
        int, typer.Option(metavar="MIB", min=64, max=2**20, help="Its memory, with all its processes together.")
    ] = 1024,
    allow: Annotated[list[Path] | None, typer.Option(metavar="FOLDER", exists=True, help=ALLOW_HELP)] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=256, help="Games at once. One a core by default.")
    ] = None,
) -> None:
    """Check the bots in a folder, play them against each other in a sandbox, and write a report to publish."""
    from continental_bots.arena.match import BadMatch
    from continental_bots.competition.limits import SandboxLimits
    from continental_bots.competition.sandbox import NoSandbox
    from continental_cli import competing

    Failure.on_first(
        {
            "name a folder for the report with --out, or only --check the entries": not (out or check),
            "--check plays no competition, so leave out --out, --games and --json": check and (out or games or as_json),
            "--timeout and --game-time must be numbers of seconds": not timeout + game_time >= 0,
        }
    )
    rule_set, out = rules_option.load_rule_set(rules, players), out and out.expanduser().absolute()
    limits = None if trust else SandboxLimits(memory_mib=memory)
    try:
        with competing.admitted(folder.expanduser(), out, limits, allow or [], timeout, game_time) as field:
            if out:
                competing.hold(field, rule_set, games, seed, replays, jobs, competing.Output(out, title, as_json))
            else:
                competing.check(field, rule_set, jobs)
    except (BadMatch, NoSandbox) as error:
        raise Failure(str(error)) from None
