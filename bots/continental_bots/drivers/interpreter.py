"""Both ends of a second Python interpreter, whose standard input and output are its channel to the first.

The child moves that channel aside at once, so that a bot can print, and stop at a `breakpoint()`.
"""

import os
import sys
import threading
from contextlib import suppress
from typing import IO

import psutil

from continental_bots.drivers import processes

STDIN, STDOUT, STDERR = range(3)
PYTHON_ENVIRONMENT = {"PYTHONHASHSEED": "0"}  # a bot that loops over a set must repeat too


def python_command(module: str, *arguments: str) -> list[str]:
    """Runs `main(incoming, outgoing, *arguments)` of the module. Its input is empty, and it prints to its errors."""
    # The channel is moved before the imports, and -P keeps a file such as ./random.py out of them.
    program = (
        "import os; ends = os.dup(0), os.dup(1); os.dup2(2, 1); "
        f"from {__name__} import run; run({module!r}, {len(arguments)}, *ends)"
    )
    return [sys.executable, "-P", "-u", "-c", program, *arguments]


def start_python(module: str, *arguments: str, own_group: bool = True, output: int = STDOUT) -> processes.Child:
    """As `python_command`, with this process's input, and printing to its `output`. It does not outlive this one."""
    terminal = _copy_descriptors(STDIN, output) if processes.IS_POSIX else []
    command = [*python_command(module, *arguments), *map(str, [os.getpid(), *terminal])]
    try:
        return processes.Child(command, own_group, stderr=None, pass_fds=terminal, env=os.environ | PYTHON_ENVIRONMENT)
    finally:
        for copy in terminal:
            os.close(copy)


def run(module: str, count: int, incoming: int, outgoing: int) -> None:
    """The child's side of `python_command`."""
    arguments, inherited = sys.argv[1 : count + 1], [int(number) for number in sys.argv[count + 1 :]]
    del sys.argv[1:]
    for standard, descriptor in enumerate(inherited[1:] or [_open_console()]):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    if not inherited[1:]:
        sys.stdout = sys.stderr  # it has the console's encoding, and no character makes it fail
    if inherited:
        threading.Thread(target=_end_with_parent, args=inherited[:1], daemon=True).start()
    replies: IO[bytes] = open(outgoing, "wb")  # noqa: SIM115
    if sys.platform != "win32" and processes.IS_POSIX:
        # The parent learns of this process's death from the channel, so no bot's child may hold it open.
        os.register_at_fork(after_in_child=replies.close)
    with suppress(BrokenPipeError):
        __import__(module, fromlist=["main"]).main(open(incoming, "rb"), replies, *arguments)  # noqa: SIM115


def end_all() -> None:
    """Ends this process and all that it started."""
    processes.kill_descendants(os.getpid())
    processes.kill_group(os.getpid())
    os._exit(1)


def _end_with_parent(pid: int) -> None:
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).wait()
    end_all()


def _copy_descriptors(*descriptors: int) -> list[int]:
    """A command may be started with a standard stream closed, and then its child gets none."""
    try:
        return [os.dup(descriptor) for descriptor in descriptors]
    except OSError:
        return []


def _open_console() -> int:
    return os.open("CONIN$" if os.path.exists("CONIN$") else os.devnull, os.O_RDWR)
