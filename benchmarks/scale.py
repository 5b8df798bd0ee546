"""10,000 connections at 2,500 tables on one node: latency, windows, memory, CPU, and a sweep of load."""

import resource

from benchmarks import plot, wire
from benchmarks.game import GameTable
from benchmarks.load import SEATS, Load, Sample
from benchmarks.report import Report, Row, percentile
from benchmarks.servers import Server, continental
from benchmarks.settings import Failure, Settings

TABLES = 2500
SECONDS_PER_MOVE = 3
# Enough for each table to have filled its memory of recent steps, and for tables to be out of step.
OPENING_MOVES = 24
SWEEP = (1, 2, 3, 4, 6, 8, 10, 12, 16)  # times the usual load


def size(settings: Settings) -> tuple[int, float]:
    """The number of tables, and the seconds between a table's moves."""
    return settings.size((TABLES, SECONDS_PER_MOVE), (40, 0.15))


async def open_crowd(server: Server, settings: Settings, tables: int, interval: float) -> Load:
    """Tables in steady play. A window lasts 5 s when moves are 3 s apart, and keeps that proportion."""
    if resource.getrlimit(resource.RLIMIT_NOFILE)[0] < (files := SEATS * tables + 500):
        raise Failure(f"this needs {files} open files: raise the hard limit with `ulimit -n`")
    load = Load(server)
    window_ms = max(50, round(interval * 5000 / SECONDS_PER_MOVE))
    await load.open(GameTable(load, settings.codec, number, window_ms) for number in range(tables))
    await load.play(lambda: load.sample.moves >= OPENING_MOVES * tables)
    await load.play_for(3 * interval, tables / interval)
    return load


def run(settings: Settings) -> list[Report]:
    tables, interval = size(settings)
    intervals = settings.size([interval, interval / 10], [interval / 10])
    rows = [wire.run(_measure_few(settings, tables // 10, apart)) for apart in intervals]
    row, memory, sweep = wire.run(_measure_many(settings, tables, interval))
    if settings.plot:
        title = f"Latency against load, at {SEATS * tables:,} connections"
        settings.plot.write_text(plot.latency_against_load(title, sweep), encoding="utf-8")
    notes = [
        "Latency runs from sending a move to the last of its four updates.",
        "A window that runs out is late by the time from `closes_at` to the last of the four updates.",
        "CPU includes the steps that close those windows, which do not count as moves.",
    ]
    return [Report("Scale", [*rows, row], notes), memory, Report("Latency against load", sweep)]


async def _measure_few(settings: Settings, tables: int, interval: float) -> Row:
    with continental() as server:
        load = await open_crowd(server, settings, tables, interval)
        sample = await load.play_for(2 * settings.seconds, tables / interval)
        load.close()
    return _row(tables, interval, sample)


async def _measure_many(settings: Settings, tables: int, interval: float) -> tuple[Row, Report, list[Row]]:
    with continental() as server:
        server.wait_until_idle()
        empty = server.resident_bytes()
        load = await open_crowd(server, settings, tables, interval)
        sample = await load.play_for(3 * settings.seconds, tables / interval)
        growth = server.resident_bytes().since(empty)
        kib = 1024 * SEATS * tables
        memory = Report(
            "Memory per connection, tables included",
            [{"KiB": sum(growth) / kib, "server": growth.server / kib, "Redis": growth.redis / kib}],
            [
                f"Growth of resident memory, {load.moves / tables:.0f} moves into each game; the part `growth` "
                "has Redis's share late in a game. The kernel's socket buffers are not counted."
            ],
        )
        sweep = await _sweep(load, settings, tables / interval)
        load.close()
    return _row(tables, interval, sample), memory, sweep


async def _sweep(load: Load, settings: Settings, usual_rate: float) -> list[Row]:
    """Stops at the first load that the machine cannot keep up."""
    rows: list[Row] = []
    for factor in settings.size(SWEEP, SWEEP[:2]):
        rate = factor * usual_rate
        await load.play_for(settings.seconds / 5, rate)
        sample = await load.play_for(settings.seconds, rate)
        own_share = 100 * sample.own_cpu / sample.seconds
        rows.append({"offered/s": rate, **sample.cost(), **sample.latency(), "clients' CPU %": own_share})
        if sample.moves < 0.8 * rate * sample.seconds:
            break
    return rows


def _row(tables: int, interval: float, sample: Sample) -> Row:
    return {
        "tables": tables,
        "s between moves": interval,
        **sample.cost(),
        **sample.latency(),
        "windows run out": len(sample.windows_late_ms),
        "late p99 ms": percentile(sample.windows_late_ms, 0.99),
    }
