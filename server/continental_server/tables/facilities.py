"""What all of a node's rooms share."""

from typing import NamedTuple

from continental_server.runtime.pool import ProcessPool
from continental_server.runtime.rota import Rota
from continental_server.store.storage import Storage
from continental_server.tables.house_bots import HouseBots
from continental_server.tables.leases import Leases
from continental_server.tables.rush import Rush
from continental_server.tables.settling import Settler


class Facilities(NamedTuple):
    """One of each for a node."""

    storage: Storage
    pool: ProcessPool
    house_bots: HouseBots
    leases: Leases
    settler: Settler
    upkeep_rota: Rota
    rush: Rush

    @classmethod
    def of(cls, storage: Storage, pool: ProcessPool) -> "Facilities":
        leases = Leases(storage.index)
        return cls(storage, pool, HouseBots(pool), leases, Settler(storage), Rota(leases.renew_seconds), Rush())
