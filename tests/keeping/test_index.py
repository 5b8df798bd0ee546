from continental_server.store.redis import connected
from continental_server.store.table_index import PARTS, Shelf, TableIndex
from tests.support.servers import Redis


async def test_a_table_shelved_before_the_clock_was_set_back_is_shelved_afresh_and_not_taken_for_old(launch):
    async with connected(launch(Redis).url) as redis:
        index, ages = TableIndex(redis, 12), {Shelf.IDLE: 60, Shelf.WAITING: 60}
        await index.shelve("idle", Shelf.IDLE, redis.now() + 3_600_000)
        await index.shelve("waiting", Shelf.WAITING, redis.now() + 3_600_000)
        await index.shelve("fresh", Shelf.IDLE)
        claims = [claim for part in range(PARTS) for claim in await index.claim(part, ages, 4)]
    assert {claim.table_id: claim.shelf for claim in claims} == {"idle": Shelf.RUNNING, "waiting": Shelf.RUNNING}
