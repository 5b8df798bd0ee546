"""What is full is refused, and never deleted."""

import shutil

from tests.keeping.games import SHORT, keys_of, listed
from tests.server.peer import eventually, metric
from tests.support.deployments import ask
from tests.support.servers import Redis, Server

TRICKLE = 0.001
BULKY = {"decks": [[rank + suit for rank in "A23456789TJQK" for suit in "CDHS"] * 2] * 7}


async def create_until_refused(peer, most=3000, **options):
    tables = []
    while "table" in (reply := await peer.call("create_table", **options)) and len(tables) < most:
        tables.append(reply["table"])
    return tables, reply


async def test_near_the_end_of_redis_new_tables_are_refused_and_games_go_on(launch, peers):
    redis = launch(Redis)
    server = launch(Server, redis)
    table, (player,) = await peers.seated(server, humans=1, rules=SHORT, seed=1)
    with redis.client() as client:
        client.config_set("maxmemory", 2 * client.info("memory")["used_memory"])
    await eventually(lambda: metric(server, "redis_memory_ratio") > 0.3)
    flooder = await peers.hello(server)
    tables, refusal = await create_until_refused(flooder, **BULKY)
    assert (refusal["code"], refusal["limit"]) == ("rate_limited", "server_full") and "Redis" in refusal["message"]
    await player.play_out()
    assert await listed(player) == [table] and "log" in keys_of(redis, tables[0])
    assert server.get("/readyz")[0] == 200 and "new tables are refused" in server.log.read_text()

    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    assert server.get("/readyz")[0] == 503
    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    assert (await flooder.call("create_table"))["type"] == "table_created"


async def test_near_the_end_of_the_disk_new_tables_are_refused_before_new_players(launch, peers, tmp_path):
    server = launch(Server, None, f"--limit=disk_reserve_bytes={1.4 * shutil.disk_usage(tmp_path).free}")
    refusal = await (await peers.hello(server)).call("create_table")
    assert refusal["limit"] == "server_full" and "disk" in refusal["message"]
    assert metric(server, "storage_full") == 1


async def test_what_one_player_and_one_address_store_is_bounded(limited, peers):
    server = limited(stored_bytes_per_second=TRICKLE, stored_bytes_burst=4_000_000)
    looper, neighbour = await peers.hello(server), await peers.hello(server)
    tables, refusal = await create_until_refused(looper, **BULKY)
    assert len(tables) == 12 and (refusal["code"], refusal["limit"]) == ("rate_limited", "daily_storage")
    assert len((await create_until_refused(neighbour))[0]) == 12
    assert (await (await peers.open(server)).call("hello", name="Cy"))["limit"] == "daily_storage"
    assert await (await peers.hello(server, local_addr=("127.0.0.2", 0))).create()
    assert f"a limit was hit by 127.0.0.1, player {looper.frames[0]['player']}" in server.log.read_text()
    assert server.log.read_text().count("a limit was hit") == 1


async def test_a_log_cannot_be_made_to_grow_without_end(limited, peers):
    server = limited(stored_bytes_per_second=TRICKLE, stored_bytes_burst=60_000, work_burst=1e6)
    looper = await peers.hello(server)
    table = await looper.create(SHORT | {"players": 2})
    for _ in range(200):
        replies = [await looper.call(command, table=table) for command in ("join", "leave")]
    assert "daily_storage" in [reply.get("limit") for reply in replies]
    watcher = await peers.hello(server, local_addr=("127.0.0.2", 0))
    assert 120 < (await watcher.call("watch", table=table))["seq"] < 200
