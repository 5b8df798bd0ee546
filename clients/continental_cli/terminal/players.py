"""Remembers who the user is on each server, so that a link leads back to the same seat."""

import getpass
import hashlib
import tempfile
from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs

from continental_protocol.commands import MAX_NAME, clean_name


def default_name() -> str:
    with suppress(OSError, KeyError, ValueError):
        return clean_name(getpass.getuser().capitalize()[:MAX_NAME])
    return "Player"


class Players:
    """One server's tokens by name, the latest last, in a file that only the user can read."""

    def __init__(self, server: str) -> None:
        digest = hashlib.sha256(server.encode()).hexdigest()[:16]
        self.path = platformdirs.user_config_path("continental") / "players" / f"{digest}.json"

    def find(self, name: str | None) -> tuple[str, str | None]:
        """The name to play under, which without one given is the latest, and its token if there is one."""
        tokens = self._read()
        name = name or next(reversed(tokens), None) or default_name()
        return name, tokens.get(name)

    def keep(self, name: str, token: str) -> None:
        tokens = {known: kept for known, kept in self._read().items() if known != name} | {name: token}
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as file:  # made with mode 0600
            file.write(msgspec.json.encode(tokens))
        Path(file.name).replace(self.path)

    def _read(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.path.read_text(encoding="utf-8-sig"), type=dict[str, str])
        except FileNotFoundError:
            return {}
