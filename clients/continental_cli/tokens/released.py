"""Reads the tokens that releases 0.1.0 and 0.2.0 kept, in a folder for each kind. Their files are never changed."""

import hashlib
from pathlib import Path

import msgspec

from continental_cli.failure import Failure


def read_released(folder: Path, kind: str, server: str, machine: str, name: str | None) -> list[tuple[str, str, str]]:
    """The server, name and secret of each token, latest first. Only players can be listed without a `name`."""
    if kind == "player":
        players = _read_players(folder / "players" / f"{_digest(server)[:16]}.json")
        return [(server, known, secret) for known, secret in reversed(players.items()) if name in (None, known)]
    if name is None:
        return []
    if kind == "organiser":
        lines = read_words(folder / "tournaments" / f"{name}.txt")
        return [(lines[0], name, lines[1])] if len(lines) == 2 else []
    if kind == "handle":
        files = [folder / "handles" / f"{name}@{_digest(machine)[:12]}.txt"]
    else:
        table, _, bot = name.partition(" ")
        files = sorted((folder / "bots").glob(f"{_digest(ascii((server, table, bot)))[:24]}.*"))
    return [(server, name, secret) for file in files for secret in read_words(file)]


def read_words(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8-sig", errors="replace").split() if path.exists() else []


def _read_players(path: Path) -> dict[str, str]:
    try:
        return msgspec.json.decode(path.read_text(encoding="utf-8-sig"), type=dict[str, str]) if path.exists() else {}
    except (msgspec.DecodeError, UnicodeError):
        raise Failure(f"{path} is damaged: mend it, or move it away to play as a new player") from None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
