"""Finds the servers that hold the keys, and checks that they can be trusted with games."""

import asyncio
import logging
from binascii import crc_hqx
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from continental_server.redis.link import CONNECT_SECONDS, Link, ReplyError, Unavailable
from continental_server.redis.url import Address, Target
from continental_server.settings import StartupError

SLOTS = 16384

logger = logging.getLogger(__name__)


class Loading(Unavailable):
    """Redis is reading its files, and will be ready."""


class Span(NamedTuple):
    first_slot: int
    last_slot: int
    master: Address


def slot_of(key: bytes) -> int:
    """Every key of ours has a hash tag."""
    return crc_hqx(key[key.index(b"{") + 1 : key.index(b"}")], 0) % SLOTS


async def discover(target: Target, known: Sequence[Address] = ()) -> list[Span]:
    """Asks each address in turn. `known` are masters found earlier, which a Cluster can be asked through."""
    failures = []
    for address in dict.fromkeys([*known, *target.addresses] if len(known) > 1 else target.addresses):
        try:
            if target.service:
                return [Span(0, SLOTS - 1, await _ask_sentinel(target, address, target.service))]
            return await _ask_server(target, address)
        except Unavailable as failure:
            failures.append(failure)
    raise failures[0]


async def read_info(link: Link) -> dict[str, str]:
    """The facts about a server that is ready for writes."""
    info = await _info(link)
    if info.get("loading") == "1":
        raise Loading("it is loading its data")
    if info.get("role") != "master":
        raise Unavailable("it is a replica or a sentinel, and not a master")
    return info


async def vet(target: Target, accept_data_loss: bool) -> None:
    """Refuses a Redis that cannot be reached or could lose games. Waits for one that is loading."""
    while True:
        try:
            for master in {span.master for span in await discover(target)}:
                async with _visit(master, target, target.login, target.db) as link:
                    await _vet_master(link, master, accept_data_loss)
            return
        except Loading:
            await asyncio.sleep(0.05)
        except Unavailable as failure:
            raise StartupError(f"cannot use the Redis of --redis-url at {failure}") from None


async def _vet_master(link: Link, address: Address, accept_data_loss: bool) -> None:
    info = await read_info(link)
    if int(info["redis_version"].split(".")[0]) < 7:
        raise StartupError(f"Redis at {address} is version {info['redis_version']}; 7.0 or later is needed")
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


async def _ask_sentinel(target: Target, address: Address, service: str) -> Address:
    async with _visit(address, target, target.sentinel_login) as link:
        master = await link.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)
        if not master:
            raise Unavailable(f"the sentinel knows no service {service!r}")
        return Address(master[0].decode(), int(master[1]))


async def _ask_server(target: Target, address: Address) -> list[Span]:
    async with _visit(address, target, target.login) as link:
        if (await _info(link)).get("cluster_enabled") != "1":
            return [Span(0, SLOTS - 1, address)]
        spans = [
            Span(first, last, Address((master[0] or b"").decode() or address.host, master[1]))
            for first, last, master, *_ in await link.call("CLUSTER", "SLOTS")
        ]
        if sum(span.last_slot - span.first_slot + 1 for span in spans) < SLOTS:
            raise Unavailable("the cluster has slots that no server holds")
        return spans


async def _info(link: Link) -> dict[str, str]:
    lines = (await link.call("INFO")).decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


@asynccontextmanager
async def _visit(address: Address, target: Target, login: tuple[str, ...], db: int = 0) -> AsyncIterator[Link]:
    link = Link()
    await link.connect(address, target.tls, login, db)
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            yield link
    except Loading:
        raise
    except (TimeoutError, Unavailable) as error:
        raise Unavailable(f"{address}: {str(error) or 'no answer'}") from None
    finally:
        link.close()
