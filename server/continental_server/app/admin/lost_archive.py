"""The way on for a server whose archive is lost."""

from msgspec import Struct

from continental_server.app.admin.access import Admin, AdminError
from continental_server.runtime.tasks import in_parallel
from continental_server.store import scans
from continental_server.store.jobs import JobKind
from continental_server.store.storage import ABOUT


class Loss(Struct):
    """Of the games in the lost archive, how many are `lost` with it, and how many Redis has `kept` a copy of."""

    lost: int = 0
    kept: int = 0

    def count(self, is_kept: bool) -> None:
        self.kept += is_kept
        self.lost += not is_kept


async def foresee(admin: Admin) -> Loss:
    """What `forget` would do."""
    await _require_lost(admin)
    loss = Loss()
    async for table_id in scans.archived_tables(admin.storage):
        probe = await admin.storage.tables.log(table_id).probe()
        loss.count(probe.live or bool(probe.final_checkpoint))
    return loss


async def forget(admin: Admin) -> Loss:
    """Makes Redis name no archive, so that the next server to start gives it one. Results stay. Safe to repeat."""
    await _require_lost(admin)
    storage, loss = admin.storage, Loss()

    async def forget_copy(table_id: str) -> None:
        await storage.jobs.put(table_id, JobKind.RUNNING, 0)  # a sweeper then sees to whatever is left
        loss.count(await storage.tables.log(table_id).forget_archived())

    tables = [table_id async for table_id in scans.archived_tables(storage)]
    await in_parallel(forget_copy, tables, scans.AT_ONCE)
    await storage.redis.call("HDEL", ABOUT, "archive", "proposed")
    return loss


async def _require_lost(admin: Admin) -> None:
    archive = admin.storage.archive
    if not await admin.storage.redis.call("HEXISTS", ABOUT, "archive"):
        raise AdminError("Redis names no archive, so there is none to forget")
    if not archive:
        raise AdminError("name the archive with --archive, as for the server, so that it can be seen to be lost")
    if await archive.read_identity() == archive.identity:
        raise AdminError(f"the archive at {archive.location} is not lost: it is the one that Redis names")
    if admin.target.server_running:
        raise AdminError("stop the server first: it would go on looking for the lost archive")
