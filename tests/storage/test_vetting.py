"""What the server refuses at start, and in which words."""

import asyncio

import pytest

from continental_server.runtime.settings import StartupError
from continental_server.store.redis import connected, vet
from tests.support.deployments import Valkey, ask
from tests.support.manual import acl_rule
from tests.support.servers import Redis, Server

OLD_RULE = """~continental:* &continental:*
+info +ping +time +select +cluster|slots +eval +evalsha +del +exists +expire +pexpire +pttl +getex +set
+hdel +hget +hmget +hset +xadd +xrange +xrevrange +zadd +zrangebyscore +zrem +zremrangebyrank +zrevrangebyscore
+pubsub|shardnumsub +spublish +ssubscribe +sunsubscribe"""


async def refusal(url, accept_data_loss=False):
    with pytest.raises(StartupError) as caught:
        await vet(url, accept_data_loss)
    assert "hunter2" not in str(caught.value) and "\n" not in str(caught.value)
    return str(caught.value)


async def test_a_redis_that_could_lose_games_is_refused_even_if_it_forbids_config(launch):
    redis = launch(Redis, "--appendonly", "no", "--rename-command", "CONFIG", "")
    assert "appendonly yes" in (said := await refusal(redis.url)) and "--accept-data-loss" in said


async def test_accepting_the_lack_of_a_file_does_not_accept_eviction(launch):
    """As on ElastiCache, by default."""
    redis = launch(Redis, "--appendonly", "no", "--maxmemory-policy", "volatile-lru", "--rename-command", "CONFIG", "")
    said = await refusal(redis.url, accept_data_loss=True)
    assert "policy noeviction" in said and "--accept-data-loss" not in said


def test_the_risk_can_be_accepted_and_is_then_logged(launch):
    redis = launch(Redis, "--appendonly", "no", "--appendfsync", "everysec")
    output = launch(Server, redis, "--accept-data-loss").log.read_text()
    assert all(cure in output for cure in ("appendonly yes", "appendfsync always"))


async def test_no_script_is_run_without_a_key(launch):
    redis = launch(Redis, "--slowlog-log-slower-than", "0")
    await vet(redis.url, accept_data_loss=False)
    commands = [entry[3] for entry in ask(redis, "SLOWLOG", "GET", 100)]
    assert {command[2] for command in commands if command[0].startswith("EVAL")} == {"1"}


@pytest.mark.parametrize("kind", [Redis, Valkey])
async def test_a_user_who_lacks_a_right_is_told_the_documented_rule_which_cures_it(launch, kind):
    redis = launch(kind)
    url = f"redis://continental:hunter2@127.0.0.1:{redis.port}/1"
    needed = [right for right in acl_rule() if right[0] != "-" and "cluster" not in right]
    for rule in [OLD_RULE.split(), *([right for right in acl_rule() if right != lacking] for lacking in needed)]:
        ask(redis, "ACL", "SETUSER", "continental", "reset", "on", ">hunter2", *rule)
        cure = (await refusal(url)).partition("ACL SETUSER <user>")[2].split()
        assert cure == acl_rule()
        ask(redis, "ACL", "SETUSER", "continental", *cure)
        await vet(url, accept_data_loss=False)
    for harm in ("FLUSHALL", "KEYS *", "CONFIG SET save 1", "SCRIPT FLUSH", "FUNCTION FLUSH", "GET other", "SHUTDOWN"):
        assert ask(redis, "ACL", "DRYRUN", "continental", *harm.split()) != "OK"


async def test_a_lone_word_before_the_host_is_a_password_or_else_a_user(launch):
    redis = launch(Redis, "--user", "ada", "on", "nopass", *acl_rule(), password="secret")
    for word in ("secret", "ada"):
        async with connected(f"redis://{word}@127.0.0.1:{redis.port}") as store:
            assert await store.ready()
    assert "password or the user is wrong" in await refusal(f"redis://hunter2@127.0.0.1:{redis.port}")


async def test_a_wrong_login_is_named(launch):
    locked, unlocked = launch(Redis, password="right"), launch(Redis)
    assert "password or the user is wrong" in await refusal(f"redis://:hunter2@127.0.0.1:{locked.port}")
    assert "asks for a password" in await refusal(f"redis://127.0.0.1:{locked.port}")
    assert "has no password" in await refusal(f"redis://:hunter2@127.0.0.1:{unlocked.port}")
    assert "DB index is out of range" in await refusal(f"{unlocked.url}/99")


async def test_a_redis_that_quotes_the_password_back_is_not_quoted(launch, caplog):
    caplog.set_level("DEBUG")
    redis = launch(Redis)
    redis.kill()
    redis.command += ["--rename-command", "AUTH", ""]
    redis.start()
    assert "refuses to take a password" in await refusal(f"redis://:hunter2@127.0.0.1:{redis.port}")
    assert "hunter2" not in caplog.text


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


async def test_a_refusal_that_is_not_about_the_login_is_quoted(launch):
    assert "unknown command 'INFO'" in await refusal(launch(Redis, "--rename-command", "INFO", "").url)
