"""What all admin commands share: their options, the way to the storage, asking first, and the output."""

import inspect
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, TypeVarTuple

import typer

from continental_cli.failure import Failure
from continental_cli.storage_options import ArchiveOption, DataDirOption, RedisUrlOption, storage_settings
from continental_cli.system import require_local_server
from continental_server.runtime.settings import Settings, StartupError

if TYPE_CHECKING:
    from continental_server.app.admin.access import Admin

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
LimitOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="List no more than this many.")]

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


@dataclass(frozen=True)
class Console:
    """One run of an admin command. Each call reaches the storage anew, so none is held while a question waits."""

    settings: Settings
    json: bool

    def run(self, work: Callable[["Admin", *_Arguments], Awaitable[_Result]], *arguments: *_Arguments) -> _Result:
        import asyncio

        from continental_cli.narration import plain
        from continental_protocol.errors import Refused
        from continental_server.app.admin.access import AdminError, AdminTarget, open_admin, reaching
        from continental_server.store.archive import ArchiveUnavailable
        from continental_server.store.redis import Unavailable
        from continental_table.formats.log import UnknownFormat

        async def connected(target: AdminTarget) -> _Result:
            async with open_admin(target) as admin:
                return await work(admin, *arguments)

        try:
            with reaching(self.settings) as target:
                return asyncio.run(connected(target))
        except ArchiveUnavailable as failure:
            raise Failure(f"cannot use the archive: {failure}") from None
        except Unavailable as failure:
            raise Failure(f"cannot use Redis: {failure}") from None
        except (AdminError, Refused, StartupError, UnknownFormat) as error:
            raise Failure(plain(str(error))) from None

    def confirm(self, yes: bool, question: Callable[[], str]) -> None:
        """Returns only if the operator agrees."""
        from continental_cli.narration import plain

        if yes:
            return
        if not (sys.stdin and sys.stdin.isatty()):
            raise Failure("this cannot be undone, and there is no terminal to ask in: add --yes to go ahead")
        # typer's own prompt writes to standard output too, which may be going to a program that reads JSON.
        typer.echo(f"{plain(question())} This cannot be undone. [y/N] ", err=True, nl=False)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise Failure("nothing was changed")

    def confirm_removal(self, yes: bool, question: Callable[[], str]) -> None:
        """For an erasure or a deletion, which takes the old copies of Redis's files along."""
        from continental_server.store.redis.compaction import copies_set_aside
        from continental_server.store.redis.embedded import redis_folder

        copies = [] if self.settings.redis_url else copies_set_aside(redis_folder(self.settings.data_dir))
        also = f" These copies of Redis's data, with other games in them, go too: {', '.join(map(str, copies))}."
        self.confirm(yes, lambda: question() + also * bool(copies))

    def say_where_traces_remain(self) -> None:
        """After an erasure or a deletion."""
        typer.echo("Earlier backups are not changed: if you restore one, do this again.", err=True)
        if self.settings.redis_url:
            typer.echo("Your Redis's files keep what was removed until you run BGREWRITEAOF there.", err=True)

    def show(self, value: object, *lines: str) -> None:
        if self.json:
            typer.echo(_json(value))
        else:
            _say(*lines)

    def stream(
        self,
        rows: Callable[["Admin"], AsyncIterator[_Result]],
        limit: int | None,
        heading: str,
        line: Callable[[_Result], str],
        nothing: str,
    ) -> None:
        """Prints each row as it is found. In JSON they make one array."""

        async def print_rows(admin: "Admin") -> int:
            count = 0
            async for row in rows(admin):
                if self.json:
                    typer.echo((",\n" if count else "[\n") + _json(row), nl=False)
                else:
                    _say(*([] if count else [heading]), line(row))
                if (count := count + 1) == limit:
                    break
            return count

        if not self.run(print_rows):
            self.show([], nothing)
        elif self.json:
            typer.echo("\n]")


def shared_options(
    context: typer.Context,
    data_dir: DataDirOption = None,
    redis_url: RedisUrlOption = None,
    archive: ArchiveOption = None,
    json: JsonOption = False,
) -> None:
    context.obj = {"data_dir": data_dir, "redis_url": redis_url, "archive": archive, "json": json}
    if context.invoked_subcommand is None:
        typer.echo(context.get_help())


def _options_after_command(
    context: typer.Context,
    data_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="As for `serve`.")] = None,
    redis_url: Annotated[str | None, typer.Option(metavar="URL", help="As for `serve`.")] = None,
    archive: Annotated[str | None, typer.Option(metavar="URL", help="As for `serve`.")] = None,
    json: JsonOption = False,
) -> Console:
    """These read no variables, which would win over an option before the command's name."""
    before = context.obj
    settings = storage_settings(
        data_dir or before["data_dir"], redis_url or before["redis_url"], archive or before["archive"]
    )
    return Console(settings, json or before["json"])


def with_console(command: Callable[..., None]) -> Callable[..., None]:
    """Makes a command of a function whose first parameter is a `Console`. Its options may also follow its name."""
    shared = inspect.signature(_options_after_command).parameters
    own = list(inspect.signature(command).parameters.values())[1:]

    @wraps(command)
    def run(**given: Any) -> None:
        require_local_server("run `continental admin` where the server runs")
        _show_warnings()
        command(_options_after_command(**{name: given.pop(name) for name in shared}), **given)

    parameters = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in (*own, *shared.values())]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def when(milliseconds: int | None) -> str:
    """In this machine's time zone."""
    return "" if milliseconds is None else time.strftime("%Y-%m-%d %H:%M", time.localtime(milliseconds / 1000))


def _show_warnings() -> None:
    """Such as that Redis's file was mended. A failure of the storage is left to the command's own last line."""
    import logging

    logging.basicConfig(format="continental: %(message)s")
    logging.getLogger("continental_server.tables.takeover").setLevel(logging.INFO)
    for part in ("store.archive", "store.capacity", "store.redis.router", "store.redis.shard", "tables.follower"):
        logging.getLogger(f"continental_server.{part}").setLevel(logging.ERROR)


def _say(*lines: str) -> None:
    from continental_cli.narration import plain

    for line in lines:
        typer.echo(plain(line).rstrip())


def _json(value: object) -> str:
    """In ASCII, so that a name cannot steer a terminal in this form either."""
    import json

    import msgspec

    return json.dumps(msgspec.to_builtins(value))
