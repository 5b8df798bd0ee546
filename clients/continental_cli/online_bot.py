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
from continental_cli.narration import plain, why_forfeited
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
from continental_protocol.commands import clean_version
from continental_protocol.frames import MatchRow
from continental_protocol.handles import clean_handle


class Plan(NamedTuple):
    """What the bot is to do, as the options of `OnlineBot`."""

    tables: int
    ladder: bool
    games: int | None
    tournament: str | None
    challenges: Challenges | None


class Identity(NamedTuple):
    """Who the bot is on the server. Without a `token_file`, its token is in the user's store."""

    handle: str
    version: str | None
    token_file: Path | None
    invitation: str | None = None


def read_limits(presets: str | None, min_turn: float | None, challengers: str | None) -> Challenges:
    def words(text: str | None) -> list[str] | None:
        return None if text is None else text.replace(",", " ").split()

    limits = Challenges(words(presets and presets.lower()), challengers=words(challengers))
    return limits if min_turn is None else replace(limits, min_turn_ms=round(min_turn * 1000))


def run(spec: str, given: Identity, table: str | None, server: str | None, plan: Plan) -> None:
    async def somewhere() -> None:
        address = connecting.locate(table, server, given.invitation)
        if plan.tournament:
            found = await find_tournament(plan.tournament, server)
            address, planned = replace(address, server=found.server), plan._replace(tournament=found.tournament)
            await _check_tournament(found)
            await _stay_online(address, bot, identity, planned)
        elif table or server or address.invitation or await connecting.is_running(address):
            await _stay_online(address, bot, identity, plan)
        else:
            with _own_server(address):
                await _stay_online(address, bot, identity, plan)

    try:
        handle = clean_handle(given.handle)
    except ValueError as error:
        raise Failure(f"--as: {error}") from None
    try:
        version = clean_version(given.version or "")
    except ValueError as error:
        raise Failure(f"--bot-version: {error}") from None
    try:
        bot = specs.parse(spec)
        identity = given._replace(handle=handle, version=_digest(bot) if given.version is None else version)
        connecting.run(somewhere())
    except specs.BadSpec as error:
        raise Failure(str(error)) from None
    except BotFailure as failure:
        raise Failure(f"{spec} {failure}") from None


async def _check_tournament(address: Address) -> None:
    """Before a mistyped link costs a handle. A club tells that only to a member."""
    try:
        await LeaguePages(address.server).standings(address.tournament)
    except Refused as refusal:
        if refusal.cause != "members_only":
            raise


def _digest(bot: specs.Spec) -> str:
    try:
        return bot.digest()
    except OSError as error:
        raise Failure(f"cannot read {error.filename}: {error.strerror}. Mend that, or give --bot-version") from None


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


async def _stay_online(address: Address, spec: specs.Spec, identity: Identity, plan: Plan) -> None:
    handle = identity.handle
    with ExitStack() as stack:
        if not TokenStore(address.server).reserve(stack, handle.casefold()):  # two runs would fight over its seats
            raise Failure(f"{handle} is running already: stop that, or use another handle")
        async with _signed_in(address, identity) as client:
            bot = OnlineBot(client, spec, on_game=_Reporter(client, handle).tell, **plan._asdict())
            if address.table:
                bot.sit_at(address.table)
            _announce(client, identity, plan)
            with _finishing_on_ctrl_c(bot):
                await bot.run()
            if plan.tournament:
                with suppress(ClientError, Refused):
                    standings = await client.pages.standings(plan.tournament)
                    typer.echo("\n".join(standings_lines(standings, only=handle)))


@asynccontextmanager
async def _signed_in(address: Address, identity: Identity) -> AsyncIterator[Client]:
    """A file gets the token in place of the store. It also gets one that the store has, to be carried elsewhere."""
    handle, file = identity.handle, TokenFile(identity.token_file) if identity.token_file else None
    store, name = TokenStore(address.server), handle.casefold()
    in_file = file.read() if file else []
    async with AsyncExitStack() as stack:
        known = await connect_with(stack, address.server, in_file + store.secrets("handle", name), patience=None)
        client = known or await stack.enter_async_context(
            connect(address.server, name=handle, invitation=address.invitation, patience=None)
        )
        # The token is kept first, so that no crash can leave the handle without it.
        if not file:
            store.keep("handle", name, client.token)
        elif client.token not in in_file:
            file.write([client.token, *in_file])
        try:
            await client.register(handle, bot=True, version=identity.version)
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


def _announce(client: Client, identity: Identity, plan: Plan) -> None:
    handle, version = identity.handle, f", as version {identity.version}," if identity.version else ""
    if plan.ladder:
        typer.echo(f"{handle}{version} plays on the ladder at {client.link_to('ladder', 'bots')}")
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
        seat, result = table.seat, table.view.result
        if seat is None or not (result and result.places):
            return
        totals, notes = [place.total for place in table.view.seats if place], []
        if forfeit := result.forfeit_of(seat):
            notes.append(f"forfeited{why_forfeited(forfeit)}")
        elif result.forfeits:
            notes.append(f"{len(result.forfeits)} of its rivals forfeited")
        if table.view.ended_early:
            notes.append("ended early by the server's operator")
        elif seat in result.unrated:
            notes.append("not rated: a house bot played for it through an outage")
        elif match.ladder:
            notes[:0] = await self._rating_after(table.id)
        self._count += 1
        place = f"place {result.places[seat]} of {len(totals)} with {totals[seat]} points"
        typer.echo(f"Game {self._count}: {', '.join([place, *notes])}  {table.link}")

    async def _rating_after(self, table_id: str) -> list[str]:
        with suppress(ClientError, Refused):
            profile = await self._client.pages.profile(self._handle)
            if game := next((game for game in profile.games if game.table == table_id), None):
                return [f"rating {game.rating} ({game.change:+}) ± {2 * profile.deviation}"]
        return []
