"""One server process: what its connections share."""

import asyncio
from contextlib import suppress

from continental_server.net.allowances import Allowances
from continental_server.runtime.pool import Background
from continental_server.runtime.settings import Settings
from continental_server.store.lobby import Lobby
from continental_server.store.players import Players
from continental_server.store.redis.client import Redis
from continental_server.tables.room import Services
from continental_server.tables.rooms import Rooms
from continental_table.entries import Restart

SWEEP_SECONDS = 60
HAND_OVER_SECONDS = 2


class Node:
    def __init__(self, settings: Settings, redis: Redis, background: Background) -> None:
        self.limits = settings.limits
        self.redis = redis
        self.background = background
        self.lobby = Lobby(redis)
        self.players = Players(redis, self.limits)
        self.rooms = Rooms(Services(redis, self.lobby, self.players, background, self.limits))
        self.allowances = Allowances(self.limits, settings.trusted_proxies)
        self.connections = 0

    async def hand_over(self) -> None:
        """Before this node's players are told to reconnect: gives them fresh clocks to do it in."""
        restarts = []
        for room in self.rooms:
            room.umpire.stop()
            if room.audience.seated and room.table.status == "playing":
                restarts.append(room.replica.commit(Restart()))
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*restarts, return_exceptions=True), HAND_OVER_SECONDS)

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.allowances.forget_unused()
