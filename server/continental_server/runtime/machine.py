"""What the operating system lets this process have."""

import resource
from contextlib import suppress
from pathlib import Path

import psutil

_MOST_OPEN_FILES = 2**20


def memory_bytes(root: Path = Path("/")) -> int:
    """The machine's memory, or the cap of a container or a service if that is lower."""
    limits = [psutil.virtual_memory().total]
    for path in _memory_cap_files(root):
        with suppress(OSError, ValueError):  # a group with no cap has no file, or the word `max`
            limits.append(int(path.read_text()))
    return min(limits)


def _memory_cap_files(root: Path) -> list[Path]:
    """Of this process's control group and all above it, in both versions. A container sees its own as the top."""
    membership, groups, files = root / "proc/self/cgroup", root / "sys/fs/cgroup", list[Path]()
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, name = line.split(":", 2)
        group = Path(name.lstrip("/"))
        if not controllers:
            files += (groups / part / "memory.max" for part in (group, *group.parents))
        elif "memory" in controllers.split(","):
            files += (groups / "memory" / part / "memory.limit_in_bytes" for part in (group, *group.parents))
    return files


def allow_more_open_files() -> None:
    """Each connection is one. macOS calls its hard limit infinite, and refuses any past one that it does not tell."""
    present, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    while present != resource.RLIM_INFINITY and wanted > present:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return
        except (ValueError, OSError):
            wanted = wanted * 7 // 8
