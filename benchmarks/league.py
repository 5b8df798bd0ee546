"""Whether many handles slow the league's pages down, and how soon a crowd of seeking bots is seated."""

import argparse
import asyncio
import json
import random
import resource
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.report import Report, Row, ratio
from benchmarks.servers import Server, continental
from benchmarks.storage import REQUESTS, time_in_turns
from continental_server.league.rater import Rater
from continental_server.runtime.settings import Settings
from continental_server.store.results import ContestResult, Result
from continental_server.store.storage import Storage, open_storage
from continental_server.tables.service import new_table_id

FEW = 1_000
AT_ONCE = 500
# The handle whose profile is fetched has played this many games.
CAREER = 200

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Costs(NamedTuple):
    """Redis's bytes for each handle, for a handle's first rating and for a later game; and the fold's CPU time."""

    handle: float
    first_rating: float
    later_game: float
    fold_ms: float


async def fill(server: Server, handles: int) -> Costs:
    """Gives each handle a rated game, through the results log and the fold, and then some of them many more."""
    chance, players = random.Random(1), [f"{number:016x}" for number in range(handles)]
    settings = Settings(Path(tempfile.gettempdir()), redis_url=server.redis_url)
    async with open_storage(settings, server.redis_url) as storage:

        async def enter(tables: list[list[str]]) -> None:
            for start in range(0, len(tables), AT_ONCE):
                await asyncio.gather(
                    *(storage.results.add(_result(t, chance)) for t in tables[start : start + AT_ONCE])
                )

        async def fold() -> None:
            while not await Rater(storage).catch_up():  # the server's own rater joins in
                await asyncio.sleep(0.2)

        empty = await _used(storage)
        for start in range(0, handles, AT_ONCE):
            some = players[start : start + AT_ONCE]
            await asyncio.gather(*(storage.league.handles.claim(one, f"bot-{int(one, 16)}", True) for one in some))
        registered = await _used(storage)
        await enter([players[start : start + 4] for start in range(0, handles - 3, 4)])
        await fold()
        rated, began = await _used(storage), time.process_time() + sum(server.cpu_seconds())
        await enter([players[start : start + 4] for start in range(0, 40, 4)] * CAREER)
        await fold()
        games, spent = 10 * CAREER, time.process_time() + sum(server.cpu_seconds()) - began
        later = (await _used(storage) - rated) / games
    return Costs((registered - empty) / handles, (rated - registered) / handles, later, 1000 * spent / games)


def _result(players: list[str], chance: random.Random) -> Result:
    names, totals = [f"bot-{int(player, 16)}" for player in players], chance.sample(range(130, 400), 4)
    contest, winners = ContestResult("ladder:bots", [None] * 4, []), [totals.index(min(totals))]
    return Result(new_table_id(), int(time.time() * 1000), [*players], names, totals, winners, contest=contest)


async def _used(storage: Storage) -> int:
    return sum(master.used for master in await storage.redis.memory())


def pages(handles: int, rounds: int) -> list[Report]:
    with continental() as small, continental() as large:
        sides = ((small, FEW), (large, handles))
        costs = [asyncio.run(fill(server, count)) for server, count in sides][-1]
        paths: dict[str, Callable[[int], str]] = {
            "the ladder's first page": lambda count: "ladders/bots",
            "a page in its middle": lambda count: f"ladders/bots?cursor={count // 2}",
            f"a profile with {CAREER} games": lambda count: "players/bot-7",
        }
        for server, _ in sides:
            server.wait_until_idle()
        rows: list[Row] = []
        for name, path in paths.items():
            requests = [(server, _getter(server, path(count))) for server, count in sides]
            timings = [time_in_turns(requests) for _ in range(rounds)]
            rows.append({"": name})
            for field, unit in enumerate(("ms", "CPU ms")):
                low, high = (1000 * statistics.median(both[side][field] for both in timings) for side in (0, 1))
                rows[-1] |= {
                    f"{unit}, {FEW:,}": low,
                    f"{unit}, {handles:,}": high,
                    f"ratio of {unit}": ratio(high, low),
                }
    note = f"The median of {rounds} rounds of {REQUESTS} requests. CPU is the server's and Redis's together."
    stored: Row = {
        "bytes for a handle": costs.handle,
        "for its first game's share and rating": costs.first_rating,
        "for a later game's result and ratings": costs.later_game,
        "CPU ms to enter and fold a game": costs.fold_ms,
    }
    return [Report("Pages, by the number of handles", rows, [note]), Report("Costs", [stored])]


def _getter(server: Server, path: str) -> Callable[[], None]:
    def get() -> None:
        with _DIRECT.open(f"http://127.0.0.1:{server.port}/v1/{path}") as reply:
            page = json.load(reply)
        assert len(page.get("rows") or page["games"]) >= 50

    return get


async def crowd(server: Server, bots: int) -> Report:
    """All seek in one moment, and each joins its table as soon as it is matched."""

    async def until(socket: ClientConnection, kind: str, **command: object) -> dict[str, Any]:
        await socket.send(json.dumps(command))
        while (frame := json.loads(await socket.recv()))["type"] != kind:
            assert frame["type"] != "error", frame
        return dict(frame)

    async def sign_up(number: int) -> ClientConnection:
        socket = await sockets.enter_async_context(
            connect(f"ws://127.0.0.1:{server.port}/v1/ws", proxy=None, close_timeout=0)
        )
        await until(socket, "welcome", type="hello", name="Bot")
        await until(socket, "ok", type="register", handle=f"bot-{number}", bot=True)
        return socket

    async def get_seated(socket: ClientConnection) -> tuple[float, float, str]:
        table = (await until(socket, "matched", type="seek", ladder="bots"))["table"]
        matched = time.perf_counter() - began
        await until(socket, "snapshot", type="join", table=table)
        return matched, time.perf_counter() - began, table

    async with AsyncExitStack() as sockets:
        crowd = [await sign_up(number) for number in range(bots)]
        server.wait_until_idle()
        used, began = server.cpu_seconds(), time.perf_counter()
        matched, seated, tables = zip(*await asyncio.gather(*map(get_seated, crowd)), strict=True)
        row: Row = {
            "bots": bots,
            "tables": len(set(tables)),
            "all matched, s": max(matched),
            "all seated, s": max(seated),
        }
        return Report("A crowd that seeks at once", [row | {"CPU, s": sum(server.cpu_seconds().since(used))}])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.league", description=__doc__)
    parser.add_argument("--only", choices=["pages", "crowd"])
    parser.add_argument("--handles", type=int, default=100_000, metavar="N", help="compared with 1,000")
    parser.add_argument("--bots", type=int, default=1_000, metavar="N", help="that seek at once")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="of each page's timing")
    arguments = parser.parse_args()
    if arguments.handles <= FEW or min(arguments.bots, arguments.rounds) < 1:
        parser.error("--handles must be above 1,000, and --bots and --rounds at least 1")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if arguments.only != "crowd":
        print(*pages(arguments.handles, arguments.rounds), sep="\n")
    if arguments.only != "pages":
        with continental() as server:
            print(asyncio.run(crowd(server, arguments.bots)))


if __name__ == "__main__":
    main()
