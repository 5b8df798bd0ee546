"""Remembers who the user is on each server, so that a link leads back to the same seat."""

import getpass
import hashlib
import itertools
import platform
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import msgspec
import platformdirs
import typer

from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_client import Address, Client, Code, Refused, connect
from continental_protocol.commands import MAX_LABEL, MAX_NAME, clean_label, clean_name

_WAY_BACK = "`continental player sign-in` takes a code from another device, or a recovery key"


def default_name() -> str:
    with suppress(OSError, KeyError, ValueError):
        return clean_name(getpass.getuser().capitalize()[:MAX_NAME])
    return "Player"


def device_label() -> str:
    with suppress(ValueError):
        return clean_label(f"Terminal on {platform.node()}"[:MAX_LABEL])
    return "Terminal"


class Players:
    """One server's tokens by name, the latest last, in a file that only the user can read.

    A renamed player's token stays under the old name too, so that an old `--name` still leads to their seats.
    """

    def __init__(self, server: str) -> None:
        digest = hashlib.sha256(server.encode()).hexdigest()[:16]
        self.path = platformdirs.user_config_path("continental") / "players" / f"{digest}.json"

    def find(self, name: str | None) -> tuple[str, str | None]:
        """The name to play under, which without one given is the latest, and its token if there is one."""
        tokens = self._read()
        name = name or next(reversed(tokens), None) or default_name()
        return name, tokens.get(name)

    def tokens(self) -> set[str]:
        return set(self._read().values())

    def names_besides(self, token: str) -> list[str]:
        """The latest name of each other player."""
        return list({kept: name for name, kept in self._read().items() if kept != token}.values())

    def keep(self, name: str, token: str) -> None:
        """Replaces whatever token has that name."""
        self._write({known: kept for known, kept in self._read().items() if known != name} | {name: token})

    def adopt(self, name: str, token: str) -> str:
        """Keeps a token under the name, with a number if another player has that one. Returns the name used."""
        tokens = self._read()
        numbered = (f"{name[: MAX_NAME - 5]} ({number})" for number in itertools.count(2))
        free = next(choice for choice in itertools.chain([name], numbered) if tokens.get(choice, token) == token)
        self.keep(free, token)
        return free

    def forget(self, token: str) -> None:
        self._write({name: kept for name, kept in self._read().items() if kept != token})

    def check_writable(self) -> None:
        self._write(self._read())

    def _read(self) -> dict[str, str]:
        try:
            return msgspec.json.decode(self.path.read_text(encoding="utf-8-sig"), type=dict[str, str])
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise self._unusable(error) from None
        except (msgspec.DecodeError, UnicodeError):
            raise Failure(f"{self.path} is damaged: remove it to play as a new player") from None

    def _write(self, tokens: dict[str, str]) -> None:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as file:  # made with mode 0600
                file.write(msgspec.json.encode(tokens))
            Path(file.name).replace(self.path)
        except OSError as error:
            raise self._unusable(error) from None

    def _unusable(self, error: OSError) -> Failure:
        return Failure(f"cannot keep your token in {self.path}: {error.strerror}")


@asynccontextmanager
async def remembered(address: Address, name: str | None) -> AsyncIterator[Client]:
    """Connects as the player that this user was before on the server, or as a new one if the server knows none."""
    players = Players(address.server)
    name, token = players.find(name)
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(connect(address.server, name=name, token=token, patience=None))
        except Refused as refusal:
            if refusal.code != Code.BAD_TOKEN or not token:
                raise
            client = await stack.enter_async_context(connect(address.server, name=name, patience=None))
            players.forget(token)
            typer.echo(plain(f'"{name}" was signed out or forgotten, so you are a new player; {_WAY_BACK}'), err=True)
        players.adopt(client.name, client.token)
        yield client


@asynccontextmanager
async def existing(address: Address, name: str | None) -> AsyncIterator[Client]:
    """Connects as a player that this user has on the server, and never makes one."""
    players = Players(address.server)
    _, token = players.find(name)
    who = "player" if name is None else plain(f'player called "{name}"')
    if not token:
        raise Failure(f"you have no {who} on {address.server}: check --server, or play there first; {_WAY_BACK}")
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(
                connect(address.server, token=token, device=device_label(), patience=0)
            )
        except Refused as refusal:
            if refusal.code != Code.BAD_TOKEN:
                raise
            raise Failure(f"your {who} on {address.server} was signed out or forgotten; {_WAY_BACK}") from None
        players.adopt(client.name, client.token)
        yield client
