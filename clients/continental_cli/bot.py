"""`continental bot`: one bot, at a table on a server."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from continental_cli import connecting
from continental_cli.connecting import LevelOption, RulesOption, SeedOption, ServerOption
from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules

if TYPE_CHECKING:
    from continental_client import Address

QUICK = {"bot_ms": 0, "pause_ms": 0, "turn_ms": 15_000}


def bot(
    spec: Annotated[
        str,
        typer.Argument(metavar="SPEC", help="easy, normal, strong, random, file.py:Name, module:Name or exec:COMMAND."),
    ],
    table: Annotated[
        str | None, typer.Argument(metavar="TABLE", help="A table's link or id. Without one it plays house bots.")
    ] = None,
    server: ServerOption = None,
    name: Annotated[str | None, typer.Option(help="Its name at the table.")] = None,
    rules: RulesOption = None,
    level: LevelOption = "normal",
    seed: SeedOption = None,
    slow: Annotated[bool, typer.Option("--slow", help="Make the table at a pace that people can watch.")] = False,
    narrate: Annotated[bool, typer.Option("--narrate", help="Tell every move, as the bot's seat sees it.")] = False,
) -> None:
    """Play one game with a bot: at a table that you name, or at a new one against house bots."""
    from continental_bots import BotFailure, specs
    from continental_cli.telling import Teller, print_scores
    from continental_client import Address, connect, play
    from continental_protocol.commands import MAX_NAME

    address = connecting.locate(table, server)
    connecting.check_no_table_options(address, rules=rules, seed=seed, slow=slow or None)
    new_table: dict[str, Any] = {"rules": load_rules(rules), "timing": None if slow else QUICK, "seed": seed}
    try:
        loaded = specs.load(spec)
    except specs.BadSpec as error:
        raise Failure(str(error)) from None
    name = loaded.name[:MAX_NAME] if name is None else name

    async def play_at(address: "Address") -> None:
        async with connect(address.server, name=name) as client:
            seated = await client.join(address.table or await client.create_table(**new_table))
            try:
                typer.echo(f"{client.name} takes seat {seated.seat} at {seated.link}")
                if not address.table:
                    await seated.fill_with_bots(level)
                elif free := seated.view.seats.count(None):
                    typer.echo(f"The game starts when {free} more {'has' if free == 1 else 'have'} sat down.")
                print_scores(await play(seated, loaded, Teller(brief=not narrate)))
            except BotFailure as failure:
                raise Failure(f"{spec} in seat {seated.seat} {failure}") from None
            finally:
                await connecting.get_up(seated)

    async def play_somewhere() -> None:
        if not (table or server or await _is_running(address)):
            typer.echo(f"No server answers at {address.server}, so this game gets a temporary one.")
            with connecting.own_server() as url:
                await play_at(Address(url))
        else:
            await play_at(address)

    _report_outages()
    connecting.run(play_somewhere())


async def _is_running(address: "Address") -> bool:
    from continental_client import CannotConnect, connect

    try:
        async with connect(address.server):
            return True
    except CannotConnect:
        return False


def _report_outages() -> None:
    import logging

    log = logging.getLogger("continental_client")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
