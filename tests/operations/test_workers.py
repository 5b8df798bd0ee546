import json

import psutil

from tests.server.peer import eventually, metric
from tests.support.audit import complaints
from tests.support.servers import Server


def workers_of(server):
    lines = [json.loads(line) for line in server.log.read_text().splitlines() if "serving on port" in line]
    return [psutil.Process(line["pid"]) for line in lines if psutil.pid_exists(line["pid"])]


async def test_metrics_add_up_over_workers_and_a_killed_one_is_replaced(launch, peers):
    server = launch(Server, None, "--workers", 2)
    await eventually(lambda: len(workers_of(server)) == 2)
    doomed, survivor = workers_of(server)

    async def seated_on(worker, other):
        other.suspend()
        try:
            _, players = await peers.seated(server)
            await players[0].move("draw", source="discard")
        finally:
            other.resume()
        assert len(worker.net_connections("tcp")) >= 5
        return players

    def figures():
        return [metric(server, name) for name in ("connections", "tables", "moves_total", "move_latency_seconds_count")]

    cut_off, _ = await seated_on(doomed, survivor), await seated_on(survivor, doomed)
    await eventually(lambda: figures() == [8, 2, 2, 2])

    doomed.kill()
    assert await cut_off[0].closed() == 1006
    await eventually(lambda: figures() == [4, 1, 2, 2])
    await eventually(lambda: doomed not in workers_of(server) and len(workers_of(server)) == 2)
    await seated_on(workers_of(server)[1], survivor)
    await eventually(lambda: figures() == [8, 2, 3, 3])
    assert ["being replaced" in line for line in complaints(server)] == [True]
