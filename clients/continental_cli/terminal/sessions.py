"""From a command's options to a table on the screen, and back to the shell."""

import sys
from typing import Any

import typer

from continental_cli import system
from continental_cli.connecting import get_up
from continental_cli.failure import Failure
from continental_cli.members import as_guest
from continental_cli.telling import Teller, print_scores
from continental_cli.terminal import paces
from continental_cli.terminal.app import HEARD, TableApp
from continental_cli.terminal.players import default_name, remembered
from continental_cli.terminal.receipts import Receipts
from continental_cli.terminal.seating import sit_or_watch
from continental_client import Address, connect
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
        with client.pushed(*HEARD) as pushed:
            await _show(TableApp(client, pushed, table, level, lasting=False))


async def play_at(address: Address, name: str | None, rules: dict[str, Any], seed: int | None, level: Level) -> None:
    receipts, timing = Receipts(), paces.clocks_of("normal")
    async with remembered(address, name) as client:
        options: dict[str, Any] = {"rules": rules or None, "timing": timing, "seed": seed, "public": bool(client.club)}
        table_id = address.table or await client.create_table(**options, hosted=True)
        with client.pushed(*HEARD) as pushed:
            table, why_not = await sit_or_watch(client, table_id, receipts)
            app = TableApp(client, pushed, table, level, notice=why_not, receipts=receipts)
            try:
                await _show(app)
            finally:
                for line in receipts.instructions(address.server):
                    typer.echo(line)
                await get_up(app.table)
    if app.table.view.status != "finished":
        # Not the invitation's link: the player's token is kept under the address that was used.
        command = system.command_line(["continental", "play", address.link(app.table.id)])
        typer.echo(f"To come back:\n  {command}")


async def watch(address: Address) -> None:
    async with as_guest(address.server, "Watcher", patience=None) as client:
        table = await client.watch(address.table)
        if in_terminal():
            with client.pushed(*HEARD) as pushed:
                await _show(TableApp(client, pushed, table, may_sit=False))
            return
        tell = Teller()
        async for frame in table:
            tell(frame)
        print_scores(table.view)


async def _show(app: TableApp) -> None:
    if error := await app.run_async():
        raise error
    if app.return_code:
        raise typer.Exit(app.return_code)
    if app.table.view.scores:
        print_scores(app.table.view)
