"""The archive as a whole, for copying out and in."""

import asyncio
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from obstore.exceptions import BaseError

from continental_server.store.archive import GAMES, INCOMING, Archive, ArchiveUnavailable
from continental_server.store.backup.bundle import GAME_NAME, Game


class ArchiveFiles(Archive):
    """Reads and writes all games, one at a time and with no event loop."""

    def found_identity(self) -> str | None:
        identity = asyncio.run(self.read_identity())
        return identity.decode(errors="replace") if identity else None

    def games(self) -> Iterator[Game]:
        """At least those that are there from the first to the last step."""
        with self._on_s3():
            for name in self._names():
                if GAME_NAME.fullmatch(name) and (data := self._read(name)) is not None:
                    yield Game(name, data)

    def add(self, identity: str, games: Iterable[Game]) -> None:
        """Nothing is safe from a power cut until this returns, but a second call puts right what the first left."""
        asyncio.run(self.write_identity(identity.encode()))
        with self._on_s3():
            for game in games:
                if self._read(game.name) != game.data:
                    self._write(game)
        if self.folder:
            os.sync()  # once, as a sync for each of many thousand games would take minutes

    def _names(self) -> Iterator[str]:
        if not self.folder:
            yield from (entry["path"] for page in self._bucket.list(GAMES) for entry in page)
            return
        for parent, _, files in os.walk(self.folder / GAMES, onerror=_unless_gone, followlinks=True):
            yield from (f"{os.path.relpath(parent, self.folder)}/{file}" for file in files)

    def _write(self, game: Game) -> None:
        if not self.folder:
            self._bucket.put(game.name, game.data)
            return
        path, unfinished = self.folder / game.name, self.folder / INCOMING / f"restore-{os.getpid()}"
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(game.data)
        unfinished.replace(path)

    @contextmanager
    def _on_s3(self) -> Iterator[None]:
        try:
            yield
        except BaseError as error:
            raise ArchiveUnavailable(f"{self.location}: {str(error).splitlines()[0]}") from None


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
