"""Makes the files of the server's own Redis forget what Redis has: they are a log of every write, deleted or not."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import redis

from continental_server.runtime import disk
from continental_server.store.redis import append_only
from continental_server.store.redis.embedded import BEFORE_RESTORE
from continental_server.store.redis.failures import Unavailable

POLL_SECONDS = 0.02
_TORN = "*.aof.torn-*"


def compact(url: str, folder: Path) -> None:
    """Has Redis write its data afresh, and deletes every earlier copy: torn files, and what a restore moved aside."""
    try:
        with redis.Redis.from_url(url) as client:
            _wait_for_rewrite(client)  # one that has begun may hold what is to go
            earlier = [path for pattern in ("*.aof", _TORN, "*.rdb") for path in folder.rglob(pattern)]
            with suppress(redis.ResponseError):  # Redis has just begun one by itself
                client.bgrewriteaof()
            _wait_for_rewrite(client)
    except redis.RedisError as error:
        raise Unavailable(str(error)) from None
    if set(append_only.listed_files(folder)[:1]) & set(earlier):
        raise Unavailable(f"it could not write its files afresh, as on a full disk: see {folder / 'redis.log'}")
    for path in set(earlier) - set(append_only.listed_files(folder)):
        path.unlink(missing_ok=True)
    shutil.rmtree(folder / BEFORE_RESTORE, ignore_errors=True)
    for changed in (folder / append_only.FOLDER, folder):
        disk.sync(changed)


def copies_set_aside(folder: Path) -> list[Path]:
    """Those that `compact` deletes, and that an operator might have wanted."""
    return sorted([*folder.glob(_TORN), *folder.glob(BEFORE_RESTORE)])


def _wait_for_rewrite(client: redis.Redis) -> None:
    while (state := client.info("persistence"))["aof_rewrite_in_progress"] or state["aof_rewrite_scheduled"]:
        time.sleep(POLL_SECONDS)
