"""`continental watch`: follow a table in the terminal."""

from typing import Annotated

import typer

from continental_cli import connecting
from continental_cli.connecting import ServerOption


def watch(
    link: Annotated[str, typer.Argument(metavar="LINK", help="A table's link, or its id on --server.")],
    server: ServerOption = None,
) -> None:
    """Follow a table without a seat. Into a pipe or a file, the game is told line by line."""
    from continental_cli.terminal import sessions

    connecting.run(sessions.watch(connecting.locate(link, server)))
