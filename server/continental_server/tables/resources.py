"""What all of a node's rooms share."""

from typing import NamedTuple

from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.timer_wheel import TimerWheel
from continental_server.store.storage import Storage
from continental_server.tables.house_bots import HouseBots
from continental_server.tables.leases import Leases
from continental_server.tables.outages import ReconnectSurge
from continental_server.tables.settling import Settler


class Resources(NamedTuple):
    """One of each for a node."""

    storage: Storage
    pool: ProcessPool
    house_bots: HouseBots
    leases: Leases
    settler: Settler
    room_timers: TimerWheel
    surge: ReconnectSurge

    @classmethod
    def of(cls, storage: Storage, pool: ProcessPool) -> "Resources":
        leases = Leases(storage.jobs)
        return cls(
            storage, pool, HouseBots(pool), leases, Settler(storage), TimerWheel(leases.renew_seconds), ReconnectSurge()
        )
