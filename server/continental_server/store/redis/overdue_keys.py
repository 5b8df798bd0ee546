"""Saves the games and players of the first layout of keys whose time ran out while the server was stopped.

Redis would drop them as soon as it had loaded its files, before any command could take their expiry away.
"""

import mmap
import re
from pathlib import Path

from continental_server.store.redis import append_only

_KEPT = re.compile(rb"continental:\{\w+\}:(log|checkpoints|archive|player)")
# Only later layouts have this key. No name can hold a line break, so none can pass for it.
_LATER_LAYOUT = b"\r\ncontinental:{store}:about\r\n"


def persist_overdue_keys(folder: Path) -> None:
    """Adds the commands to the end of Redis's file, so that they run while it loads. Redis must not be running."""
    paths = [path for path in append_only.listed_files(folder) if path.exists()]
    if not paths or any(map(_has_later_layout, paths)):
        return
    append_only.mend(folder)
    keys = set[bytes]()
    for path in paths:
        with path.open("rb") as file:
            commands = append_only.CommandReader(file, path.stat().st_size)
            keys.update(command[1] for command in commands if command[1:] and _KEPT.fullmatch(command[1]))
    # A finished game's stream is meant to go, once its packed log is there.
    keys -= {key.replace(b":archive", b":log") for key in keys if key.endswith(b":archive")}
    with paths[-1].open("ab") as file:
        file.writelines(append_only.encode([b"PERSIST", key]) for key in keys)


def _has_later_layout(path: Path) -> bool:
    if not path.stat().st_size:
        return False
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(_LATER_LAYOUT) >= 0
