"""Finds the masters, through redis-py: of one server, of a service that Sentinel watches, or of a Cluster."""

import asyncio
import logging
import re
from binascii import crc_hqx
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from itertools import count

import redis.asyncio as redis_py
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

from continental_server.store.redis.failures import Loading, LoginRefused, Unavailable, failure_at
from continental_server.store.redis.link import Link
from continental_server.store.redis.url import Endpoint, Target

SLOTS = 16384

# A line of CLUSTER NODES is: ID IP:PORT@BUS[,NAME] ... [dis]connected SLOTS
_MEMBER = re.compile(r"^\w+ (\S*):(\d+)@\d+,?([^,\s]*).*connected([-\d ]*)", re.MULTILINE)

logger = logging.getLogger(__name__)


def tag_of(key: bytes) -> bytes:
    """Every key of ours has a hash tag."""
    return key[key.index(b"{") + 1 : key.index(b"}")]


def slot_of(key: bytes) -> int:
    return crc_hqx(tag_of(key), 0) % SLOTS


def probe_key(master: Endpoint, masters: list[Endpoint]) -> bytes:
    """A key of ours, never written, that `master` holds by the list of slots. It steers a script to that master."""
    keys = (b"continental:{probe%d}:probe" % number for number in count())
    return next(key for key in keys if masters[slot_of(key)] == master)


class Topology:
    """Says which master holds each slot. In this base, one server holds them all. The caller must `aclose` it."""

    def __init__(self, target: Target, endpoint: Endpoint) -> None:
        self.target = target
        self._endpoint = endpoint

    async def masters(self, unreachable: Endpoint | None = None) -> list[Endpoint]:
        """By slot, freshly found, or raises `Unavailable`. The `unreachable` server is the last to be asked."""
        return [self._endpoint] * SLOTS

    async def poll(self, master: Link) -> bool:
        """To be called regularly while all seems well. Says whether to ask for the masters all the same."""
        return False

    async def aclose(self) -> None:
        """Closes the connections that were made to ask."""


class SentinelTopology(Topology):
    """One master, which the sentinels name."""

    def __init__(self, target: Target) -> None:
        super().__init__(target, target.endpoints[0])
        options = target.options | target.sentinel_login | {"db": 0, "client_name": None, "ssl": target.tls}
        self._sentinel = redis_py.Sentinel([(host, port or 0) for host, port in target.endpoints], 0, options)

    async def masters(self, unreachable: Endpoint | None = None) -> list[Endpoint]:
        try:
            return [Endpoint(*await self._sentinel.discover_master(self.target.service or ""))] * SLOTS
        except RedisError as error:
            raise failure_at(",".join(map(str, self.target.endpoints)), error) from None

    async def poll(self, master: Link) -> bool:
        return True  # a planned failover leaves the old master up

    async def aclose(self) -> None:
        with suppress(RedisError):
            await self._sentinel.aclose()


class ClusterTopology(Topology):
    """Masters that share the slots. Any server of the Cluster, replicas included, can tell where they are."""

    def __init__(self, target: Target, endpoint: Endpoint) -> None:
        super().__init__(target, endpoint)
        self._members: list[Endpoint] = []
        self._layout: set[tuple[str, str, str]] = set()
        try:
            self._cluster = redis_py.RedisCluster(
                endpoint.host, endpoint.port or 0, ssl=target.tls, retry=Retry(NoBackoff(), 0), **target.options
            )
        except (TypeError, RedisClusterException):
            why = "for a Cluster, redis-py takes no unix socket, database, `ssl_ca_path` or `ssl_password`"
            raise Unavailable(f"{endpoint}: {why}") from None

    async def masters(self, unreachable: Endpoint | None = None) -> list[Endpoint]:
        nodes = self._cluster.nodes_manager
        seeds = [(host, port or 0) for host, port in dict.fromkeys([*self.target.endpoints, *self._members])]
        try:
            if nodes.slots_cache:
                await nodes.initialize(seeds, str(unreachable) if unreachable else None)
            else:
                await self._cluster.initialize()
        except (RedisError, RedisClusterException) as error:
            raise failure_at(self._endpoint, error) from None
        endpoints = {node.name: Endpoint(node.host, int(node.port)) for node in self._cluster.get_nodes()}
        return [endpoints[nodes.get_node_from_slot(slot).name] for slot in range(SLOTS)]

    async def poll(self, master: Link) -> bool:
        """Notes whom to ask when the masters are gone, as redis-py knows no replica that is new or has copied nothing.

        Says whether slots have moved, which a node that sends them nothing would not otherwise learn.
        """
        try:
            members = _MEMBER.findall((await master.call("CLUSTER", "NODES")).decode())
        except Unavailable:
            return False
        self._members = [Endpoint(host, int(port)) for ip, port, name, _ in members for host in (name, ip) if host]
        before, self._layout = self._layout, {(ip, port, slots.strip()) for ip, port, _, slots in members}
        return self._layout != before

    async def aclose(self) -> None:
        with suppress(RedisError):
            await self._cluster.aclose()


async def find_topology(target: Target) -> Topology:
    """Asks the first server of the URL that answers whether it is part of a Cluster."""
    if target.service:
        return SentinelTopology(target)
    failures = []
    for endpoint in target.endpoints:
        for reading in target.readings():
            try:
                with closing(await Link(endpoint).open(reading)) as link:
                    return (ClusterTopology if link.facts.get("cluster_enabled") == "1" else Topology)(
                        reading, endpoint
                    )
            except Unavailable as failure:
                failures.append(failure)
                if not isinstance(failure, LoginRefused):
                    break
    raise failures[0]


def require_master(link: Link) -> None:
    """Raises `Unavailable` unless the server was ready for writes when the link was opened."""
    if link.facts.get("loading") == "1":
        raise Loading(f"{link.endpoint}: it is loading its data")
    if link.facts.get("role") != "master":
        raise Unavailable(f"{link.endpoint}: it is a replica or a sentinel: name the master, or use redis+sentinel://")


async def once_loaded(attempt: Callable[[], Awaitable[None]]) -> None:
    """Repeats `attempt` for as long as it fails because Redis is loading its data."""
    waiting = False
    while True:
        try:
            return await attempt()
        except Loading:
            if not waiting:
                logger.info("waiting for Redis to load its data")
            waiting = True
        await asyncio.sleep(0.1)
