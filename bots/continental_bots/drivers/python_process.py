"""Both ends of a second interpreter that runs bots' code: the parent's `PythonProcess`, and the child's `Parent`.

They exchange pickles over the child's standard input and output, the one channel that every system gives a child.
The child moves that channel aside at once, so that a bot can print, and stop at a `breakpoint()`.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from typing import IO, Any

import psutil

from continental_bots.bot import BotFailure
from continental_bots.drivers import processes
from continental_bots.drivers.watchdog import Watchdog, cause_of_death

STDIN, STDOUT, STDERR = range(3)


class _Channel:
    """Messages in both directions."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self._incoming, self._outgoing = incoming, outgoing

    def send(self, message: object) -> None:
        """If the other end has gone, the next `receive` says so."""
        with suppress(OSError, ValueError):
            self._outgoing.write(pickle.dumps(message))
            self._outgoing.flush()

    def receive(self) -> Any:
        """Raises `EOFError` once the other end has gone."""
        try:
            return pickle.load(self._incoming)
        except (pickle.UnpicklingError, OSError, ValueError):
            raise EOFError from None


class PythonProcess(_Channel):
    """Runs `main()` of a module, which must make a `Parent`. Call `close`, even after the process has died.

    What the process prints goes to this one's descriptor `output`. See `ChildDriver` for `own_group`.
    """

    def __init__(self, module: str, own_group: bool = True, output: int = STDOUT) -> None:
        descriptor, self._crash_path = tempfile.mkstemp(prefix="continental-crash-")
        self._crash_file = open(descriptor, "r+b", buffering=0)  # noqa: SIM115
        self._crash_file.write(b"\0")
        terminal = _copy_descriptors(STDIN, output) if processes.IS_POSIX else []
        # The channel is moved before the imports, and -P keeps a file such as ./random.py out of them.
        program = f"import os; ends = os.dup(0), os.dup(1); os.dup2(2, 1); from {module} import main; main(*ends)"
        arguments = map(str, [os.getpid(), self._crash_path, *terminal])
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-c", program, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=terminal,
                env=os.environ | {"PYTHONHASHSEED": "0"},  # a bot that loops over a set must repeat too
                **processes.in_own_group() if own_group else {},
            )
        finally:
            for copy in terminal:
                os.close(copy)
        assert self._process.stdin and self._process.stdout
        super().__init__(self._process.stdout, self._process.stdin)

    def cause_of_death(self, timeout: float | None) -> tuple[int, BotFailure]:
        """For after an `EOFError`: the seat whose code was running, and what it did."""
        status = self._process.wait()
        self._crash_file.seek(0)
        return cause_of_death(self._crash_file.read(), status, timeout)

    def hang_up(self) -> None:
        """Asks the process to finish."""
        with suppress(OSError):
            self._outgoing.close()

    def close(self, grace: float = 0) -> None:
        """Gives the process `grace` seconds to finish, and then ends it and all that it started."""
        if self._crash_file.closed:
            return
        try:
            if grace:
                self.hang_up()
                with suppress(subprocess.TimeoutExpired):
                    self._process.wait(grace)
        finally:
            processes.kill_tree(self._process)
            self._process.wait()
            self.hang_up()
            self._incoming.close()
            self._crash_file.close()
            with suppress(OSError):
                os.unlink(self._crash_path)


class Parent(_Channel):
    """The process that started this one, which does not outlive it. Takes the arguments of `main`."""

    def __init__(self, incoming: int, outgoing: int) -> None:
        super().__init__(open(incoming, "rb"), open(outgoing, "wb"))  # noqa: SIM115
        parent, crash_file, *terminal = sys.argv[1:]
        del sys.argv[1:]
        self.watchdog = Watchdog(crash_file)
        for standard, descriptor in enumerate(map(int, terminal) if terminal else [_open_console()]):
            os.dup2(descriptor, standard)
            os.close(descriptor)
        if not terminal:
            sys.stdout = sys.stderr  # it has the console's encoding, and no character makes it fail
        if sys.platform != "win32" and processes.IS_POSIX:
            # The parent learns of this process's death from the channel, so no bot's child may hold it open.
            os.register_at_fork(after_in_child=self._outgoing.close)
        self._pid = int(parent)
        threading.Thread(target=self._end_with_parent, daemon=True).start()

    def _end_with_parent(self) -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(self._pid).wait()
        self.end_all()

    def end_all(self) -> None:
        """Ends this process and all that it started."""
        processes.kill_descendants(os.getpid())
        processes.kill_group(os.getpid())
        os._exit(1)


def _copy_descriptors(*descriptors: int) -> list[int]:
    """A command may be started with a standard stream closed, and then its child gets none."""
    try:
        return [os.dup(descriptor) for descriptor in descriptors]
    except OSError:
        return []


def _open_console() -> int:
    try:
        return os.open("CONIN$", os.O_RDWR)
    except OSError:
        return os.open(os.devnull, os.O_RDONLY)
