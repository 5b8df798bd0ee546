"""Audits what is kept of finished games: the archive, the results, the players' lists and the index."""

import asyncio
import time
from collections import Counter

import msgspec

from continental_server.store.archive import ArchiveUnavailable
from continental_server.store.jobs import JobKind
from continental_server.store.players import profile_key
from continental_server.store.results import Result
from continental_server.store.segments import LogSegment
from continental_server.tables.history import record_file
from continental_server.tables.replica import refold
from continental_table.verify import verify
from tests.support.stubborn import Broken


async def until_settled(storage, seconds):
    """Waits for the sweepers. What they leave is for the audits to name."""
    deadline = time.monotonic() + seconds
    while await _unfinished_business(storage) and time.monotonic() < deadline:
        await asyncio.sleep(0.2)


async def audit_kept(storage, table_id, players_may_be_lost=False):
    """Gives the rows of the game's log, as the archive has them. A failover can lose players who had just been made."""
    probe = await storage.tables.log(table_id).probe()
    if not probe.finished:
        raise Broken(f"stranded: the game is not marked as archived, and Redis has {probe.entries} entries of it")
    try:
        packed = await storage.archive.get(table_id, probe.archived)
    except ArchiveUnavailable as failure:
        raise Broken(f"lost: {failure}") from None
    table, _ = refold(table_id, LogSegment(None, rows := packed.rows()))
    if table.status != "finished" or refold(table_id, packed.latest())[0].seq != table.seq:
        raise Broken(f"lost: the archive's copy ends at step {table.seq}, with the game {table.status}")
    result = Result.of(table)
    if verify(record_file(table_id, packed)).totals != result.totals:
        raise Broken("altered: the record gives other totals than the log")
    if (found := await storage.results.find([table_id])) != [result]:
        raise Broken(f"lost: the results have {found}, and the game ended as {result}")
    for player in filter(None, result.players):
        if players_may_be_lost and not await storage.redis.call("EXISTS", profile_key(player)):
            continue
        if (times := (await _listed(storage, player)).count(table_id)) != 1:
            raise Broken(f"unlisted: the game stands {times} times in the list of player {player}")
        if await storage.lists.has_seat(player, table_id):
            raise Broken(f"stranded: player {player} is still noted as sitting at the table")
    return rows


async def audit_store(storage):
    """What must hold of all tables together, once none is in play."""
    if left := await _unfinished_business(storage):
        raise Broken(f"stranded: the index still holds {left}")
    rows = await storage.redis.call("XRANGE", b"continental:{results}:log", "-", "+")
    tables = Counter(msgspec.msgpack.decode(fields[1], type=Result).table for _, fields in rows)
    if twice := [table for table, times in tables.items() if times > 1]:
        raise Broken(f"doubled: there is more than one result for {twice}")


async def _unfinished_business(storage):
    """An invitation may wait, such as one whose creator never heard that it was made."""
    counts = {kind: await storage.jobs.count_tables(kind) for kind in storage.jobs.tables[0].kinds}
    return {str(kind): count for kind, count in counts.items() if count and kind is not JobKind.WAITING}


async def _listed(storage, player):
    tables, cursor = await storage.lists.finished(player)
    while cursor:
        more, cursor = await storage.lists.finished(player, cursor)
        tables += more
    return [result.table for result in await storage.results.find(tables)]
