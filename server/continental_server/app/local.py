"""A server that a command runs for itself: for the demo, a game on one's own machine, or a bot's first ladder."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from continental_server.runtime.settings import Limits, Settings, StartupError


def temporary_server() -> AbstractContextManager[str]:
    """Runs a real server on a free loopback port and gives its URL. Its data goes when it does."""
    return _child()


def lasting_server(data_dir: Path, port: int) -> AbstractContextManager[str]:
    """The same, as `continental serve` would run it, but one's own bots may share a rated table."""
    return _child(str(data_dir), str(port))


@contextmanager
def _child(*arguments: str) -> Iterator[str]:
    command = [sys.executable, "-P", "-m", __name__, *arguments]
    pipe = subprocess.PIPE
    # A session of its own keeps Ctrl-C from it. It stops when its standard input closes, however we end.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, start_new_session=True) as server:
        assert server.stdout
        answer = server.stdout.readline().strip()
        if not answer.isdigit():
            raise StartupError(answer or "the server ended as it started")
        yield f"http://127.0.0.1:{answer}"


def _main() -> None:
    from continental_server.app.serve import serve

    def stop_with_parent() -> None:
        while os.read(sys.stdin.fileno(), 1):
            pass
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=stop_with_parent, daemon=True).start()
    with tempfile.TemporaryDirectory(prefix="continental-") as folder:
        settings = Settings(Path(folder), port=0, limits=Limits().without_rates(), log_level="error")
        if lasting := sys.argv[1:]:
            limits = Limits(rated_seats_per_address=4)
            settings = Settings(Path(lasting[0]), port=int(lasting[1]), limits=limits, log_level="error")
        try:
            serve(settings, lambda port, club: print(port, flush=True))
        except StartupError as error:
            print(error)


if __name__ == "__main__":
    _main()
