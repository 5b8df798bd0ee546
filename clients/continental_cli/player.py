"""`continental player`: who you are on a server, and on which devices."""

import sys
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli import connecting
from continental_cli.connecting import ServerOption
from continental_cli.failure import Failure

if TYPE_CHECKING:
    from continental_client import Client

NameOption = Annotated[
    str | None, typer.Option("--name", help="Which of your players. The default is the one that you used last.")
]

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def _overview(context: typer.Context) -> None:
    """Rename your player, and share it with a browser or another machine."""
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


@app.command()
def show(name: NameOption = None, server: ServerOption = None) -> None:
    """Show your player and its devices."""
    from continental_cli.terminal import devices

    _as_player(server, name, devices.show)


@app.command()
def rename(
    new_name: Annotated[str, typer.Argument(metavar="NAME")], name: NameOption = None, server: ServerOption = None
) -> None:
    """Change your name, and keep your seats and games."""
    from continental_cli.terminal import devices

    _as_player(server, name, lambda client: devices.rename(client, new_name))


@app.command()
def link(name: NameOption = None, server: ServerOption = None) -> None:
    """Give a link by which another device becomes you."""
    from continental_cli.terminal import devices

    _as_player(server, name, devices.link)


@app.command()
def join(
    invitation: Annotated[str, typer.Argument(metavar="LINK", help="The invitation's link, or its code on --server.")],
    name: Annotated[str | None, typer.Option("--name", help="Your name in the club.")] = None,
    server: ServerOption = None,
) -> None:
    """Become a member of a club."""
    from continental_cli.terminal import devices

    connecting.run(
        devices.join(connecting.locate(None, None if "#" in invitation else server, invitation), _clean(name))
    )


@app.command()
def sign_in(
    code: Annotated[
        str | None,
        typer.Argument(metavar="CODE", help="A device's link or code. Leave a recovery key out, to be asked for it."),
    ] = None,
    server: ServerOption = None,
) -> None:
    """Become the player of a link, code or recovery key.

    The players that this machine has already are kept, and --name chooses among them.
    """
    from continental_cli.terminal import devices

    if code is None:
        code = typer.prompt("Code or recovery key", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
    link_server, is_link, _ = code.partition("#code=")
    address = connecting.locate(None, (is_link and link_server) or server)
    connecting.run(devices.sign_in(address, code))


@app.command()
def sign_out(
    device: Annotated[str, typer.Argument(metavar="DEVICE", help="A device's id, as `show` gives it.")],
    name: NameOption = None,
    server: ServerOption = None,
) -> None:
    """End a device's right to be you."""
    from continental_cli.terminal import devices

    _as_player(server, name, lambda client: devices.sign_out(client, device.strip().lower()))


@app.command()
def recovery_key(
    replace: Annotated[bool, typer.Option("--replace", help="Void the key that you have.")] = False,
    name: NameOption = None,
    server: ServerOption = None,
) -> None:
    """Make a key that gets you back in with no device."""
    from continental_cli.terminal import devices

    _as_player(server, name, lambda client: devices.recovery_key(client, replace))


def _as_player(server: str | None, name: str | None, work: Callable[["Client"], Awaitable[None]]) -> None:
    from continental_cli.terminal.players import existing

    async def connected() -> None:
        async with existing(connecting.locate(None, server), _clean(name)) as client:
            await work(client)

    connecting.run(connected())


def _clean(name: str | None) -> str | None:
    from continental_protocol.commands import clean_name

    try:
        return None if name is None else clean_name(name)
    except ValueError as error:
        raise Failure(str(error).replace("`name`", "--name")) from None
