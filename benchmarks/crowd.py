"""50,000 connections on workers, with chat, games ending and seekers; then a restart, and all come back at once."""

import asyncio
import math
import resource
import tempfile
import time
from contextlib import AbstractContextManager, ExitStack
from functools import partial

from benchmarks import wire
from benchmarks.cost import DEALS
from benchmarks.crowd_share import Share
from benchmarks.game import LONG_WINDOW_MS, GameTable, play_to_deals
from benchmarks.generators import Generators, generating
from benchmarks.load import SEATS, Load, Sample
from benchmarks.report import Report, Row, percentile
from benchmarks.seekers import Seekers
from benchmarks.servers import THIS_PROGRAM, Server, Usage, running
from benchmarks.settings import Failure, Settings

CONNECTIONS = 50_000
SECONDS_PER_MOVE = 30
WORKERS = 4
GENERATORS = 3
MOVES_PER_GAME, MOVES_PER_LAST_DEAL = 1000, 200
THINK_SECONDS = 5
# The windows that the quick opening moves left open all run out together, within this time.
SETTLING_SECONDS = 50


def run(settings: Settings) -> list[Report]:
    tables = (settings.connections or settings.size(CONNECTIONS, 100)) // SEATS
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < (files := SEATS * tables // GENERATORS + 500):
        raise Failure(f"this needs {files} open files: raise the hard limit with `ulimit -n`, or lower --connections")
    with tempfile.TemporaryDirectory(prefix="continental-") as folder:
        return wire.run(_measure(settings, tables, folder))


def _serve(settings: Settings, folder: str, port: int) -> AbstractContextManager[Server]:
    """With the default limits."""
    options = ["--port", str(port), "--workers", str(settings.size(WORKERS, 2)), "--log-level", "warning"]
    return running([*THIS_PROGRAM, "serve", "--data-dir", folder, *options], {})


async def _measure(settings: Settings, tables: int, folder: str) -> list[Report]:
    interval, count = settings.size((SECONDS_PER_MOVE, GENERATORS), (0.2, 1))
    with ExitStack() as outer, ExitStack() as first_life:
        server = first_life.enter_context(_serve(settings, folder, 0))
        server.wait_until_idle()
        empty = server.resident_bytes()
        numbers = [range(first, tables, count) for first in range(count)]
        shares = [partial(Share, server.port, settings.codec.subprotocol, some, interval) for some in numbers]
        crowd = outer.enter_context(generating(shares))
        games_per_second = tables / interval / MOVES_PER_GAME
        reports = await _play(settings, server, crowd, games_per_second)
        reports.append(_memory(server.resident_bytes().since(empty), SEATS * tables))

        await crowd.call(Share.expect_restart)
        stopped_at = time.time()
        first_life.close()
        ended_at = time.time()
        with _serve(settings, folder, server.port) as server:
            reports.append(await _come_back(settings, server, crowd, stopped_at, ended_at))
            outer.close()
        return reports


async def _play(settings: Settings, server: Server, crowd: Generators[Share], games_per_second: float) -> list[Report]:
    """A game at this pace lasts for hours, so further tables end theirs, and seekers come, as often as they would."""
    seconds = settings.size(3 * settings.seconds, 1)
    closing = Load(server)
    games = math.ceil(games_per_second * seconds)
    last_deals = [GameTable(closing, settings.codec, number, LONG_WINDOW_MS) for number in range(games)]
    await closing.open(last_deals)
    await play_to_deals(closing, last_deals, [DEALS] * games)
    await crowd.call(Share.open)
    await crowd.call(Share.start)
    await crowd.call(Share.play, settings.size(SETTLING_SECONDS, 0.3))
    seekers = Seekers(settings.codec, "people", THINK_SECONDS)

    async def end_games_and_seek() -> None:
        for table in last_deals:
            table.stop_at_deal(DEALS + 1)
            for _ in range(SEATS):
                await asyncio.gather(seekers.add(server.port), asyncio.sleep(0.9 * seconds / games / SEATS))

    cpu = server.cpu_seconds()
    shares, endings, _ = await asyncio.gather(
        crowd.call(Share.play, seconds),
        closing.play_for(seconds, 1.5 * games * MOVES_PER_LAST_DEAL / seconds),
        end_games_and_seek(),
    )
    used, samples = server.cpu_seconds().since(cpu), [sample for sample, _ in shares]
    seekers.close()
    closing.close()
    row = _latency(samples) | {
        "server's cores": used.server / seconds,
        "Redis's": used.redis / seconds,
        "clients'": sum(sample.own_cpu for sample in [*samples, endings]) / seconds,
    }
    notes = [
        f"In these {seconds:.0f} s the players heard {sum(heard for _, heard in shares):,} lines of chat.",
        f"Other tables made {endings.moves:,} moves and ended {endings.endings['games']} games.",
        str(seekers),
    ]
    return [Report("A crowd", [row], notes)]


def _latency(samples: list[Sample]) -> Row:
    latencies = [latency for sample in samples for latency in sample.latencies_ms]
    return {
        "moves/s": sum(sample.moves / sample.seconds for sample in samples),
        "card moves/s": sum(sample.card_moves / sample.seconds for sample in samples),
        **Sample(latencies_ms=latencies).latency(),
        "worst ms": max(latencies),
        "windows run out": len(late := [late for sample in samples for late in sample.windows_late_ms]),
        "late p99 ms": percentile(late, 0.99),
    }


def _memory(growth: Usage, connections: int) -> Report:
    kib = 1024 * connections
    row: Row = {"KiB": sum(growth) / kib, "server": growth.server / kib, "Redis": growth.redis / kib}
    note = "Growth of resident memory, tables included and the kernel's socket buffers not."
    return Report(f"Memory for each of {connections:,} connections", [row], [note])


async def _come_back(
    settings: Settings, server: Server, crowd: Generators[Share], stopped_at: float, ended_at: float
) -> Report:
    listening_at = time.time()
    own_cpu = sum(await crowd.call(Share.come_back))
    cpu = server.cpu_seconds()
    samples = [sample for sample, _ in await crowd.call(Share.play, settings.seconds)]
    returns = [each for share in await crowd.call(Share.returns) for each in share]
    back = [each.back_at - stopped_at for each in returns]
    row: Row = {
        "stopped, s": ended_at - stopped_at,
        "listening": listening_at - stopped_at,
        "half the tables whole": percentile(back, 0.5),
        "all back": max(back),
        "failed tries": sum(each.retries for each in returns),
        "clocks not restarted": sum(each.clocks_restarted_at < stopped_at for each in returns),
        "most s off a clock": max(0, *(each.back_at - max(each.clocks_restarted_at, stopped_at) for each in returns)),
        "p99 ms afterwards": _latency(samples)["p99 ms"],
    }
    notes = [
        "Times run from the signal that stops the server. All start to come back when the new one listens.",
        f"That took the new server {cpu.server:.1f} s of CPU, Redis {cpu.redis:.1f} s and the clients {own_cpu:.1f} s.",
        "No seat timed out, with turns of 60 s. A clock ran from its last restart until the table was whole.",
    ]
    return Report("A restart", [row], notes)
