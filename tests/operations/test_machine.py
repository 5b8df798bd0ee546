"""What the server learns of its machine, and asks of it, also on systems that the tests do not run on."""

import fcntl
import resource
import sys

import psutil
import pytest

from continental_server.runtime import disk, machine

CAP = 300_000_000


@pytest.mark.parametrize(
    ("membership", "files", "expected"),
    [
        ("0::/", {"memory.max": CAP}, CAP),
        (
            "0::/system.slice/a.service",
            {"system.slice/memory.max": CAP, "system.slice/a.service/memory.max": "max"},
            CAP,
        ),
        ("4:memory:/docker/abc\n0::/", {"memory/memory.limit_in_bytes": CAP}, CAP),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, psutil.virtual_memory().total),
    ],
    ids=["container", "service", "first version", "no cap"],
)
def test_a_cap_on_memory_counts(tmp_path, membership, files, expected):
    for name, text in {"proc/self/cgroup": membership, **{f"sys/fs/cgroup/{n}": v for n, v in files.items()}}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert machine.memory_bytes(tmp_path) == expected


def test_open_files_rise_close_to_a_limit_that_the_system_does_not_tell(monkeypatch):
    limits = [256, resource.RLIM_INFINITY]

    def set_limits(_, wanted):
        if not 0 < wanted[0] <= 61_440:
            raise ValueError("current limit exceeds maximum limit")
        limits[:] = wanted

    monkeypatch.setattr(resource, "getrlimit", lambda _: limits)
    monkeypatch.setattr(resource, "setrlimit", set_limits)
    machine.allow_more_open_files()
    assert limits[0] > 50_000


def test_on_macos_a_sync_flushes_the_drive(monkeypatch, tmp_path):
    asked = []
    with monkeypatch.context() as macos:
        macos.setattr(sys, "platform", "darwin")
        macos.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        macos.setattr(fcntl, "fcntl", lambda _, call: asked.append(call))
        disk.sync(tmp_path)
    assert asked == [51]
