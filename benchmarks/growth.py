"""Whether a move, or coming back to a table, costs more late in a game than early."""

import asyncio
import time
from typing import Any

import redis.asyncio as redis_py

from benchmarks import wire
from benchmarks.cost import DEALS, PACES
from benchmarks.game import Client, GameTable, play_to_deals
from benchmarks.load import Load
from benchmarks.report import Report, Row, percentile, ratio
from benchmarks.servers import Server, continental
from benchmarks.settings import Failure, Settings
from continental_protocol import commands as cmd
from continental_protocol import frames

TABLES = 50
STEPS_BACK = 3
RETURNS_PER_TABLE = 6
# Later contracts are harder to search. With one contract throughout, only the game's length differs.
LADDERS: dict[str, dict[str, Any] | None] = {
    "usual": None,
    "one contract": {"contracts": [{"trios": 1, "straights": 1}] * DEALS},
}


def run(settings: Settings) -> list[Report]:
    moves: list[Row] = []
    returns: list[Row] = []
    for ladder in settings.size(list(LADDERS), ["one contract"]):
        wire.run(_measure(ladder, settings, moves, returns))
    for rows, figure in ((moves, "CPU µs/move"), (returns, "CPU µs/return")):
        for early, late in zip(rows[::2], rows[1::2], strict=True):
            late["late/early"] = ratio(late[figure], early[figure])
    return [
        Report("Cost through a game", moves, ["Paced. The last deal includes making the game's archive."]),
        Report("Coming back", returns, [f"`join` with `after` {STEPS_BACK} steps back, on a node without the table."]),
    ]


async def _measure(ladder: str, settings: Settings, moves: list[Row], returns: list[Row]) -> None:
    count, rate = settings.size((TABLES, PACES["paced"]), (4, None))
    with continental() as server, continental(beside=server) as other:
        load = Load(server)
        await load.open(GameTable(load, settings.codec, number) for number in range(4))
        await load.play_for(settings.size(2, 0.05))  # a cold interpreter would count against the first deal
        load.close()

        load, empty = Load(server), await _redis_bytes(server)
        tables = [GameTable(load, settings.codec, number, 60_000, LADDERS[ladder]) for number in range(count)]
        await load.open(tables)

        async def come_back(moment: str) -> None:
            stored = (await _redis_bytes(server) - empty) / count / 1024
            returns.append({"contracts": ladder, "when": moment, **await _returns(other, tables, settings)})
            returns[-1]["Redis KiB/table"] = stored

        async def play_deal(deal: int) -> None:
            sample = await play_to_deals(load, tables, [deal + 1] * count, rate)
            moves.append({"contracts": ladder, "deal": deal, "moves": sample.moves, **sample.cost()})

        await play_deal(1)
        await come_back("after deal 1")
        await play_to_deals(load, tables, [DEALS] * count)
        await come_back(f"after deal {DEALS - 1}")
        await play_deal(DEALS)
        load.close()


async def _returns(node: Server, tables: list[GameTable], settings: Settings) -> Row:
    """In each round a player of every table comes back and then drops, so that the node forgets the table."""
    latencies_ms: list[float] = []
    cpu: list[float] = []
    home = tables[0].load.server  # whose child Redis is
    for _ in range(1 + settings.size(RETURNS_PER_TABLE, 1)):
        clients = [Client(settings.codec) for _ in tables]
        for client, table in zip(clients, tables, strict=True):
            await client.connect(node.port, table.clients[0].token)
        before = node.cpu_seconds(), home.cpu_seconds()
        for client, table in zip(clients, tables, strict=True):
            began = time.perf_counter()
            snapshot = await client.ask(cmd.Join(table.id, after=table.seq - STEPS_BACK), frames.Snapshot)
            latencies_ms.append(1000 * (time.perf_counter() - began))
            if len(snapshot.missed or ()) < STEPS_BACK:
                raise Failure("a snapshot lacked the missed steps")
        cpu.append(node.cpu_seconds().since(before[0]).server + home.cpu_seconds().since(before[1]).redis)
        for client in clients:
            client.socket.close()
        await asyncio.sleep(0.1)
    del cpu[0], latencies_ms[: len(tables)]  # the first round warms the node
    return {
        "steps so far": round(sum(table.seq for table in tables) / len(tables)),
        "CPU µs/return": 1e6 * sum(cpu) / len(latencies_ms),
        "p50 ms": percentile(latencies_ms, 0.5),
        "p99 ms": percentile(latencies_ms, 0.99),
    }


async def _redis_bytes(server: Server) -> int:
    """Of live tables' logs and checkpoints."""
    async with redis_py.Redis.from_url(server.redis_url) as redis:
        keys = [key for part in ("log", "checkpoints") for key in await redis.keys(f"continental:*:{part}")]
        return sum([await redis.memory_usage(key, samples=0) or 0 for key in keys])
