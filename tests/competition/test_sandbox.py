"""Each entry here stops by itself, and looks only at what its test has made."""

import fcntl
import socket
from textwrap import dedent

import pytest

from continental_bots.bot import BadSpec
from continental_bots.competition import limits
from continental_bots.competition.contest import Conditions
from continental_bots.competition.entries import read_entry
from continental_bots.competition.limits import SandboxLimits
from continental_bots.competition.sandbox import Sandbox
from continental_rules.options import make_rules
from tests.competition.entries import PLAYS, write_entry

pytestmark = pytest.mark.usefixtures("bubblewrap")
RULES = make_rules({"players": 2, "contracts": [{"trios": 2}]})
SMALL = SandboxLimits(memory_mib=100, tasks=8, disk_mib=2, files=50, output_kib=8)


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """A folder that entries are allowed to read, but for `private` in it."""
    folder = tmp_path_factory.mktemp("shared")
    (folder / "private").mkdir()
    for name in ("library.txt", "private/seed.txt"):
        (folder / name).write_text("7")
    folder.chmod(0o755)
    return folder


@pytest.fixture(scope="module")
def sandbox(shared, bubblewrap):
    return Sandbox.prepare([shared / "private"], [shared], None, SMALL, shared / "private")


@pytest.fixture
def fault_of(sandbox, tmp_path):
    def fault_of(code, move_seconds=30, game_seconds=None, **options):
        entry = read_entry(write_entry(tmp_path / "entry", code, **options), tmp_path / "copy")
        return Conditions(sandbox, move_seconds, game_seconds).try_out(entry, RULES)

    return fault_of


def test_an_entry_reaches_nothing_of_the_organisers_and_can_fill_nothing(fault_of, tmp_path, shared, monkeypatch):
    (tmp_path / "rival.txt").write_text("secret")
    monkeypatch.setenv("ORGANISERS_SECRET", "secret")
    with socket.create_server(("127.0.0.1", 0)) as listener, (shared / "library.txt").open() as locked:
        fcntl.flock(locked, fcntl.LOCK_EX)
        code = f"""
            import fcntl, glob, os, socket, threading, time
            from pathlib import Path

            def fails(deed):
                try:
                    deed()
                except (OSError, RuntimeError):
                    return True

            assert Path({str(shared)!r}, "library.txt").read_text() == "7" and Path("bot.toml").exists()
            assert fails(Path({str(shared)!r}, "private/seed.txt").read_text)
            assert fails(Path({str(tmp_path)!r}, "rival.txt").read_text)
            assert fails(lambda: socket.create_connection({listener.getsockname()}, 1))
            assert len(glob.glob("/proc/[0-9]*")) == 2
            assert not any(b"ORGANISERS" in Path(file).read_bytes() for file in glob.glob("/proc/[0-9]*/environ"))
            fcntl.flock(open({str(shared / "library.txt")!r}), fcntl.LOCK_EX | fcntl.LOCK_NB)
            for folder in (".", "/", "/dev", {str(shared)!r}, {str(shared / "private")!r}):
                assert fails(Path(folder, "made").touch), folder
            for folder in ("/tmp", "/dev/shm"):
                Path(folder, "small").write_text("fits")
                assert fails(lambda: Path(folder, "large").write_bytes(bytes(3 << 20)))
            assert fails(lambda: os.memfd_create("uncounted"))
            assert fails(lambda: [threading.Thread(target=time.sleep, args=[2], daemon=True).start() for _ in range(9)])
        """
        assert fault_of(dedent(code) + PLAYS) is None


@pytest.mark.parametrize(
    ("deed", "problem"),
    [
        ("os.fork(); os.fork(); held = b'x' * (15 << 20)", "used over 100 MiB of memory"),
        ("[open(f'/tmp/{number}', 'w').close() for number in range(60)]", "made over 50 files"),
        ("print('x' * 9000)", "printed over 8 KiB"),
    ],
)
def test_an_entry_is_ended_for_what_its_processes_use_together(fault_of, deed, problem):
    fault = fault_of(f"import os, time\ndef play(view, prompt):\n    {deed}; time.sleep(10)")
    assert fault.problem.startswith(problem)


def test_an_entry_that_works_out_of_turn_is_ended(sandbox, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "_SPARE_CPU_SECONDS", 0.1)
    monkeypatch.setattr(limits, "_IDLE_CPU_SHARE", 0)
    folder = write_entry(tmp_path / "entry", "import time\nwhile time.process_time() < 3: pass", "exec:python bot.py")
    with sandbox.driver(read_entry(folder, tmp_path / "copy").spec, None, None, True) as driver:
        driver._child.output.read()
        assert "when it was not asked" in driver._child.breach


@pytest.mark.parametrize(
    ("clocks", "problem"), [((0.2, None), "hung: it gave no answer in 0.2 s"), ((30, 0.4), "took more than 0.4 s")]
)
def test_a_slow_entry_is_shown_where_it_was(fault_of, clocks, problem):
    fault = fault_of("import time\ndef play(view, prompt):\n    return time.sleep(0.3) or prompt.moves[0]", *clocks)
    assert fault.problem.startswith(problem)
    assert clocks[1] or 'File "/entry/bot.py", line 3, in play' in fault.details


def test_a_forged_stack_gets_no_file_quoted(fault_of, tmp_path):
    (tmp_path / "seed.txt").write_text("the seed")
    stack = f'Stack (forged)\nFile "{tmp_path / "seed.txt"}", line 1 in f\nFile "x", line 1 in _guarded\n'
    fault = fault_of(f"import os\ndef play(view, prompt):\n    os.write(4, {stack.encode()}); os._exit(1)")
    assert "seed.txt" in fault.details and "the seed" not in fault.details


def test_a_program_outside_the_sandbox_is_named(sandbox, tmp_path):
    (tmp_path / "lang").touch(0o755)
    entry = read_entry(write_entry(tmp_path / "entry", run=f"exec:{tmp_path / 'lang'}"), tmp_path / "copy")
    with pytest.raises(BadSpec, match="--allow"):
        sandbox.driver(entry.spec, None, None, True)


def test_an_entrys_own_folder_may_have_any_name(sandbox, tmp_path):
    write_entry(tmp_path / "entry" / 'my "best"\tbot')
    entry = read_entry(tmp_path / "entry", tmp_path / "copy")
    assert Conditions(sandbox, 30, None).try_out(entry, RULES) is None
