"""What a finished game still takes in Redis once it is archived, and whether many of them slow the server down."""

import argparse
import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
import urllib.request
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import redis
from websockets.sync.client import connect

from benchmarks.report import Report, Row, ratio
from benchmarks.servers import Server, running
from continental_protocol.commands import CreateTable
from continental_server.runtime.settings import Limits, Settings
from continental_server.store.game_lists import PAGE
from continental_server.store.players import Player
from continental_server.store.redis.embedded import embedded_redis
from continental_server.store.storage import Storage, open_storage
from continental_server.tables import takeover
from continental_server.tables.replica import refold
from continental_server.tables.service import new_secret, new_table_id
from continental_server.tables.settling import Settler
from continental_table.entries import AnyEntry, BotAdded, EndedEarly, Joined, Tick
from continental_table.setup import first_entry

AT_ONCE = 100
CLUB = 50
FEW = 1_000
REQUESTS = 100

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Mix(NamedTuple):
    """Who plays: so many people at a table of so many seats, out of `players`, or with None all new for each game."""

    name: str
    people: int
    seats: int = 4
    players: int | None = CLUB


CLUB_MIX = Mix(f"4 people of a club of {CLUB}", 4)
OTHER_MIXES = (
    Mix(f"1 person of {CLUB}, 3 house bots", 1),
    Mix(f"8 people of {CLUB}", 8, seats=8),
    Mix("4 people of 1,000", 4, players=1000),
    Mix("4 people who play only this game", 4, players=None),
)


class Timing(NamedTuple):
    """In seconds: how long a client waited, and the CPU that the server and Redis used."""

    waited: float
    cpu: float


class Filled(NamedTuple):
    """A data directory with its games, the token of a player who has some, and what Redis grew by."""

    folder: Path
    tables: list[str]
    token: str
    redis_bytes: int


def fill(folder: Path, mix: Mix, games: int) -> Filled:
    settings = Settings(folder, limits=Limits(keep_record_seconds=0.001))
    with embedded_redis(folder) as url, redis.Redis.from_url(url) as client:
        client.config_set("appendfsync", "no")  # only while filling
        before = _data_bytes(client)
        tables, token = asyncio.run(_play_all(settings, url, mix, games))
        return Filled(folder, tables, token, _data_bytes(client) - before)


def _data_bytes(client: redis.Redis) -> int:
    """All of Redis's memory but its buffers, so keys, hash tables and the allocator's rounding count."""
    memory: Any = client.info("memory")
    return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])


async def _play_all(settings: Settings, url: str, mix: Mix, games: int) -> tuple[list[str], str]:
    rng, tables = random.Random(1), list[str]()
    async with open_storage(settings, url) as storage:
        await takeover.prepare(storage)

        async def enrol(number: int) -> tuple[Player, str]:
            player, token = await storage.players.create(f"Player {number:05}")
            await storage.players.keep_for_good(player)
            return player, token

        club = await asyncio.gather(*map(enrol, range(mix.players or 1)))

        async def play() -> str:
            people = rng.sample(club, mix.people) if mix.players else [await enrol(n) for n in range(mix.people)]
            return await _play(storage, mix.seats, [player for player, _ in people])

        while len(tables) < games:
            tables += await asyncio.gather(*(play() for _ in range(min(AT_ONCE, games - len(tables)))))
    return tables, club[0][1]


async def _play(storage: Storage, seats: int, people: list[Player]) -> str:
    """A game that is dealt, ended at once and settled. What stays in Redis does not depend on a game's length."""
    table_id, setup = new_table_id(), first_entry(CreateTable({"players": seats}), new_secret(), people[0].id)
    joins = [Joined(player.id, player.name) for player in people]
    entries: list[AnyEntry] = [setup, *joins, *[BotAdded("normal")] * (seats - len(people)), Tick(), EndedEarly()]
    log = storage.tables.log(table_id)
    await storage.jobs.lease(table_id)
    await asyncio.gather(*(storage.lists.add_seat(player.id, table_id) for player in people))
    await log.create(entries, "abcdef", unattended=False)
    stored = await storage.tables.find(table_id)
    table, _ = refold(table_id, stored.segment)
    assert table.game
    table.game.scores = [[300] * seats]  # totals of a whole game's size
    await Settler(storage).settle(table, stored.last_id)
    # The stream would stay half a minute, for other nodes to read.
    assert await storage.redis.call("TTL", log.key) > 0
    await storage.redis.call("DEL", log.key)
    assert (await log.probe()).finished
    return table_id


def rewrite_append_only_file(folder: Path) -> None:
    """As Redis does by itself whenever the file has doubled and is past 64 MB."""
    with embedded_redis(folder) as url, redis.Redis.from_url(url) as client:
        client.bgrewriteaof()
        while client.info("persistence")["aof_rewrite_in_progress"]:
            time.sleep(0.05)


@contextmanager
def serving(filled: Filled) -> Iterator[Server]:
    command = [sys.executable, "-c", "from continental_cli.main import main; main()", "serve", "--port", "0"]
    command += ["--rate-limits", "off", "--log-level", "warning", "--data-dir", str(filled.folder)]
    with running(command, {}) as server:
        _get(server, "/readyz")
        yield server


def _get(server: Server, path: str) -> None:
    with _DIRECT.open(f"http://127.0.0.1:{server.port}{path}") as reply:
        reply.read()


def time_start_up(filled: Filled) -> Timing:
    began = time.perf_counter()
    with serving(filled) as server:
        waited = time.perf_counter() - began
        server.wait_until_idle()
        return Timing(waited, sum(server.cpu_seconds()))


@contextmanager
def reading(filled: Filled) -> Iterator[tuple[Server, dict[str, Callable[[], None]]]]:
    """A warm server, and the requests to time on it."""
    rng = random.Random(2)
    with serving(filled) as server, connect(f"ws://127.0.0.1:{server.port}/v1/ws", proxy=None) as socket:

        def record() -> None:
            _get(server, f"/v1/tables/{rng.choice(filled.tables)}/record")

        def page() -> None:
            socket.send('{"type": "list_games"}')
            assert len(json.loads(socket.recv())["games"]) == PAGE

        socket.send(json.dumps({"type": "hello", "token": filled.token}))
        socket.recv()
        record()
        server.wait_until_idle()
        yield server, {"a record": record, "a page of a player's list": page}


def time_in_turns(sides: list[tuple[Server, Callable[[], None]]]) -> list[Timing]:
    """One request to each server in turn."""
    before, waits = [server.cpu_seconds() for server, _ in sides], [list[float]() for _ in sides]
    for _ in range(REQUESTS):
        for (_server, request), own in zip(sides, waits, strict=True):
            began = time.perf_counter()
            request()
            own.append(time.perf_counter() - began)
    return [
        Timing(statistics.median(own), sum(server.cpu_seconds().since(earlier)) / REQUESTS)
        for (server, _), earlier, own in zip(sides, before, waits, strict=True)
    ]


def speed(few: Filled, many: Filled, rounds: int) -> Report:
    """The two directories take turns, so that other load on the machine falls on both."""
    samples = defaultdict[str, dict[Path, list[Timing]]](lambda: defaultdict(list))
    for filled in (few, many) * rounds:
        samples["start-up, Redis's file as it was written"][filled.folder].append(time_start_up(filled))
    for filled in (few, many):
        rewrite_append_only_file(filled.folder)
    for filled in (few, many) * rounds:
        samples["start-up, after Redis has rewritten it"][filled.folder].append(time_start_up(filled))
    with reading(few) as small, reading(many) as large:
        for name in [*small[1]] * rounds:
            timings = time_in_turns([(server, requests[name]) for server, requests in (small, large)])
            for filled, timing in zip((few, many), timings, strict=True):
                samples[name][filled.folder].append(timing)

    def row(name: str) -> Row:
        cells: Row = {"": name}
        for field, unit in enumerate(("ms", "CPU ms")):
            low, high = (1000 * statistics.median(t[field] for t in samples[name][f.folder]) for f in (few, many))
            cells |= {f"{unit}, {len(few.tables):,}": low, f"{unit}, {len(many.tables):,}": high}
            cells[f"ratio of {unit}"] = ratio(high, low)
        return cells

    note = f"The median of {rounds} rounds, of {REQUESTS} requests each. CPU is the server's and Redis's together."
    return Report("Speed, by the number of finished games", list(map(row, samples)), [note])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.storage", description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, metavar="N", help="compared with 1,000 (default: 10,000)")
    parser.add_argument("--rounds", type=int, default=3, metavar="N", help="of each timing (default: 3)")
    parser.add_argument("--only-club", action="store_true", help="leave out the other mixes of players")
    arguments = parser.parse_args()
    if arguments.games <= FEW or arguments.rounds < 1:
        parser.error("--games must be above 1,000, and --rounds at least 1")
    with tempfile.TemporaryDirectory(prefix="continental-") as name:
        mixes = (CLUB_MIX, *(() if arguments.only_club else OTHER_MIXES))
        filled = [fill(Path(name) / str(number), mix, arguments.games) for number, mix in enumerate(mixes)]
        rows: list[Row] = [
            {"who plays": mix.name, "bytes a game": each.redis_bytes // arguments.games}
            for mix, each in zip(mixes, filled, strict=True)
        ]
        title = f"Redis's memory for {arguments.games:,} archived games"
        print(Report(title, rows, ["The players, their tokens and their lists are included."]), flush=True)
        print(speed(fill(Path(name) / "few", CLUB_MIX, FEW), filled[0], arguments.rounds))


if __name__ == "__main__":
    main()
