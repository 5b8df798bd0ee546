"""What Redis's data expects of the archive, and whether it is a club's, learnt from its commands with no Redis."""

import re
import sqlite3

import msgspec

from continental_server.store.archive import GAME_NAME
from continental_server.store.club import ABOUT_CLUB
from continental_server.store.redis.append_only import Command
from continental_server.store.storage import ABOUT

TABLE_KEY = re.compile(rb"continental:\{(?P<table>[a-z2-7]{24})\}:(?P<part>\w+)")


class RedisSummary:
    """Show it every command, and tick off each game that is copied. Close it afterwards."""

    def __init__(self) -> None:
        self.about_club: dict[bytes, bytes] = {}
        self._about: dict[bytes, bytes] = {}
        # A database with no name is a temporary file, so memory does not grow with the number of games.
        self._expected = sqlite3.connect("")
        self._expected.execute("CREATE TABLE games (id TEXT PRIMARY KEY, last_id TEXT) WITHOUT ROWID")

    @property
    def layout(self) -> int:
        return int(self._about.get(b"layout", 1))

    @property
    def archive(self) -> str | None:
        """The identity of the archive that Redis names."""
        return self._about.get(b"archive", b"").decode() or None

    @property
    def club(self) -> str:
        """The club's name, which is empty for an open server."""
        return msgspec.msgpack.decode(name, type=str) if (name := self.about_club.get(b"name")) else ""

    def note(self, command: Command) -> None:
        name = command[0].upper()
        if name in (b"HSET", b"HMSET", b"HSETNX"):
            self._set(command[1], dict(zip(command[2::2], command[3::2], strict=False)))
        elif name == b"HDEL":
            self._set(command[1], dict.fromkeys(command[2:], b""))
        elif name in (b"DEL", b"UNLINK"):
            for key in command[1:]:
                self._set(key, {b"archived": b"", b"archive": b""})

    def tick_off(self, object_name: str) -> None:
        if found := GAME_NAME.fullmatch(object_name):
            self._expected.execute("DELETE FROM games WHERE id = ? AND last_id = ?", found.group("table", "last_id"))

    def missing(self) -> tuple[int, str | None]:
        """How many games were not ticked off, and the id of one."""
        count, example = self._expected.execute("SELECT count(*), min(id) FROM games").fetchone()
        return count, example

    def close(self) -> None:
        self._expected.close()

    def _set(self, key: bytes, fields: dict[bytes, bytes]) -> None:
        """An empty value stands for a field that is deleted."""
        if key == ABOUT:
            self._about = {field: value for field, value in (self._about | fields).items() if value}
        elif key == ABOUT_CLUB:
            self.about_club |= fields
        elif b"archived" in fields and (found := TABLE_KEY.fullmatch(key)) and found["part"] == b"facts":
            table_id, last_id = found["table"].decode(), fields[b"archived"].decode()
            if last_id:
                self._expected.execute("REPLACE INTO games VALUES (?, ?)", (table_id, last_id))
            else:
                self._expected.execute("DELETE FROM games WHERE id = ?", (table_id,))
