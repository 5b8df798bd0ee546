"""Our share of `cost` again, on this disk and on one where each sync takes 2 ms."""

import shutil
import struct
import subprocess
import tempfile
from pathlib import Path

from benchmarks import cost, wire
from benchmarks.report import Report, Row, median_row
from benchmarks.servers import continental
from benchmarks.settings import Failure, Settings

DISKS = {"this one": 0, "2 ms": 2_000_000}
TOTALS = struct.Struct("qq")


def run(settings: Settings) -> list[Report]:
    if not shutil.which("cc"):
        raise Failure("slowing the disk needs a C compiler, as `cc`")
    with tempfile.TemporaryDirectory() as folder:
        shim, source = Path(folder, "slow_sync.so"), Path(__file__).with_name("slow_sync.c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", shim, source], check=True)
        rows = [row for disk in DISKS for row in wire.run(_measure(disk, shim, settings))]
    return [Report("Slow syncs", rows, ["Syncs are counted and timed inside Redis."])]


async def _measure(disk: str, shim: Path, settings: Settings) -> list[Row]:
    totals = shim.with_name("totals")
    totals.write_bytes(bytes(TOTALS.size))
    environment = {"LD_PRELOAD": str(shim), "SYNC_TOTALS": str(totals), "SYNC_NANOSECONDS": str(DISKS[disk])}

    async def measure_once(rate: float | None) -> Row:
        before = TOTALS.unpack(totals.read_bytes())
        sample = await load.play_for(settings.seconds, rate)
        syncs, nanoseconds = (now - then for now, then in zip(TOTALS.unpack(totals.read_bytes()), before, strict=True))
        if not syncs or nanoseconds < syncs * DISKS[disk]:
            raise Failure("Redis's syncs did not pass through the preloaded library")
        return {
            "ms/sync": nanoseconds / syncs / 1e6,
            "moves/sync": sample.moves / syncs,
            **sample.cost(),
            **sample.latency(),
        }

    with continental(environment=environment) as server:
        load = await cost.open_games(server, settings)
        rows: list[Row] = []
        for pace, rate in cost.PACES.items():
            repeats = [await measure_once(rate) for _ in range(settings.repeat)]
            rows.append({"disk": disk, "load": pace, **median_row(repeats)})
        load.close()
    return rows
