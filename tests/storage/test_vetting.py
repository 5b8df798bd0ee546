"""What the server refuses at start, and in which words."""

import asyncio

import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.redis.vetting import vet
from tests.support.deployments import Valkey, ask
from tests.support.manual import acl_rule
from tests.support.servers import Redis, Server


async def refusal(url):
    with pytest.raises(StartupError) as caught:
        await vet(url, accept_data_loss=False)
    assert "hunter2" not in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize(
    ("options", "cure"),
    [(("--appendonly", "no"), "appendonly yes"), (("--maxmemory-policy", "volatile-lru"), "policy noeviction")],
)
async def test_a_redis_that_could_lose_games_is_refused_even_if_it_forbids_config(launch, options, cure):
    redis = launch(Redis, *options, "--rename-command", "CONFIG", "")
    assert cure in (said := await refusal(redis.url)) and "--accept-data-loss" in said


def test_the_risk_can_be_accepted_and_is_then_logged(launch):
    redis = launch(Redis, "--appendonly", "no", "--maxmemory-policy", "allkeys-lru", "--appendfsync", "everysec")
    output = launch(Server, redis, "--accept-data-loss").log.read_text()
    assert all(cure in output for cure in ("appendonly yes", "noeviction", "appendfsync always"))


@pytest.mark.parametrize("kind", [Redis, Valkey])
async def test_a_user_who_lacks_any_right_of_the_documented_rule_is_refused(launch, kind):
    redis = launch(kind)
    url = f"redis://continental:hunter2@127.0.0.1:{redis.port}/1"
    for right in (r for r in acl_rule() if r[0] != "-" and r != "+cluster|slots"):
        ask(redis, "ACL", "SETUSER", "continental", "reset", "on", ">hunter2", *(r for r in acl_rule() if r != right))
        assert await refusal(url)


async def test_a_wrong_login_is_named(launch):
    locked, unlocked = launch(Redis, password="right"), launch(Redis)
    assert "password or the user is wrong" in await refusal(f"redis://:hunter2@127.0.0.1:{locked.port}")
    assert "asks for a password" in await refusal(f"redis://127.0.0.1:{locked.port}")
    assert "has no password" in await refusal(f"redis://:hunter2@127.0.0.1:{unlocked.port}")
    assert "DB index is out of range" in await refusal(f"{unlocked.url}/99")


async def test_a_redis_that_quotes_the_password_back_is_not_quoted(launch):
    redis = launch(Redis)
    redis.kill()
    redis.command += ["--rename-command", "AUTH", ""]
    redis.start()
    assert "refuses to take a password" in await refusal(f"redis://:hunter2@127.0.0.1:{redis.port}")


async def test_a_replica_is_refused(launch):
    replica = launch(Redis, "--replicaof", "127.0.0.1", launch(Redis).port)
    assert "name the master" in await refusal(replica.url)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n\r\n", "is not Redis"),
        (b":1\r\n:2\r\n", "is not Redis"),
        (b"$32\r\nredis_version:6.2.7\r\nrole:master\r\n", "7.0 or later"),
        (b"", "closed"),
    ],
)
async def test_something_else_on_the_port_is_refused(answer, said, caplog):
    async def serve(reader, writer):
        await reader.read(100)
        writer.write(answer)
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as other:
        assert said in await refusal(f"redis://127.0.0.1:{other.sockets[0].getsockname()[1]}")
    assert not caplog.records
