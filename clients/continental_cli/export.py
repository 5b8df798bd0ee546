"""`continental export`: fetch many games' records from a server."""

import os
from collections.abc import AsyncIterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from continental_cli import connecting
from continental_cli.connecting import ServerOption, patiently
from continental_cli.failure import Failure
from continental_cli.records import TABLE_ID
from continental_protocol.commands import Ladder
from continental_protocol.handles import clean_handle

if TYPE_CHECKING:
    from continental_client import LeaguePages

# A server's default limit allows one address five, and the player may be using it for more than this.
DEFAULT_RATE = 4.0


def export(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Gets one file for each game that it lacks.")],
    ladder: Annotated[Ladder | None, typer.Option(case_sensitive=False, help="Fetch this ladder's games.")] = None,
    handle: Annotated[str | None, typer.Option("--handle", metavar="HANDLE", help="Fetch its rated games.")] = None,
    tournament: Annotated[str | None, typer.Option(metavar="LINK", help="Fetch this tournament's games.")] = None,
    server: ServerOption = None,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop when the folder has so many of them.")
    ] = None,
    rate: Annotated[
        float, typer.Option(min=0.01, max=1000, metavar="N", help="The most records to ask for in a second.")
    ] = DEFAULT_RATE,
) -> None:
    """Save the records of a ladder's, a handle's or a tournament's games. Run it again to resume or catch up."""
    from continental_cli.members import pages_of
    from continental_cli.tournament import find_tournament

    if sum(map(bool, [ladder, handle, tournament])) != 1:
        raise Failure("say which games to fetch, with one of --ladder, --handle and --tournament")
    try:
        handle = clean_handle(handle) if handle else ""
    except ValueError as error:
        raise Failure(f"--handle: {error}") from None

    async def fetch() -> None:
        address = await find_tournament(tournament, server) if tournament else connecting.locate(None, server)
        pages = await pages_of(address.server)
        if ladder:
            tables = _of_ladder(pages, ladder)
        else:
            tables = _of_tournament(pages, address.tournament) if tournament else _of_handle(pages, handle)
        await _save_all(pages, tables, folder.expanduser(), games, rate)

    connecting.run(fetch())


async def _of_handle(pages: "LeaguePages", handle: str) -> AsyncIterator[str]:
    cursor = None
    while True:
        page = await patiently(partial(pages.profile, handle, cursor))
        for game in page.games:
            yield game.table
        if not (cursor := page.next):
            return


async def _of_ladder(pages: "LeaguePages", ladder: Ladder) -> AsyncIterator[str]:
    """All handles are listed first, since the order changes as games end."""
    from continental_client import Code, Refused

    handles: list[str] = []
    cursor = None
    while (page := await patiently(partial(pages.ladder, ladder, cursor))).rows:
        handles += [row.handle for row in page.rows]
        if not (cursor := page.next):
            break
    for handle in handles:
        try:
            async for table in _of_handle(pages, handle):
                yield table
        except Refused as refusal:
            if refusal.code != Code.NOT_FOUND:  # the handle has been given up meanwhile
                raise


async def _of_tournament(pages: "LeaguePages", tournament: str) -> AsyncIterator[str]:
    for number in range(1, (await patiently(partial(pages.standings, tournament))).round + 1):
        for game in (await patiently(partial(pages.standings, tournament, number))).tables:
            if game.played:
                yield game.table


async def _save_all(
    pages: "LeaguePages", tables: AsyncIterator[str], folder: Path, most: int | None, rate: float
) -> None:
    import asyncio
    import time

    seen: set[str] = set()
    saved = had = 0
    next_at, problems = 0.0, []
    try:
        async for table in tables:
            if table in seen or not TABLE_ID.fullmatch(table):
                continue
            seen.add(table)
            if (file := folder / f"{table}.json").exists():
                had += 1
            else:
                await asyncio.sleep(next_at - time.monotonic())
                next_at = time.monotonic() + 1 / rate
                if problem := await _save(pages, table, file):
                    problems.append(problem)
                    typer.echo(f"Left out {table}: {problem}", err=True)
                elif (saved := saved + 1) % 100 == 0:
                    typer.echo(f"{saved:,} saved so far.", err=True)
            if saved + had == most:
                break
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"cannot save in {folder}: {error.strerror}") from None
    except BaseException:
        if saved:
            typer.echo(f"Stopped after {saved:,} games. Run the same command again to go on.", err=True)
        raise
    left_out = f", and left out {len(problems):,}" if problems else ""
    typer.echo(f"Saved {saved:,} game{'s' * (saved != 1)} in {folder}, which had {had:,} already{left_out}.")


async def _save(pages: "LeaguePages", table: str, file: Path) -> str | None:
    """Why the game has no sound record, or None once it is saved whole."""
    from continental_cli.narration import plain
    from continental_client import Code, Refused
    from continental_table.verify import BadRecord, verify

    try:
        data = await patiently(partial(pages.record, table))
        if verify(data).table != table:
            return "the server gave another game's record"
    except BadRecord as error:
        return str(error)
    except Refused as refusal:
        if refusal.code not in (Code.NO_SUCH_TABLE, Code.NOT_FOUND, Code.NOT_ALLOWED):
            raise
        return plain(refusal.message)
    file.parent.mkdir(parents=True, exist_ok=True)
    (unfinished := file.with_suffix(f".{os.getpid()}.part")).write_bytes(data)
    unfinished.replace(file)
    return None
