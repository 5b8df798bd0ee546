"""Keeps the tokens of bots' handles and of tournaments' organisers, in files that only the user can read."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from continental_cli.failure import Failure
from continental_cli.kept_seats import identify, is_held
from continental_client import Address


class PrivateLines:
    """A few lines of text in a private file. The methods raise `Failure`."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of_handle(cls, address: Address, handle: str) -> "PrivateLines":
        """Its lines are tokens, newest first. All names of this machine count as one."""
        url = urlsplit(address.server)
        server = f"local:{url.port}{url.path}" if address.is_local else address.server
        return cls(_folder("handles") / f"{handle.casefold()}@{hashlib.sha256(server.encode()).hexdigest()[:12]}.txt")

    @classmethod
    def of_tournament(cls, tournament_id: str) -> "PrivateLines":
        """Its lines are the server and the organiser's token."""
        return cls(_folder("tournaments") / f"{tournament_id}.txt")

    def read(self) -> list[str]:
        with self._or_failure():
            return self.path.read_text(encoding="utf-8-sig", errors="replace").split() if self.path.exists() else []

    def write(self, lines: list[str]) -> None:
        """They are on the disk when it returns, since a lost token loses its handle."""
        with self._or_failure():
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not lines:
                self.path.unlink(missing_ok=True)
                return
            with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=self.path.parent, delete=False) as file:  # 0600
                file.writelines(f"{line}\n" for line in lines)
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self.path)

    @contextmanager
    def held(self, what: str) -> Iterator[None]:
        """Refuses while another process holds the file, since two runs of a bot would fight over its seats."""
        stem = hashlib.sha256(os.fsencode(self.path.absolute())).hexdigest()[:24]
        own = Path(_folder("running"), f"{stem}.{identify(os.getpid())}")
        with self._or_failure():
            own.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            own.touch()
        try:
            for other in set(own.parent.glob(f"{stem}.*")) - {own}:
                if is_held(other):
                    pid = other.suffix[1:].partition("-")[0]
                    raise Failure(f"{what} is running already, as process {pid}: stop that, or use another handle")
                other.unlink(missing_ok=True)
            yield
        finally:
            own.unlink(missing_ok=True)

    @contextmanager
    def _or_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Failure(f"cannot keep a token in {error.filename or self.path}: {error.strerror}") from None


def _folder(name: str) -> Path:
    return platformdirs.user_config_path("continental") / name
