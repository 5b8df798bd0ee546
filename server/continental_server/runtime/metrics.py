"""Prometheus metrics. No label names a table or a player."""

import asyncio
import os
from bisect import bisect_right
from typing import Literal, TypeAlias, get_args

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, generate_latest, multiprocess

from continental_protocol.errors import Code
from continental_server.runtime.version import VERSION

# With several workers each writes its values to files in this folder, and any of them can add them up.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

Disturbance: TypeAlias = Literal[
    "redis_lost", "stall", "clock_step", "write_failed", "node_silent", "node_stopping", "surge", "standstill", "late"
]

_GATHER_SECONDS = 0.05
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class _BulkHistogram(Histogram):
    """Takes many values at once. One by one, they would cost a fiftieth of a move's CPU."""

    def observe_all(self, values: list[float]) -> None:
        self._sum.inc(sum(values))
        ordered, counted = sorted(values), 0
        for bound, bucket in zip(self._upper_bounds, self._buckets, strict=True):
            if count := bisect_right(ordered, bound) - counted:
                bucket.inc(count)
                counted += count


_build = Gauge("continental_build_info", "Always 1, with the server's version.", ["version"], multiprocess_mode="max")
_build.labels(VERSION).set(1)
connections = Gauge("continental_connections", "Open websockets.", multiprocess_mode="livesum")
tables = Gauge("continental_tables", "Tables loaded, counted once on each process.", multiprocess_mode="livesum")
tables_created = Counter("continental_tables_created", "Tables created.")
_moves = Counter("continental_moves", "Players' moves accepted.")
_move_latency = _BulkHistogram(
    "continental_move_latency_seconds", "From reading a move to sending it on.", buckets=_SECONDS
)
timer_delay = Histogram("continental_timer_delay_seconds", "From a deadline to its step.", buckets=_SECONDS)
late_timers = Counter("continental_late_timers", "Deadlines enforced more than 100 ms late.")
clock_restarts = Counter(
    "continental_clock_restarts", "Times that a table's clocks started afresh, by what had disturbed play.", ["reason"]
)
costly_commands = Counter("continental_costly_commands", "Commands that took longer than `costly_command_ms`.")
errors = Counter("continental_errors", "Commands refused, by `code`.", ["code"])
drops = Counter("continental_drops", "Connections that the server closed, by `reason`.", ["reason"])
faults = Counter("continental_faults", "Unexpected exceptions in the server, by `where`. Each is logged.", ["where"])
bot_fallbacks = Counter("continental_bot_fallbacks", "Moves made for a house bot that failed or was late.")
archive_errors = Counter("continental_archive_errors", "Failed attempts to use the archive.")
stalled_tables = Gauge(
    "continental_stalled_tables", "Tables that are run, and are 10 s past a deadline.", multiprocess_mode="livesum"
)


def _shared_gauge(name: str, meaning: str) -> Gauge:
    """For a figure that all workers measure alike."""
    return Gauge(f"continental_{name}", meaning, multiprocess_mode="livemostrecent")


unsettled_games = _shared_gauge("unsettled_games", "Finished games that wait to be listed or archived.")
redis_up = _shared_gauge("redis_up", "1 while every master of Redis answers and takes writes.")
redis_memory = _shared_gauge("redis_memory_bytes", "Memory that Redis uses, over all masters.")
redis_memory_share = _shared_gauge("redis_memory_ratio", "The share of its limit that the fullest master uses.")
disk_free = _shared_gauge("disk_free_bytes", "Free space on the fuller disk of the data and the archive.")
backup_age = _shared_gauge(
    "backup_age_seconds", "The age of the newest daily backup: +Inf until there is one, and NaN if none is to be taken."
)
storage_full = _shared_gauge("storage_full", "1 while new tables are refused for lack of room.")

DROP_REASONS = (
    "not_reading", "silent", "no_hello", "too_big", "too_many_connections", "table_reloaded", "cut_off", "signed_out",
)  # fmt: skip

# Prometheus sees no rise in a series that is born at 1.
for _reason in DROP_REASONS:
    drops.labels(_reason)
for _reason in get_args(Disturbance):
    clock_restarts.labels(_reason)
for _code in Code:
    errors.labels(_code)


_uncounted: list[float] = []


def count_move(seconds: float) -> None:
    """Moves are entered in the metrics a few at a time, which costs much less than one by one."""
    if not _uncounted:
        asyncio.get_running_loop().call_later(_GATHER_SECONDS, _enter_moves)
    _uncounted.append(seconds)


def _enter_moves() -> None:
    _moves.inc(len(_uncounted))
    _move_latency.observe_all(_uncounted)
    _uncounted.clear()


def render() -> bytes:
    _enter_moves()
    if SHARED_FOLDER_VARIABLE not in os.environ:
        return generate_latest(REGISTRY)
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def forget_worker(pid: int) -> None:
    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
