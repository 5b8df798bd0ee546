"""What the commands that are clients share: their options, a server of their own, and their errors."""

import signal
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from continental_cli import rules_option
from continental_cli.failure import Failure
from continental_cli.system import require_local_server
from continental_protocol.commands import Level

if TYPE_CHECKING:
    from continental_client import Address, Table

LEAVE_SECONDS = 2
RETRY_SECONDS = (0.5, 1, 2, 4, 8, 15, 30, 60)

_Answer = TypeVar("_Answer")

ServerOption = Annotated[
    str | None, typer.Option(envvar="CONTINENTAL_SERVER", metavar="URL", help="The server: a URL or HOST:PORT.")
]
RulesOption = Annotated[str | None, typer.Option(metavar="PRESET|FILE", help=rules_option.HELP)]
SeedOption = Annotated[int | None, typer.Option(metavar="N", help="Deal the same cards whenever this is the same.")]
LevelOption = Annotated[Level, typer.Option(case_sensitive=False, help="How well the house bots play.")]


def locate(table: str | None, server: str | None, invitation: str | None = None) -> "Address":
    """A link names its own server; a table's id is looked for on `server`. A club's invitation does for either."""
    from continental_client import DEFAULT_SERVER, Address, BadAddress

    try:
        if table and "#invite=" in table:
            return Address.parse(table)
        link = invitation if invitation and "#invite=" in invitation else None
        named = Address.parse(server or link or DEFAULT_SERVER)
        address = named if table is None else Address.of_table(table, named.server)
        return replace(address, invitation=invitation or (named.invitation if address.server == named.server else ""))
    except BadAddress as error:
        raise Failure(str(error)) from None


async def patiently(ask: Callable[[], Awaitable[_Answer]]) -> _Answer:
    """Asks again, after ever longer waits, while the server is too busy or this address has asked too much."""
    import asyncio

    from continental_client import Code, Refused

    for seconds in RETRY_SECONDS:
        try:
            return await ask()
        except Refused as refusal:
            if refusal.code not in (Code.RATE_LIMITED, Code.UNAVAILABLE) or refusal.limit:
                raise
        await asyncio.sleep(seconds)
    return await ask()


def check_no_table_options(address: "Address", **options: object) -> None:
    for option, value in options.items():
        if address.table and value is not None:
            raise Failure(f"--{option} is for a new table, and this one has been made already: leave it out")


@contextmanager
def own_server(instead: str) -> Iterator[str]:
    """A temporary server's URL. `instead` says what to do on a system that cannot run one."""
    require_local_server(instead)
    from continental_server.app.local import temporary_server
    from continental_server.runtime.settings import StartupError

    with ExitStack() as stack:
        try:
            url = stack.enter_context(temporary_server())
        except StartupError as error:
            raise Failure(str(error)) from None
        yield url


def run(work: Coroutine[Any, Any, None]) -> None:
    import asyncio

    from continental_cli.members import HOW_TO_JOIN
    from continental_cli.narration import plain
    from continental_client import CannotConnect, ClientError, Code, Refused

    try:
        try:
            asyncio.run(_until_told_to_stop(work))
        except ExceptionGroup as group:  # the other tasks' errors follow from the first
            raise group.exceptions[0] from None
    except CannotConnect as error:
        raise Failure(f"{plain(str(error))}; is `continental serve` running there?") from None
    except (ClientError, Refused) as error:
        if isinstance(error, Refused) and error.code == Code.TABLE_FULL:
            raise Failure("every seat at that table is taken; `continental watch LINK` follows the game") from None
        if isinstance(error, Refused) and error.cause == "members_only":
            raise Failure(HOW_TO_JOIN) from None
        raise Failure(plain(str(error))) from None


async def _until_told_to_stop(work: Coroutine[Any, Any, None]) -> None:
    """Treats SIGTERM and SIGHUP as Ctrl-C, so that seats are left and child processes ended."""
    import asyncio

    from continental_bots.drivers.processes import ending_signals

    loop, task, endings = asyncio.get_running_loop(), asyncio.current_task(), ending_signals()
    received: list[int] = []
    assert task

    def stop(number: int, frame: object) -> None:
        if not received:  # a closing terminal hangs up twice, and the second must not cut the cleaning short
            loop.call_soon_threadsafe(task.cancel)
        received.append(number)

    for ending in endings:
        signal.signal(ending, stop)
    try:
        await work
    except asyncio.CancelledError:
        if not received:
            raise
    finally:
        for ending in endings:
            signal.signal(ending, signal.SIG_DFL)
    if received:
        raise typer.Exit(128 + received[0])


async def get_up(table: "Table") -> None:
    """Spares the others the wait for a player who has gone, if the server can be told at once."""
    import asyncio

    from continental_client import ClientError, Refused

    if table.connected:
        with suppress(ClientError, Refused, TimeoutError):
            await asyncio.wait_for(table.leave(), LEAVE_SECONDS)


async def is_running(address: "Address") -> bool:
    from continental_client import CannotConnect, Refused, connect

    try:
        async with connect(address.server):
            return True
    except Refused:  # as at a club
        return True
    except CannotConnect:
        return False
