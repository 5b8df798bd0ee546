"""`continental play`: a seat at a table, in the terminal."""

from typing import Annotated

import typer

from continental_cli import connecting
from continental_cli.connecting import LevelOption, RulesOption, SeedOption, ServerOption
from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules
from continental_cli.system import require_local_server

WITHOUT_A_SERVER = "give a table's link or --server URL, or play alone in WSL"


def play(
    link: Annotated[
        str | None,
        typer.Argument(
            metavar="LINK", help="A table's link, or an invitation to a club. Without one you play house bots."
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="Your name at the table.")] = None,
    rules: RulesOption = None,
    level: LevelOption = "normal",
    seed: SeedOption = None,
    server: ServerOption = None,
) -> None:
    """Play in the terminal: against bots, at a link, or with --server at a new table for friends."""
    from continental_cli.terminal import sessions
    from continental_protocol.commands import clean_name

    address = connecting.locate(link, server)
    connecting.check_no_table_options(address, rules=rules, seed=seed)
    options = load_rules(rules)
    try:
        name = None if name is None else clean_name(name)
    except ValueError as error:
        raise Failure(str(error).replace("`name`", "--name")) from None
    if link is None and server is None:
        require_local_server(WITHOUT_A_SERVER)
        sessions.require_terminal()
        with connecting.own_server(WITHOUT_A_SERVER) as url:
            connecting.run(sessions.play_alone(url, name, options, seed, level))
    else:
        sessions.require_terminal()
        connecting.run(sessions.play_at(address, name, options, seed, level))
