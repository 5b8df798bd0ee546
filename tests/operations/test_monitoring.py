"""The metrics move when they should, the alerts follow them, and the log says who was disconnected by a limit."""

import json
import os
import re
import shutil
import subprocess

import pytest
from prometheus_client import Histogram

from continental_server.runtime import metrics
from continental_server.runtime.metrics import DROP_REASONS
from tests.keeping.games import BRIEFLY, finished_game
from tests.server.peer import eventually, metric
from tests.support.deployments import ask
from tests.support.manual import ROOT, page, rows
from tests.support.servers import Redis, Server

RULES = ROOT / "docs" / "operate" / "alerts.yml"

# Workers import this too, which a patch of the first process would not reach.
IMPATIENT = """
from continental_server.net import node
from continental_server.store import capacity
from continental_server.tables import umpire
umpire.STALL_MS, node.PROBE_SECONDS, capacity.MEASURE_SECONDS = 200, 0.1, 0.1
"""

# For each alert: a series, its values while all is well and while it is not, and the minutes until the alert fires.
SLOW = 'continental_move_latency_seconds_bucket{le="%s"}'
TROUBLES = {
    "NodeDown": ("up", "1x60", "0x60", 2),
    "RedisUnavailable": ("continental_redis_up", "1x60", "0x60", 1),
    "TablesStalled": ("continental_stalled_tables", "0x60", "1x60", 1),
    "StorageFull": ("continental_storage_full", "0x60", "1x60", 1),
    "RedisMemoryHigh": ("continental_redis_memory_ratio", "0.6x60", "0.75x60", 10),
    "DiskLow": ("continental_disk_free_bytes", "3e9x60", "2e9x60", 10),
    "ArchiveFailing": ("continental_archive_errors_total", "7x60", "0+10x60", 6),
    "GamesUnsettled": ("continental_unsettled_games", "1 1 0x58", "1 1 0 " * 20, 30),
    "BackupOld": ("continental_backup_age_seconds", "9e4x60", "2e5x60", 30),
    "MovesSlow": (SLOW % "0.25", "0+100x60", "0+90x60", 11),
    "Faults": ('continental_faults_total{where="table"}', "1x60", "0 1x59", 1),
}
STEADY = {"continental_redis_memory_bytes": "1e9x60", SLOW % "1": "0+100x60", SLOW % "+Inf": "0+100x60"}


def promtool(*arguments):
    if not shutil.which("promtool"):
        (pytest.fail if os.environ.get("SKIP_NOTHING") else pytest.skip)("needs promtool (Debian's prometheus)")
    result = subprocess.run(["promtool", *map(str, arguments)], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr


def scenario(changed, firing_by_minute):
    def labelled(series):
        name, _, labels = series.removesuffix("}").partition("{")
        return f'{name}{{job="continental", instance="node", {labels}}}'

    def check(minute, alerts):
        samples = [{"labels": f'{{alertname="Continental{alert}"}}', "value": 1} for alert in alerts]
        firing = 'count by (alertname) (ALERTS{alertstate="firing"})'
        return {"expr": firing, "eval_time": f"{minute}m", "exp_samples": samples}

    values = STEADY | {series: well for series, well, *_ in TROUBLES.values()} | changed
    return {
        "interval": "1m",
        "input_series": [{"series": labelled(series), "values": each.strip()} for series, each in values.items()],
        "promql_expr_test": [check(*moment) for moment in firing_by_minute.items()],
    }


def test_each_alert_fires_for_its_own_trouble_and_not_before_its_time(tmp_path):
    promtool("check", "rules", RULES)
    tests = [scenario({}, {minute: [] for minute in range(0, 60, 4)})]
    tests += [scenario({series: ill}, {due - 1: [], due: [name]}) for name, (series, _, ill, due) in TROUBLES.items()]
    (tmp_path / "tests.yml").write_text(json.dumps({"rule_files": [str(RULES)], "tests": tests}))
    promtool("test", "rules", tmp_path / "tests.yml")

    shutil.copy(RULES, tmp_path)
    (tmp_path / "prometheus.yml").write_text(page("monitoring").partition("```yaml")[2].partition("```")[0])
    promtool("check", "config", tmp_path / "prometheus.yml")


def test_the_manual_has_every_alert_and_reason_and_the_alerts_use_real_metrics(server):
    rules = RULES.read_text()
    alerts = re.findall(r"alert: (\w+)\n(?:.*\n)+?.*severity: (\w+)", rules)
    assert [(row[0].strip("`"), row[1]) for row in rows("monitoring", "alert")] == alerts
    assert [name for name, _ in alerts] == [f"Continental{name}" for name in TROUBLES]
    assert {row[0].strip("`") for row in rows("monitoring", "`reason` of a drop")} == set(DROP_REASONS)
    served = set(re.findall(r"^continental_\w+", server.get("/metrics")[1].decode(), re.MULTILINE))
    assert set(re.findall(r"continental_\w+", rules)) <= served


async def test_the_figures_of_trouble_rise_and_fall_with_several_workers(launch, peers, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(IMPATIENT)
    redis, archive = launch(Redis), tmp_path / "archive"
    server = launch(Server, redis, "--archive", archive, "--workers", 2, *BRIEFLY, env={"PYTHONPATH": str(tmp_path)})

    async def until(**figures):
        await eventually(lambda: {name: metric(server, name) for name in figures} == figures)

    await until(redis_up=1, stalled_tables=0, storage_full=0, redis_memory_ratio=0, archive_errors_total=0)
    assert metric(server, "disk_free_bytes") == pytest.approx(shutil.disk_usage(tmp_path).free, rel=0.2)
    archive.rename(tmp_path / "unmounted")
    await finished_game(peers, server)
    _, (ada,) = await peers.seated(server, humans=1, timing={"turn_ms": 1000, "bot_ms": 800})
    await until(unsettled_games=1)
    assert metric(server, "archive_errors_total") > 0

    ask(redis, "CONFIG", "SET", "maxmemory", 100_000)
    await until(redis_up=0, stalled_tables=1, storage_full=1)
    assert metric(server, "redis_memory_ratio") == pytest.approx(metric(server, "redis_memory_bytes") / 1e5, rel=0.5)

    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    await until(redis_up=1, stalled_tables=0, storage_full=0)
    await ada.event("clocks_restarted")


async def test_the_log_names_who_was_disconnected_by_a_limit_once_a_minute(limited, peers):
    server = limited(hello_seconds=0.5, connections_per_address=2, outbox_bytes=1, send_seconds=0.1)

    async def warning_about(address):
        lines = await eventually(lambda: re.findall(rf"a limit was hit by {address}\b([^\"]*)", server.log.read_text()))
        assert len(lines) == 1
        return lines[0]

    idle = [await peers.open(server, local_addr=("127.0.0.2", 0)) for _ in range(4)]
    late = await peers.open(server, local_addr=("127.0.0.3", 0))
    wordy = await peers.hello(server, local_addr=("127.0.0.4", 0))
    await wordy.socket.send("x" * 20_000)
    deaf = await peers.hello(server, local_addr=("127.0.0.5", 0))
    table = await deaf.create()
    deaf.socket.transport.pause_reading()
    for _ in range(1000):
        await deaf.send("watch", table=table)

    assert [await peer.closed() for peer in (*idle, late, wordy)] == [1008, 1008, 1013, 1013, 1008, 1009]
    assert "at most 2 connections" in await warning_about("127.0.0.2")
    assert "say hello within" in await warning_about("127.0.0.3")
    assert f"player {wordy.frames[0]['player']}" in await warning_about("127.0.0.4")
    assert "does not read" in await warning_about("127.0.0.5")


def test_moves_counted_in_bulk_give_the_histogram_that_they_would_one_by_one():
    values, bounds = [7, 0.5, 1, 0, 1.5, 0.5, 4], (1, 2, 3, 4)
    plain, bulk = (kind("seconds", "", buckets=bounds, registry=None) for kind in (Histogram, metrics._BulkHistogram))
    for value in values:
        plain.observe(value)
    bulk.observe_all(values)
    assert bulk.collect()[0].samples[:7] == plain.collect()[0].samples[:7]  # the buckets, the count and the sum
