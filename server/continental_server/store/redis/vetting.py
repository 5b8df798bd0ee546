"""Checks at start that a Redis can be trusted with games, so that it does not fail in the middle of one."""

import asyncio
import logging
from contextlib import suppress

from continental_server.runtime.settings import StartupError
from continental_server.store.redis.link import Link, ReplyError, Unavailable
from continental_server.store.redis.topology import Loading, discover, read_info, visit
from continental_server.store.redis.url import Address, Target, parse_url

PREFIX = "continental:"

# Every command that is sent or scripted on a master, with the fewest arguments that it takes.
# KEY stands for a key or a channel of ours. Those of connecting are left out, as they fail by themselves.
COMMANDS = (
    "ping",
    "time",
    "evalsha 0 0",
    "del KEY",
    "exists KEY",
    "expire KEY 0",
    "pexpire KEY 0",
    "pttl KEY",
    "getex KEY",
    "set KEY 0",
    "hdel KEY 0",
    "hget KEY 0",
    "hmget KEY 0",
    "hset KEY 0 0",
    "xadd KEY * 0 0",
    "xrange KEY - +",
    "xrevrange KEY + -",
    "zadd KEY 0 0",
    "zrangebyscore KEY 0 0",
    "zrem KEY 0",
    "zremrangebyrank KEY 0 0",
    "zrevrangebyscore KEY 0 0",
    "pubsub shardnumsub KEY",
    "spublish KEY 0",
    "ssubscribe KEY",
    "sunsubscribe KEY",
)

_FORBIDDEN = """
local forbidden = {}
for _, line in ipairs(ARGV) do
    local words = {}
    for word in line:gmatch('%S+') do words[#words + 1] = word end
    local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
    if not (known and allowed) then forbidden[#forbidden + 1] = words[1] end
end
return forbidden
"""

logger = logging.getLogger(__name__)


async def vet(url: str, accept_data_loss: bool) -> None:
    """Refuses a Redis that cannot be reached, forbids what we need, or could lose games. Waits for one that loads."""
    target, waiting = parse_url(url), False
    while True:
        try:
            for master in dict.fromkeys(span.master for span in await discover(target)):
                async with visit(master, target, target.login, target.db) as link:
                    info = await read_info(link)
                    _check_version(master, info)
                    await _check_rights(master, link)
                    await _check_durability(master, link, info, accept_data_loss)
            return
        except Loading:
            if not waiting:
                logger.info("waiting for Redis to load its data")
            waiting = True
            await asyncio.sleep(0.05)
        except Unavailable as failure:
            raise StartupError(f"cannot use the Redis of --redis-url at {failure}{_hint(target, failure)}") from None


def _hint(target: Target, failure: Unavailable) -> str:
    """When the two ends disagree about TLS, Redis hangs up or says nothing."""
    if not str(failure).endswith(("was closed", "by peer", "no answer")):
        return ""
    if target.tls:
        return "; does the port have TLS, and does it ask for a client's `ssl_certfile`?"
    return "; if the port has TLS, write rediss://"


def _check_version(address: Address, info: dict[str, str]) -> None:
    version = info.get("redis_version", "0")
    if int(version.split(".")[0]) < 7:
        raise StartupError(f"Redis at {address} is version {version}; 7.0 or later is needed")


async def _check_rights(address: Address, link: Link) -> None:
    try:
        lines = [command.replace("KEY", PREFIX + "{probe}:probe") for command in COMMANDS]
        forbidden = [name.decode() for name in await link.call("EVAL", _FORBIDDEN, 0, *lines)]
    except ReplyError as refusal:
        if not str(refusal).startswith(("NOPERM", "ERR unknown command")):
            raise
        forbidden = ["eval"]
    if not forbidden:
        return
    if {"exists", "set", "xadd"} <= set(forbidden):
        lacking = f"write the keys: grant `~{PREFIX}*` and the commands"
    elif {"spublish", "ssubscribe"} <= set(forbidden):
        lacking = f"use the channels: grant `&{PREFIX}*` and the commands"
    else:
        lacking = f"run {', '.join(forbidden).upper()}: grant the commands"
    raise StartupError(f"Redis at {address} does not let this user {lacking} of the ACL rule in docs/operations.md")


async def _check_durability(address: Address, link: Link, info: dict[str, str], accept_data_loss: bool) -> None:
    risks = []
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        risks.append(f"may evict live tables ({info['maxmemory_policy']}): set `maxmemory-policy noeviction`")
    if info.get("aof_enabled") != "1":
        risks.append("keeps no append-only file, so a crash loses games: set `appendonly yes`")
    if risks and not accept_data_loss:
        raise StartupError(f"Redis at {address} {'; and '.join(risks)}, or pass --accept-data-loss")
    with suppress(ReplyError):  # a managed Redis may forbid CONFIG
        if (await link.call("CONFIG", "GET", "appendfsync"))[1:] not in ([], [b"always"]):
            risks.append("can lose its last writes in a power cut: set `appendfsync always`")
    for risk in risks:
        logger.warning("Redis at %s %s", address, risk)
