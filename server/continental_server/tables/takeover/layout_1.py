"""Layout 1 had no number. Its keys all expired, it had no job queue, and players' lists held whole rows.

Keys that fell due while the server's own Redis was stopped are saved before it starts, by `store.redis.overdue_keys`.
"""

import logging

import msgspec

from continental_protocol.errors import Refused
from continental_server.store.jobs import JobKind
from continental_server.store.players import Player, pointer_to
from continental_server.store.profiles import PLAYER_ID_LENGTH, token_key
from continental_server.store.redis import load_scripts
from continental_server.store.scans import tables_in_redis
from continental_server.store.storage import Storage
from continental_server.tables.replica import refold
from continental_server.tables.settling import Settler
from continental_server.tables.takeover.keys import for_each

_HASH_LENGTH = 64
_SCRIPTS = load_scripts(__file__)

logger = logging.getLogger(__name__)


async def take_over(storage: Storage) -> None:
    settler = Settler(storage)

    async def enter(table_id: str) -> None:
        try:
            stored = await storage.tables.find(table_id)
        except Refused:
            return
        table, _ = refold(table_id, stored.segment)
        if table.status == "finished":
            await settler.list_game(table, stored.last_id)
            await storage.jobs.put(table_id, JobKind.UNSETTLED, 0)
            return
        for player in [seat.player for seat in table.seats if seat and seat.player]:
            await storage.lists.add_seat(player, table_id)
        await storage.jobs.put(table_id, JobKind.RUNNING, 0)

    # Whatever could expire is saved first, as the rest takes longer.
    tables = await tables_in_redis(storage.redis)
    await for_each(tables, lambda table_id: persist(storage, table_id))
    tokens = await storage.redis.ids(_HASH_LENGTH, "player")
    await for_each(tokens, lambda token_hash: _make_profile(storage, token_hash))
    if tables or tokens:
        logger.info("taking over %s tables and %s players from an earlier release", len(tables), len(tokens))
    await for_each(tables, enter)
    old_lists = await storage.redis.ids(PLAYER_ID_LENGTH, "games")
    await for_each(old_lists, lambda player: storage.redis.call("DEL", f"continental:{{{player}}}:games".encode()))


async def persist(storage: Storage, table_id: str) -> None:
    keys = map(storage.tables.log(table_id).key_of, ("log", "checkpoints", "archive", "facts"))
    await storage.redis.evaluate(_SCRIPTS["persist"], tuple(keys))


async def _make_profile(storage: Storage, token_hash: str) -> None:
    """A token's key held the name too."""
    pointer = await storage.redis.call("GET", token_key(token_hash))
    if pointer and len(fields := msgspec.msgpack.decode(pointer)) == 2:
        player_id, name = fields
        await storage.players.write_profile(Player(player_id, name, token_hash), None)
        await storage.redis.call("SET", token_key(token_hash), pointer_to(player_id))
