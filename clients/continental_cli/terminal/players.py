"""Remembers who the user is on each server, so that a link leads back to the same seat."""

import getpass
import itertools
import platform
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import typer

from continental_cli.failure import Failure
from continental_cli.narration import plain
from continental_cli.tokens import TokenStore, connect_with
from continental_client import Address, Client, connect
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


class Players(TokenStore):
    """The user's players on one server. A name may have several tokens, from servers that had the same address.

    A renamed player's token stays under the old name too, so that an old `--name` still leads to their seats.
    """

    def latest_name(self) -> str:
        return next((token.name for token in self.find("player")), None) or default_name()

    def names_besides(self, secret: str) -> list[str]:
        """The latest name of each other player that `--name` can choose."""
        tokens = self.find("player")
        own = {token.name for token in tokens if token.secret == secret}
        latest = {token.secret: token.name for token in reversed(tokens) if token.name not in own}
        return list(dict.fromkeys(latest.values()))

    def adopt(self, name: str, secret: str) -> str:
        """Keeps a token under the name, with a number if another player has that one. Returns the name used."""
        numbered = (f"{name[: MAX_NAME - 5]} ({number})" for number in itertools.count(2))
        choices = itertools.chain([name], numbered)
        free = next(choice for choice in choices if secret in (self.secrets("player", choice) or [secret]))
        self.keep("player", free, secret)
        return free


@asynccontextmanager
async def remembered(address: Address, name: str | None) -> AsyncIterator[Client]:
    """Connects as the player that this user was before on the server, or as a new one if the server knows none."""
    players = Players(address.server)
    secrets, name = players.secrets("player", name), name or players.latest_name()
    async with AsyncExitStack() as stack:
        if client := await connect_with(stack, address.server, secrets, patience=None):
            players.adopt(client.name, client.token)
            if client.token not in players.secrets("player", name):
                typer.echo(plain(f'This server does not know "{name}", so you are "{client.name}".'), err=True)
        else:
            new = connect(address.server, name=name, invitation=address.invitation, patience=None)
            client = await stack.enter_async_context(new)
            players.keep("player", client.name, client.token)
            if secrets:
                typer.echo(plain(f'This server does not know "{name}", so you are a new player; {_WAY_BACK}'), err=True)
        yield client


@asynccontextmanager
async def existing(address: Address, name: str | None) -> AsyncIterator[Client]:
    """Connects as a player that this user has on the server, and never makes one."""
    players = Players(address.server)
    who = "player" if name is None else plain(f'player called "{name}"')
    if not (secrets := players.secrets("player", name)):
        raise Failure(f"you have no {who} on {address.server}: check --server, or play there first; {_WAY_BACK}")
    async with AsyncExitStack() as stack:
        if not (client := await connect_with(stack, address.server, secrets, device=device_label(), patience=0)):
            raise Failure(f"your {who} on {address.server} was signed out or forgotten; {_WAY_BACK}")
        players.adopt(client.name, client.token)
        yield client
