"""What it costs to show a club's standings, after 1,000 games and after 10,000: python -m benchmarks.standings"""

import asyncio
import json
import random
import statistics
import tempfile
import urllib.request
from collections.abc import Callable
from pathlib import Path

import redis

from benchmarks.report import Report, Row, ratio
from benchmarks.servers import Server
from benchmarks.storage import Filled, serving, time_in_turns
from continental_server.club import members
from continental_server.runtime.settings import Settings
from continental_server.store.redis.embedded import embedded_redis
from continental_server.store.results import Result
from continental_server.store.storage import open_storage
from continental_server.tables import takeover
from continental_server.tables.service import new_table_id

GAMES = (1_000, 10_000)
MEMBERS, SEATS, ROUNDS, AT_ONCE = 50, 4, 3, 100


async def _add_results(folder: Path, url: str, games: int) -> str:
    """Gives a member's token."""
    rng = random.Random(1)
    async with open_storage(Settings(folder), url) as storage:
        await takeover.prepare(storage, shared=False)
        club = [await storage.players.create(f"Member {number}") for number in range(MEMBERS)]
        await members.close(storage, "Benchmark", "")

        def result() -> Result:
            players, totals = [player for player, _ in rng.sample(club, SEATS)], rng.sample(range(500), SEATS)
            seats: list[str | None] = [player.id for player in players]
            return Result(new_table_id(), 1, seats, [one.name for one in players], totals, [totals.index(min(totals))])

        for _ in range(games // AT_ONCE):
            await asyncio.gather(*(storage.results.add(result()) for _ in range(AT_ONCE)))
        return club[0][1]


def fill(folder: Path, games: int) -> Filled:
    with embedded_redis(folder) as url, redis.Redis.from_url(url) as client:
        client.config_set("appendfsync", "no")  # only while filling
        return Filled(folder, [], asyncio.run(_add_results(folder, url, games)), 0)


def showing(server: Server, token: str, games: int) -> Callable[[], None]:
    url, headers = f"http://127.0.0.1:{server.port}/v1/club/standings", {"Authorization": f"Bearer {token}"}
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def show() -> None:
        with opener.open(urllib.request.Request(url, headers=headers)) as reply:
            assert sum(row["games"] for row in json.load(reply)["rows"]) == games * SEATS

    return show


def first_showing(server: Server, show: Callable[[], None]) -> float:
    server.wait_until_idle()
    before = server.cpu_seconds()
    show()
    return sum(server.cpu_seconds().since(before))


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="continental-") as name:
        few, many = (fill(Path(name) / str(games), games) for games in GAMES)
        with serving(few) as small, serving(many) as large:
            sides = [(small, showing(small, few.token, GAMES[0])), (large, showing(large, many.token, GAMES[1]))]
            costs = {"folding every game afresh": [first_showing(*side) for side in sides]}
            rounds = [time_in_turns(sides) for _ in range(ROUNDS)]
    costs["showing"] = [statistics.median(timing.cpu for timing in side) for side in zip(*rounds, strict=True)]
    rows: list[Row] = [
        {"": what, f"{GAMES[0]:,} games": 1000 * low, f"{GAMES[1]:,} games": 1000 * high, "ratio": ratio(high, low)}
        for what, (low, high) in costs.items()
    ]
    print(Report(f"The standings of {MEMBERS} members", rows, ["CPU ms, of the server and Redis together."]))


if __name__ == "__main__":
    main()
