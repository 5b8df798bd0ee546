"""Finds the servers that hold the keys."""

import asyncio
from binascii import crc_hqx
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from continental_server.store.redis.link import CONNECT_SECONDS, NOT_REDIS, Link, Unavailable, failure_at
from continental_server.store.redis.url import Address, Target

SLOTS = 16384


class Loading(Unavailable):
    """Redis is reading its files, and will be ready."""


class Span(NamedTuple):
    first_slot: int
    last_slot: int
    master: Address


def slot_of(key: bytes) -> int:
    """Every key of ours has a hash tag."""
    return crc_hqx(key[key.index(b"{") + 1 : key.index(b"}")], 0) % SLOTS


async def discover(target: Target, guides: list[Address] | None = None) -> list[Span]:
    """Asks each of `guides` in turn, and moves those that fail to the end, so that the next search is quick."""
    failures, guides = [], guides or list(target.addresses)
    for address in guides[:]:
        try:
            if target.service:
                return [Span(0, SLOTS - 1, await _ask_sentinel(target, address, target.service))]
            return await _ask_server(target, address)
        except Unavailable as failure:
            failures.append(failure)
            guides.append(guides.pop(0))
    raise failures[0]


async def read_info(link: Link) -> dict[str, str]:
    """The facts about a server that is ready for writes."""
    info = await _info(link)
    if info.get("loading") == "1":
        raise Loading("it is loading its data")
    if info.get("role") != "master":
        raise Unavailable("it is a replica or a sentinel: name the master, or use redis+sentinel://")
    return info


async def _ask_sentinel(target: Target, address: Address, service: str) -> Address:
    async with visit(address, target, target.sentinel_login) as link:
        master = await link.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", service)
        if not master:
            raise Unavailable(f"the sentinel knows no service {service!r}")
        return Address(master[0].decode(), int(master[1]))


async def _ask_server(target: Target, address: Address) -> list[Span]:
    async with visit(address, target, target.login) as link:
        if (await _info(link)).get("cluster_enabled") != "1":
            return [Span(0, SLOTS - 1, address)]
        spans = [
            Span(first, last, Address((master[0] or b"").decode() or address.host, master[1]))
            for first, last, master, *_ in await link.call("CLUSTER", "SLOTS")
        ]
        if sum(span.last_slot - span.first_slot + 1 for span in spans) < SLOTS:
            raise Unavailable("the cluster has slots that no server holds")
        return sorted(spans)


async def _info(link: Link) -> dict[str, str]:
    reply = await link.call("INFO")
    if not isinstance(reply, bytes):
        raise Unavailable(NOT_REDIS)
    lines = reply.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


@asynccontextmanager
async def visit(address: Address, target: Target, login: tuple[str, ...], db: int = 0) -> AsyncIterator[Link]:
    link = Link()
    await link.connect(address, target.tls, login, db)
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            yield link
    except Loading:
        raise
    except (TimeoutError, Unavailable) as error:
        raise failure_at(address, error) from None
    finally:
        link.close()
