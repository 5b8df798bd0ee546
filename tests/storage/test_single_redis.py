"""Whole games on one Redis, set up in the ways that people set one up."""

from urllib.parse import quote

import pytest

from continental_server.store.redis import connected
from continental_server.store.redis.embedded import bundled_binary, find_binary
from tests.server.peer import eventually
from tests.storage.test_vetting import refusal
from tests.support.audit import complaints, game_in_play
from tests.support.deployments import TlsRedis, Valkey, ask
from tests.support.manual import acl_rule
from tests.support.servers import Redis, Server

PASSWORD = "hunter2/p@ss#wörd"


async def test_a_password_and_a_database_number_and_no_secret_is_shown(launch):
    redis = launch(Redis, "--rename-command", "CONFIG", "", password=PASSWORD)
    url = f"redis://:{quote(PASSWORD, safe='')}@127.0.0.1:{redis.port}/5"
    node = launch(Server, url, "--log-level", "debug")
    async with game_in_play(url, [node]) as game:
        assert "db0" not in (keyspace := ask(redis, "INFO", "keyspace")) and "db5" in keyspace
        ask(redis, "ACL", "SETUSER", "default", "resetpass", ">other")
        redis.password = "other"
        ask(redis, "CLIENT", "KILL", "TYPE", "normal")
        await eventually(lambda: "password or the user is wrong" in node.log.read_text())
        shown = node.get("/readyz")[1] + node.get("/v1/tables")[1]
        ask(redis, "ACL", "SETUSER", "default", f">{PASSWORD}")

    metrics = node.get("/metrics")[1]
    node.stop()
    shown += metrics + node.log.read_bytes() + b"".join(file.read_bytes() for file in redis.dir.rglob("*.aof"))
    assert not [secret for secret in ("hunter2", *(c.token for c in game.clients)) if secret.encode() in shown]
    assert game.table.encode() not in metrics + node.log.read_bytes()


@pytest.mark.parametrize("kind", [Redis, Valkey])
async def test_the_documented_acl_rule_is_enough(launch, peers, kind):
    redis = launch(kind, "--user", "continental", "on", ">hunter2", *acl_rule())
    url = f"redis://continental:hunter2@127.0.0.1:{redis.port}/1"
    nodes = [launch(Server, url), launch(Server, url)]
    async with game_in_play(url, nodes, bots=1) as game:
        pass
    player = await peers.hello(nodes[0], token=game.clients[0].token)
    await player.create(public=True)
    assert (await player.call("list_tables"))["tables"]
    assert (await player.call("rematch", table=game.table))["type"] == "table_created"
    assert (await player.call("list_games"))["type"] == "games"
    assert nodes[1].get(f"/v1/tables/{game.table}/record")[0] == 200

    assert {denial[denial.index("object") + 1] for denial in ask(redis, "ACL", "LOG")} == {"config|get"}
    assert not complaints(nodes[0]) + complaints(nodes[1])


@pytest.mark.skipif(find_binary() == bundled_binary(), reason="the bundled Valkey is built without TLS")
async def test_tls_with_a_private_authority_and_a_client_certificate(launch):
    redis = launch(TlsRedis)
    base = f"rediss://127.0.0.1:{redis.tls_port}"
    trusting = f"{base}?ssl_ca_certs={redis.authority}"
    url = f"{trusting}&ssl_certfile={redis.certificate}&ssl_keyfile={redis.key}"
    assert "certificate is refused (self" in await refusal(base)
    assert "mismatch" in await refusal(url.replace("127.0.0.1", "localhost"))
    assert "TLS" in await refusal(trusting)
    assert "TLS" in await refusal(base.replace("rediss", "redis"))
    assert "certificate is refused" in await refusal(f"{url}&ssl_include_verify_flags=VERIFY_X509_STRICT")
    unchecked = url.replace(trusting, f"valkeys://localhost:{redis.tls_port}?ssl_cert_reqs=none")
    async with connected(unchecked) as store:
        assert await store.ready()
    async with game_in_play(url, [launch(Server, url)]):
        ask(redis, "CLIENT", "KILL", "TYPE", "normal")


async def test_a_full_redis_refuses_moves_until_it_has_room_again(launch, peers):
    redis = launch(Redis)
    node = launch(Server, redis)
    table, players = await peers.seated(node)
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    for _ in range(3):
        assert (await players[0].move("draw", source="discard"))["code"] == "unavailable"
    assert (await players[0].call("create_table"))["code"] == "unavailable"
    assert (await players[1].call("watch", table=table))["type"] == "snapshot"
    assert node.log.read_text().count("OOM") == 1

    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    assert (await players[0].move("draw", source="discard"))["type"] == "update"
    assert len(players[0].events("drew")) == 1 and not complaints(node)


async def test_a_full_redis_costs_nobody_a_turn(launch, peers):
    redis = launch(Redis)
    node = launch(Server, redis)
    _, players = await peers.seated(node, timing={"turn_ms": 2000})
    ask(redis, "CONFIG", "SET", "maxmemory", 1)
    await eventually(lambda: "OOM" in node.log.read_text())  # the deadline has come
    last_step = players[0].updates[-1]["seq"]
    ask(redis, "CONFIG", "SET", "maxmemory", 0)
    await players[0].until(lambda: players[0].updates[-1]["seq"] > last_step)
    assert [event["seq"] for event in players[0].events("clocks_restarted")][-1:] == [last_step + 1]
