"""One private file for all tokens. A token that a server refuses stays, since another may have had its address."""

import hashlib
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, TypeAlias
from urllib.parse import urlsplit

import msgspec
import platformdirs
from filelock import FileLock, Timeout
from msgspec import Struct

from continental_cli.failure import Failure
from continental_cli.tokens.released import read_released, read_words
from continental_client import Address, Client, Code, Refused, connect
from continental_server.runtime import disk

FORMAT, VERSION = "continental-tokens", 1
SEAT_SECONDS = 90 * 86_400
LOCK_SECONDS = 30

Kind: TypeAlias = Literal["player", "handle", "organiser", "seat", "member"]


class Token(Struct, frozen=True):
    """`name` is a player's name, a handle in lower case, a tournament's id, or a table's id and a bot's name.

    A `member` is a club's bot that has no handle, by its name.
    """

    server: str
    kind: Kind
    name: str
    secret: str
    used_at: int = 0


class _Header(Struct):
    format: str
    version: int


class _Contents(_Header):
    tokens: list[Token]


class TokenStore:
    """The tokens for one server. All names of this machine count as one. The methods raise `Failure`."""

    def __init__(self, server: str) -> None:
        self.path = platformdirs.user_config_path("continental") / "tokens.json"
        self._server = server

    def find(self, kind: Kind, name: str | None = None) -> list[Token]:
        """The latest first, and those of this very address before the rest. An organiser's may be for any server."""
        machine = _machine(self._server)
        with _or_failure(self.path):
            released = read_released(self.path.parent, kind, self._server, machine, name)
            found = [
                token
                for token in self._read()
                if token.kind == kind and name in (None, token.name)
                if kind == "organiser" or _machine(token.server) == machine
            ]
        known = {(token.name, token.secret) for token in found}
        found += [Token(where, kind, who, secret) for where, who, secret in released if (who, secret) not in known]
        return sorted(found, key=lambda token: token.server != self._server)

    def secrets(self, kind: Kind, name: str | None = None) -> list[str]:
        return list(dict.fromkeys(token.secret for token in self.find(kind, name)))

    def keep(self, kind: Kind, name: str, secret: str) -> None:
        """Makes it the latest. It is on the disk when this returns, since a lost token loses its player."""
        new = Token(self._server, kind, name, secret, int(time.time()))

        def stays(token: Token) -> bool:
            is_expired = token.kind == "seat" and token.used_at < new.used_at - SEAT_SECONDS
            return not is_expired and (token.kind, token.name, token.secret) != (kind, name, secret)

        self._change(lambda tokens: [new, *filter(stays, tokens)])

    def forget(self, secret: str) -> None:
        """Only for a token that its own server has ended, or that leads to nothing."""
        self._change(lambda tokens: [token for token in tokens if token.secret != secret])

    def check_writable(self) -> None:
        self._change(lambda tokens: tokens)

    def reserve(self, stack: ExitStack | AsyncExitStack, what: str) -> bool:
        """Keeps other processes from reserving `what` until the stack closes. False if one has it already."""
        name = hashlib.sha256(ascii((_machine(self._server), what)).encode()).hexdigest()[:24]
        with _or_failure(self.path):
            try:
                stack.enter_context(self._lock(name, timeout=0))
            except Timeout:
                return False
        return True

    def _lock(self, name: str, timeout: float) -> FileLock:
        self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.path.parent / "locks" / name, timeout)

    def _change(self, change: Callable[[list[Token]], list[Token]]) -> None:
        with _or_failure(self.path), self._lock("tokens", LOCK_SECONDS):
            contents = _Contents(FORMAT, VERSION, change(self._read()))
            _write_privately(self.path, msgspec.json.format(msgspec.json.encode(contents)))

    def _read(self) -> list[Token]:
        try:
            text = self.path.read_text(encoding="utf-8-sig")
            if msgspec.json.decode(text, type=_Header).version != VERSION:
                raise Failure(f"{self.path} was written by a later version of Continental: upgrade")
            return msgspec.json.decode(text, type=_Contents).tokens
        except FileNotFoundError:
            return []
        except (msgspec.DecodeError, UnicodeError):
            raise Failure(f"{self.path} is damaged: mend it, or move it away to play as a new player") from None


class TokenFile:
    """A file that the user names, to carry one handle elsewhere: its tokens, one a line, the latest first."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self) -> list[str]:
        with _or_failure(self.path):
            words = read_words(self.path)
        if not all(word.replace("-", "").replace("_", "").isalnum() for word in words):
            raise Failure(f"{self.path} is not a file of tokens, which has one on each line: name another")
        return words

    def write(self, secrets: list[str]) -> None:
        with _or_failure(self.path):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            _write_privately(self.path, "".join(f"{secret}\n" for secret in secrets).encode())


async def connect_with(stack: AsyncExitStack, server: str, secrets: Iterable[str], **options: Any) -> Client | None:
    """A client with the first of the tokens that the server accepts. The `options` are those of `connect`."""
    for secret in secrets:
        try:
            return await stack.enter_async_context(connect(server, token=secret, **options))
        except Refused as refusal:
            if refusal.code != Code.BAD_TOKEN:
                raise
    return None


def _machine(server: str) -> str:
    url = urlsplit(server)
    return f"local:{url.port}{url.path}" if Address(server).is_local else server


def _write_privately(path: Path, data: bytes) -> None:
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:  # made with mode 0600
        file.write(data)
        file.flush()
        disk.sync_open(file.fileno())
    Path(file.name).replace(path)


@contextmanager
def _or_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(f"cannot keep a token in {error.filename or path}: {error.strerror or error}") from None
