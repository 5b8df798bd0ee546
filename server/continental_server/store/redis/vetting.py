"""Checks at start that a Redis can be trusted with games, so that it does not fail in the middle of one."""

import asyncio
import logging
import time
from contextlib import aclosing, closing, suppress

from continental_server.runtime.settings import StartupError
from continental_server.store.redis.failures import CLOSED, NO_ANSWER, Forbidden, ReplyError, Unavailable
from continental_server.store.redis.link import Link
from continental_server.store.redis.scripts import load_scripts
from continental_server.store.redis.topology import (
    ClusterTopology,
    find_topology,
    once_loaded,
    probe_key,
    require_master,
)
from continental_server.store.redis.url import TIMEOUT_SECONDS, Target, parse_url

# By category, so that a new feature needs no new rule.
ACL_RULE = (
    "~continental:* &continental:* +@read +@write +@pubsub +@connection -@dangerous -@scripting "
    "+eval +evalsha +info +time +cluster|slots +cluster|nodes"
)
# A Cluster that has just started is down for two seconds, or until its masters have met.
CLUSTER_DOWN_SECONDS = 10

# The commands in use, with the fewest arguments that each takes. KEY stands for a key or a channel of ours.
COMMANDS = """
ping, time, asking, command, evalsha 0 0, scan 0, del KEY, unlink KEY, exists KEY, expire KEY 0, pexpire KEY 0,
pttl KEY, persist KEY, get KEY, set KEY 0, hdel KEY 0, hexists KEY 0, hget KEY 0, hgetall KEY, hincrby KEY 0 0,
hmget KEY 0, hrandfield KEY, hscan KEY 0, hset KEY 0 0, hsetnx KEY 0 0, lindex KEY 0, llen KEY, lrange KEY 0 0,
rpush KEY 0, rename KEY KEY, sadd KEY 0, sismember KEY 0, smembers KEY, srem KEY 0,
xadd KEY * 0 0, xdel KEY 0, xlen KEY, xrange KEY - +,
xrevrange KEY + -, zadd KEY 0 0, zcard KEY, zcount KEY 0 0, zrange KEY 0 0, zrangebyscore KEY 0 0, zrem KEY 0,
zremrangebyscore KEY 0 0, zrevrange KEY 0 0, zrevrangebyscore KEY 0 0, zrevrank KEY 0, zscore KEY 0,
pubsub shardnumsub KEY, spublish KEY 0, ssubscribe KEY, sunsubscribe KEY
"""

_SCRIPTS = load_scripts(__file__)

logger = logging.getLogger(__name__)


async def vet(url: str, accept_data_loss: bool) -> None:
    """Refuses a Redis that cannot be reached, forbids what we need, or could lose games. Waits for one that loads.

    `accept_data_loss` lets Redis do without an append-only file. Nothing lets it evict keys.
    """
    target = parse_url(url)
    try:
        await once_loaded(lambda: _check_masters(target, accept_data_loss))
    except Unavailable as failure:
        raise StartupError(f"cannot use the Redis of --redis-url at {failure}{_hint(target, failure)}") from None


def _hint(target: Target, failure: Unavailable) -> str:
    if isinstance(failure, Forbidden) or "NOPERM" in str(failure):
        return f". Earlier releases needed less; to grant all that this one needs, run: ACL SETUSER <user> {ACL_RULE}"
    # When the two ends disagree about TLS, Redis hangs up or says nothing.
    if not str(failure).endswith((CLOSED, "by peer", NO_ANSWER)):
        return ""
    if target.tls:
        return "; does the port have TLS, and does it ask for a client's `ssl_certfile`?"
    return "; if the port has TLS, write rediss://"


async def _check_masters(target: Target, accept_data_loss: bool) -> None:
    async with aclosing(await find_topology(target)) as topology:
        masters, risks = await topology.masters(), []
        for master in dict.fromkeys(masters):
            with closing(await Link(master).open(topology.target)) as server:
                require_master(server)
                _check_version(server)
                try:
                    async with asyncio.timeout(CLUSTER_DOWN_SECONDS + TIMEOUT_SECONDS):
                        await _check_rights(server, probe_key(master, masters), isinstance(topology, ClusterTopology))
                        risks += [(master, risk) for risk in await _check_durability(server, accept_data_loss)]
                except (ReplyError, TimeoutError) as failure:
                    raise Unavailable(f"{master}: {str(failure) or NO_ANSWER}") from None
    for master, risk in risks:
        logger.warning("Redis at %s %s", master, risk)


def _check_version(server: Link) -> None:
    version = server.facts.get("redis_version", "0")
    if int(version.split(".")[0]) < 7:
        raise StartupError(f"Redis at {server.endpoint} is version {version}; 7.0 or later is needed")


async def _check_rights(server: Link, key: bytes, clustered: bool) -> None:
    """The script is given a key because ElastiCache Serverless runs none without."""
    commands = COMMANDS.split(",") + ["cluster nodes"] * clustered
    deadline = time.monotonic() + CLUSTER_DOWN_SECONDS
    while True:
        try:
            forbidden = await server.call("EVAL", _SCRIPTS["forbidden"].source, 1, key, *commands)
            break
        except ReplyError as refusal:
            if refusal.code not in ("CLUSTERDOWN", "ASK", "MOVED") or time.monotonic() > deadline:
                raise
            if refusal.code != "CLUSTERDOWN":  # the key's slot is moving, and another master will be asked
                return
        await asyncio.sleep(0.1)
    if forbidden:
        raise Forbidden(f"{server.endpoint}: this user may not run {b', '.join(forbidden).decode().upper()}")


async def _check_durability(server: Link, accept_data_loss: bool) -> list[str]:
    """Gives the risks that are only worth a warning."""
    info, faults, risks = server.facts, [], []
    if "maxmemory_policy" not in info:
        risks.append("does not say whether it evicts keys: if it does when full, it deletes games")
    elif info["maxmemory_policy"] != "noeviction":
        faults.append(f"deletes games when full ({info['maxmemory_policy']}): set `maxmemory-policy noeviction`")
    if info.get("aof_enabled") != "1":
        risk = "keeps no append-only file, so a crash loses games: set `appendonly yes`"
        if accept_data_loss:
            risks.append(risk)
        else:
            faults.append(f"{risk}, or pass --accept-data-loss")
    if faults:
        raise StartupError(f"Redis at {server.endpoint} {'; and '.join(faults)}")
    with suppress(ReplyError):  # a managed Redis may forbid CONFIG
        if (await server.call("CONFIG", "GET", "appendfsync"))[1:] not in ([], [b"always"]):
            risks.append("can lose its last writes in a power cut: set `appendfsync always`")
    return risks
