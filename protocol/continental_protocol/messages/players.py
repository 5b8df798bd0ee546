"""Connecting: who a connection is, and the server's time."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from continental_protocol.messages.base import Command, Frame
from continental_protocol.text import clean_name


class Welcome(Frame):
    """The connection now acts for this player."""

    player: str
    """The player's id, which never changes."""
    name: str
    """The player's name, as tables show it."""
    token: str
    """The player's only credential. Keep it secret, and say `hello` with it to be this player again."""
    at: int
    """The server's time."""
    public_url: str | None = None
    """The server's address for links that you give to others, if it may differ from the one that you opened."""


class Hello(Command):
    """Says who you are. Send it once on each connection, before anything but `ping`."""

    replies = (Welcome,)

    name: str | None = None
    """Makes a new player of this name: 1 to 32 characters, with no control characters."""
    token: Annotated[str, Meta(max_length=256)] | None = None
    """The `token` of an earlier `welcome`, to be that player again. `name` is then ignored."""

    def __post_init__(self) -> None:
        if self.name is not None:
            self.name = clean_name(self.name)
        elif self.token is None:
            raise ValueError("`hello` needs a `name` for a new player, or the `token` of an earlier one")


class Pong(Frame):
    """Tells the server's time, by which a client can correct its own clock."""

    at: int
    """The server's time."""


class Ping(Command):
    """Asks for the server's time."""

    replies = (Pong,)


PlayerCommand: TypeAlias = Hello | Ping
PlayerFrame: TypeAlias = Welcome | Pong
