"""`continental bot`: its options, and one game at a table on a server."""

from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from continental_cli import connecting
from continental_cli.connecting import LevelOption, RulesOption, SeedOption, ServerOption
from continental_cli.failure import Failure
from continental_cli.rules_option import load_rules
from continental_cli.system import command_line
from continental_protocol.commands import Level

if TYPE_CHECKING:
    from continental_bots.drivers import Driver
    from continental_bots.specs import Spec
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
    handle: Annotated[
        str | None, typer.Option("--as", metavar="HANDLE", help="Stay online under this handle, which is registered.")
    ] = None,
    ladder: Annotated[bool, typer.Option("--ladder", help="With --as: play rated games.")] = False,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help="With --ladder: stop after this many.")] = None,
    tournament: Annotated[str | None, typer.Option(metavar="LINK", help="With --as: enter it, and play it.")] = None,
    challenges: Annotated[
        bool,
        typer.Option("--challenges", help="With --as: let people seat it. The default if it has nothing else to do."),
    ] = False,
    tables: Annotated[
        int | None, typer.Option(min=1, max=100, metavar="N", help="With --as: play so many at once; 4 by default.")
    ] = None,
    presets: Annotated[
        str | None, typer.Option(metavar="A,B", help="Accept challenges only under these presets.")
    ] = None,
    min_turn: Annotated[
        float | None,
        typer.Option(min=0, max=3600, metavar="SECONDS", help="Accept no shorter turns in a challenge; 5 by default."),
    ] = None,
    challengers: Annotated[
        str | None, typer.Option("--from", metavar="A,B", help="Accept challenges only from these handles.")
    ] = None,
    invitation: Annotated[
        str | None, typer.Option(metavar="LINK", help="At a club: the invitation by which the bot becomes a member.")
    ] = None,
    token_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --as: keep the handle's token in this file.")
    ] = None,
    bot_version: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="With --as: the version that is rated. By default it is a digest of the SPEC and its code. "
            "An empty one is for a bot that learns as it plays.",
        ),
    ] = None,
) -> None:
    """Run a bot for one game: at a table that you name, or at a new one against house bots.

    With --as it stays online, to play the ladder, a tournament or challenges.
    """
    limits = {"presets": presets, "min_turn": min_turn, "from": challengers}
    if handle is not None:
        _refuse(
            "is for a single game, so it does not go with --as",
            name=name,
            rules=rules,
            seed=seed,
            slow=slow,
            narrate=narrate,
        )
        if not ladder:
            _refuse("counts rated games: add --ladder", games=games)
        from continental_cli import online_bot

        challenges = (
            challenges or any(limit is not None for limit in limits.values()) or not (ladder or tournament or table)
        )
        accepted = online_bot.read_limits(presets, min_turn, challengers) if challenges else None
        plan = online_bot.Plan(tables or 4, ladder, games, tournament, accepted)
        _report_outages()
        online_bot.run(spec, online_bot.Identity(handle, bot_version, token_file, invitation), table, server, plan)
        return
    league = {"ladder": ladder, "games": games, "tournament": tournament, "challenges": challenges, "tables": tables}
    _refuse(
        "is for a bot with a handle: add --as HANDLE",
        **league,
        **limits,
        token_file=token_file,
        bot_version=bot_version,
    )
    _play_one_game(spec, table, server, invitation, name, rules, level, seed, slow, narrate)


def _refuse(why: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None and value is not False:
            raise Failure(f"--{option.replace('_', '-')} {why}")


def _play_one_game(
    spec: str,
    table: str | None,
    server: str | None,
    invitation: str | None,
    name: str | None,
    rules: str | None,
    level: Level,
    seed: int | None,
    slow: bool,
    narrate: bool,
) -> None:
    from continental_bots import BotFailure, specs
    from continental_cli.telling import Teller
    from continental_cli.tokens import TokenStore
    from continental_client import Address, play
    from continental_protocol.commands import MAX_NAME

    address = connecting.locate(table, server, invitation)
    connecting.check_no_table_options(address, rules=rules, seed=seed, slow=slow or None)
    new_table: dict[str, Any] = {"rules": load_rules(rules) or None, "timing": None if slow else QUICK, "seed": seed}

    async def play_at(address: "Address", player: "Spec | Driver", called: str, is_lasting: bool = True) -> None:
        kept = TokenStore(address.server)
        async with _connect(address, called) as client:
            seated = await client.join(address.table or await client.create_table(**new_table))
            try:
                if is_lasting:
                    with _or_warn():
                        kept.keep("seat", f"{seated.id} {called}", client.token)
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
                with _or_warn():
                    is_over = seated.view.status == "finished"
                    if is_lasting and is_over and not client.club:
                        kept.forget(client.token)
                    elif is_lasting and not is_over and not address.table:
                        link = address.link(seated.id)  # its token is kept under the address that it used
                        again = command_line(["continental", "bot", spec, link, *["--name", name] * bool(name)])
                        typer.echo(f"To take the seat again:\n  {again}")

    async def play_somewhere(player: "Spec | Driver", called: str) -> None:
        if table or server or address.invitation or await connecting.is_running(address):
            await play_at(address, player, called)
            return
        with connecting.own_server("name one with --server URL, or try the bot with `continental arena`") as url:
            typer.echo(f"No server answers at {address.server}, so this game gets a temporary one.")
            await play_at(Address(url), player, called, is_lasting=False)

    _report_outages()
    try:
        found = specs.parse(spec)
        # Python code is imported before it has a clock to mind, in a process that can be ended whatever it does.
        with found.driver() if found.source else nullcontext(found) as player:
            connecting.run(play_somewhere(player, found.name[:MAX_NAME] if name is None else name))
    except specs.BadSpec as error:
        raise Failure(str(error)) from None
    except BotFailure as failure:
        raise Failure(f"{spec} {failure}") from None


@asynccontextmanager
async def _connect(address: "Address", name: str) -> AsyncIterator["Client"]:
    """Connects as the player that an ended run was at this table, or as a club's member, or else as a new one."""
    from continental_cli.tokens import TokenStore, connect_with
    from continental_client import connect

    store, client = TokenStore(address.server), None
    async with AsyncExitStack() as stack:
        with _or_warn():
            left = store.secrets("seat", f"{address.table} {name}") if address.table else []
            left = list(dict.fromkeys(left + store.secrets("member", name)))
            client = await connect_with(stack, address.server, (one for one in left if store.reserve(stack, one)))
        if not client:
            client = await stack.enter_async_context(connect(address.server, name=name, invitation=address.invitation))
            if client.club:
                store.keep("member", name, client.token)
            with suppress(Failure):  # keeping the token will fail too, and warn
                store.reserve(stack, client.token)
        yield client


@contextmanager
def _or_warn() -> Iterator[None]:
    """A bot with no home folder, as in many containers, can still play."""
    try:
        yield
    except Failure as failure:
        with suppress(OSError):
            typer.echo(f"A later run cannot get this seat back: {failure}", err=True)


def _print_result(table: "Table") -> None:

    from continental_cli.telling import print_scores

    view, seat = table.view, table.seat
    print_scores(view)
    if seat is not None and (place := view.seats[seat]) and place.away:
        typer.echo(f"A house bot finished the game in seat {seat}, so that result is not this bot's.")


def _report_outages() -> None:
    import logging

    log = logging.getLogger("continental_client")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    log.propagate = False
