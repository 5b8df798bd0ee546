"""`continental bot`: one bot, at a table on a server."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from continental_cli import connecting
from continental_cli.connecting import LevelOption, RulesOption, SeedOption, ServerOption
from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules
from continental_cli.system import command_line

if TYPE_CHECKING:
    from continental_bots.drivers import Driver
    from continental_bots.specs import Spec
    from continental_cli.kept_seats import KeptSeat
    from continental_client import Address, Client, Table

QUICK = {"bot_ms": 0, "pause_ms": 0, "turn_ms": 15_000}
SPEC_FORMS = "a house bot such as normal, random, file.py:Name[,parameter=value], module:Name or exec:COMMAND."


def bot(
    spec: Annotated[str, typer.Argument(metavar="SPEC", help=f"The bot: {SPEC_FORMS}")],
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
    from continental_cli.kept_seats import KeptSeat
    from continental_cli.telling import Teller
    from continental_client import Address, play
    from continental_protocol.commands import MAX_NAME

    address = connecting.locate(table, server)
    connecting.check_no_table_options(address, rules=rules, seed=seed, slow=slow or None)
    new_table: dict[str, Any] = {"rules": load_rules(rules), "timing": None if slow else QUICK, "seed": seed}

    async def play_at(address: "Address", player: "Spec | Driver", called: str, is_lasting: bool = True) -> None:
        kept = KeptSeat(address.server, called)
        async with _connect(address, called, kept) as client:
            seated = await client.join(address.table or await client.create_table(**new_table))
            try:
                if is_lasting:
                    with _or_warn(kept):
                        kept.keep(seated.id, client.token)
                typer.echo(f"{client.name} takes seat {seated.seat} at {seated.link}")
                if not address.table:
                    await seated.fill_with_bots(level)
                elif free := seated.view.seats.count(None):
                    typer.echo(f"The game starts when {free} more {'has' if free == 1 else 'have'} sat down.")
                await play(seated, player, Teller(brief=not narrate))
                _print_result(seated)
            except BotFailure as failure:
                raise Failure(f"{spec} in seat {seated.seat} {failure}") from None
            finally:
                await connecting.get_up(seated)
                with _or_warn(kept):
                    if seated.view.status == "finished":
                        kept.forget()
                    elif is_lasting and not address.table:
                        link = address.link(seated.id)  # its token is kept under the address that it used
                        again = command_line(["continental", "bot", spec, link, *["--name", name] * bool(name)])
                        typer.echo(f"To take the seat again:\n  {again}")

    async def play_somewhere(player: "Spec | Driver", called: str) -> None:
        if table or server or await _is_running(address):
            await play_at(address, player, called)
            return
        with connecting.own_server("name one with --server URL, or try the bot with `continental arena`") as url:
            typer.echo(f"No server answers at {address.server}, so this game gets a temporary one.")
            await play_at(Address(url), player, called, is_lasting=False)

    _report_outages()
    try:
        found = specs.parse(spec)
        # Python code is imported before it has a clock to mind, in a process that can be ended whatever it does.
        with found.driver(apart=True) if found.source else nullcontext(found) as player:
            connecting.run(play_somewhere(player, found.name[:MAX_NAME] if name is None else name))
    except specs.BadSpec as error:
        raise Failure(str(error)) from None
    except BotFailure as failure:
        raise Failure(f"{spec} {failure}") from None


@asynccontextmanager
async def _connect(address: "Address", name: str, kept: "KeptSeat") -> AsyncIterator["Client"]:
    """Connects as the player that an earlier run was at this table, or else as a new one."""
    from continental_client import Code, Refused, connect

    token = None
    with _or_warn(kept):
        token = kept.take_over(address.table) if address.table else None
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(connect(address.server, name=name, token=token))
        except Refused as refusal:
            if refusal.code != Code.BAD_TOKEN:
                raise
            client = await stack.enter_async_context(connect(address.server, name=name))
        yield client


@contextmanager
def _or_warn(kept: "KeptSeat") -> Iterator[None]:
    """A bot with no home folder, as in many containers, can still play."""
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            typer.echo(f"A later run cannot get this seat back: {kept.folder}: {error.strerror}", err=True)


def _print_result(table: "Table") -> None:
    from msgspec.structs import replace

    from continental_cli.telling import print_scores

    view, seat = table.view, table.seat
    if seat is not None and (place := view.seats[seat]) and place.away:
        print_scores(replace(view, winners=[winner for winner in view.winners or () if winner != seat]))
        typer.echo(f"A house bot finished the game in seat {seat}, so that result is not this bot's.")
    else:
        print_scores(view)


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
