"""`continental bot --as HANDLE`: a bot that stays on a server."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import typer

from continental_bots import BotFailure, specs
from continental_cli import connecting
from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_cli.standings import standings_lines
from continental_cli.storage_options import storage_settings
from continental_cli.system import require_local_server
from continental_cli.tokens import TokenFile, TokenStore, connect_with
from continental_cli.tournament import find_tournament
from continental_client import (
    Address,
    Challenges,
    Client,
    ClientError,
    Code,
    LeaguePages,
    OnlineBot,
    Refused,
    Table,
    connect,
)
from continental_client.address import DEFAULT_PORT
from continental_protocol.frames import MatchRow
from continental_protocol.handles import clean_handle


class Plan(NamedTuple):
    """What the bot is to do, as the options of `OnlineBot`."""

    tables: int
    ladder: bool
    games: int | None
    tournament: str | None
    challenges: Challenges | None


def read_limits(presets: str | None, min_turn: float | None, challengers: str | None) -> Challenges:
    def words(text: str | None) -> list[str] | None:
        return None if text is None else text.replace(",", " ").split()

    limits = Challenges(words(presets and presets.lower()), challengers=words(challengers))
    return limits if min_turn is None else replace(limits, min_turn_ms=round(min_turn * 1000))


def run(spec: str, handle: str, table: str | None, server: str | None, token_file: Path | None, plan: Plan) -> None:
    async def somewhere() -> None:
        address = connecting.locate(table, server)
        if plan.tournament:
            found = await find_tournament(plan.tournament, server)
            address, planned = Address(found.server, address.table), plan._replace(tournament=found.tournament)
            await LeaguePages(address.server).standings(found.tournament)  # before a mistyped link costs a handle
            await _stay_online(address, bot, handle, token_file, planned)
        elif table or server or await connecting.is_running(address):
            await _stay_online(address, bot, handle, token_file, plan)
        else:
            with _own_server(address):
                await _stay_online(address, bot, handle, token_file, plan)

    try:
        handle = clean_handle(handle)
    except ValueError as error:
        raise Failure(f"--as: {error}") from None
    try:
        bot = specs.parse(spec)
        connecting.run(somewhere())
    except specs.BadSpec as error:
        raise Failure(str(error)) from None
    except BotFailure as failure:
        raise Failure(f"{spec} {failure}") from None


@contextmanager
def _own_server(address: Address) -> Iterator[None]:
    """Unlike a single game's, it keeps its data, or the rating would be gone with the command."""
    require_local_server("name one with --server URL")
    from continental_server.app.local import lasting_server
    from continental_server.runtime.settings import StartupError

    named = os.environ.get("CONTINENTAL_DATA_DIR")
    folder = storage_settings(Path(named) if named else None, None, None).data_dir
    with ExitStack() as stack:
        try:
            stack.enter_context(lasting_server(folder, urlsplit(address.server).port or DEFAULT_PORT))
        except StartupError as error:
            raise Failure(f"no server answers at {address.server}, and none could be started: {error}") from None
        typer.echo(f"No server answers at {address.server}, so this command runs one, with its games in {folder}.")
        yield


async def _stay_online(address: Address, spec: specs.Spec, handle: str, token_file: Path | None, plan: Plan) -> None:
    with ExitStack() as stack:
        if not TokenStore(address.server).reserve(stack, handle.casefold()):  # two runs would fight over its seats
            raise Failure(f"{handle} is running already: stop that, or use another handle")
        async with _signed_in(address, handle, TokenFile(token_file) if token_file else None) as client:
            bot = OnlineBot(client, spec, on_game=_Reporter(client, handle).tell, **plan._asdict())
            if address.table:
                bot.sit_at(address.table)
            _announce(client, handle, plan)
            with _finishing_on_ctrl_c(bot):
                await bot.run()
            if plan.tournament:
                with suppress(ClientError, Refused):
                    standings = await client.pages.standings(plan.tournament)
                    typer.echo("\n".join(standings_lines(standings, only=handle)))


@asynccontextmanager
async def _signed_in(address: Address, handle: str, file: TokenFile | None) -> AsyncIterator[Client]:
    """A `file` gets the token in place of the store. It also gets one that the store has, to be carried elsewhere."""
    store, name = TokenStore(address.server), handle.casefold()
    in_file = file.read() if file else []
    async with AsyncExitStack() as stack:
        known = await connect_with(stack, address.server, in_file + store.secrets("handle", name), patience=None)
        client = known or await stack.enter_async_context(connect(address.server, name=handle, patience=None))
        # The token is kept first, so that no crash can leave the handle without it.
        if not file:
            store.keep("handle", name, client.token)
        elif client.token not in in_file:
            file.write([client.token, *in_file])
        try:
            await client.register(handle, bot=True)
        except Refused as refusal:
            if not known and file:
                file.write(in_file)
            elif not known:
                store.forget(client.token)
            if refusal.code != Code.HANDLE_TAKEN:
                raise
            raise Failure(
                f"{plain(refusal.message)}. If it is yours, name the file with its token in --token-file"
            ) from None
        if not known:
            path = (file or store).path
            typer.echo(f"Registered {handle}. Its only token is in {path}: keep that file, and keep it secret.")
        yield client


def _announce(client: Client, handle: str, plan: Plan) -> None:
    if plan.ladder:
        typer.echo(f"{handle} plays on the ladder at {client.link_to('ladder', 'bots')}")
    if plan.challenges:
        typer.echo(f"{handle} accepts challenges: people can seat it at their tables on {client.address.server}")
    if plan.tournament:
        typer.echo(f"{handle} enters the tournament at {client.link_to('tournament', plan.tournament)}")


@contextmanager
def _finishing_on_ctrl_c(bot: OnlineBot) -> Iterator[None]:
    def finish() -> None:
        if bot.playing:
            typer.echo(f"Finishing the games in play ({bot.playing}). Ctrl-C again stops at once.", err=True)
        bot.stop()

    def interrupted(number: int, frame: object) -> None:
        signal.signal(signal.SIGINT, usual)
        loop.call_soon_threadsafe(finish)

    loop, usual = asyncio.get_running_loop(), signal.signal(signal.SIGINT, interrupted)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


class _Reporter:
    """Prints a line for each game."""

    def __init__(self, client: Client, handle: str) -> None:
        self._client, self._handle = client, handle
        self._count = 0

    async def tell(self, table: Table, match: MatchRow) -> None:
        totals = [seat.total for seat in table.view.seats if seat]
        if table.seat is None:
            return
        place, note = 1 + sum(total < totals[table.seat] for total in totals), ""
        with suppress(ClientError, Refused):
            profile = await self._client.pages.profile(self._handle) if match.ladder else None
            if profile and (game := next((game for game in profile.games if game.table == table.id), None)):
                place, note = game.place, f", rating {game.rating} ({game.change:+}) ± {2 * profile.deviation}"
                note += ", forfeited: too many of its moves were made for it" * game.forfeit
        self._count += 1
        result = f"place {place} of {len(totals)} with {totals[table.seat]} points"
        typer.echo(f"Game {self._count}: {result}{note}  {table.link}")
