"""From a command's options to a table on the screen, and back to the shell."""

import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import msgspec
import typer

from continental_cli import system
from continental_cli.connecting import get_up
from continental_cli.failure import Failure
from continental_cli.telling import Teller, print_scores
from continental_cli.terminal.app import TableApp
from continental_cli.terminal.players import Players, default_name
from continental_client import Address, Client, Code, Refused, connect
from continental_protocol.commands import Level

# With nobody waiting, a turn may take as long as the protocol allows.
ALONE = {"turn_ms": 3_600_000, "window_ms": 8_000}


def in_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def require_terminal() -> None:
    if not in_terminal():
        raise Failure("`play` needs a terminal for its input and output; `continental bot` plays without one")


async def play_alone(url: str, name: str | None, rules: dict[str, Any], seed: int | None, level: Level) -> None:
    async with connect(url, name=name or default_name(), patience=0) as client:
        table = await client.join(await client.create_table(rules=rules, timing=ALONE, seed=seed), come_back=False)
        await table.fill_with_bots(level)
        await _show(TableApp(client, table, level, lasting=False))


async def play_at(address: Address, name: str | None, rules: dict[str, Any], seed: int | None, level: Level) -> None:
    async with remembered(address, name) as client:
        table = await client.join(address.table or await client.create_table(rules=rules, seed=seed), come_back=False)
        app = TableApp(client, table, level)
        try:
            await _show(app)
        finally:
            await get_up(app.table)
    if app.table.view.status != "finished":
        # Not the invitation's link: the player's token is kept under the address that was used.
        command = system.command_line(["continental", "play", address.link(app.table.id)])
        typer.echo(f"To come back:\n  {command}")


async def watch(address: Address) -> None:
    async with connect(address.server, name="Watcher", patience=None) as client:
        table = await client.watch(address.table)
        if in_terminal():
            await _show(TableApp(client, table))
            return
        tell = Teller()
        async for frame in table:
            tell(frame)
        print_scores(table.view)


@asynccontextmanager
async def remembered(address: Address, name: str | None) -> AsyncIterator[Client]:
    """Connects as the player that this user was before on the server, unless the server has forgotten them."""
    players = Players(address.server)
    async with AsyncExitStack() as stack:
        try:
            name, token = players.find(name)
            try:
                client = await stack.enter_async_context(connect(address.server, name=name, token=token, patience=None))
            except Refused as refusal:
                if refusal.code != Code.BAD_TOKEN:
                    raise
                client = await stack.enter_async_context(connect(address.server, name=name, patience=None))
            players.keep(name, client.token)
        except OSError as error:
            raise Failure(f"cannot keep your token in {players.path}: {error.strerror}") from None
        except (msgspec.DecodeError, UnicodeError):
            raise Failure(f"{players.path} is damaged: remove it to play as a new player") from None
        yield client


async def _show(app: TableApp) -> None:
    if error := await app.run_async():
        raise error
    if app.return_code:
        raise typer.Exit(app.return_code)
    if app.table.view.scores:
        print_scores(app.table.view)
