"""Connecting: who a connection is, the player's name and devices, and the server's time."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from continental_protocol.messages.base import Command, Frame, Ok
from continental_protocol.text import clean_label, clean_name
from continental_protocol.values import TypedCode


class Welcome(Frame):
    """The connection now acts for this player."""

    player: str
    """The player's id, which never changes."""
    name: str
    """The player's name, as tables show it."""
    token: str
    """This device's credential. Keep it secret, and say `hello` with it to be this player again."""
    at: int
    """The server's time."""
    public_url: str | None = None
    """The server's address for links that you give to others, if it may differ from the one that you opened."""
    club: str | None = None
    """The club's name, if the server is one. HTTP requests then need this token, as `Authorization: Bearer TOKEN`."""


class Hello(Command):
    """Says who you are. Send it once on each connection, before anything but `ping`."""

    replies = (Welcome,)

    name: str | None = None
    """Makes a new player of this name: 1 to 32 characters, with no control characters, and not all blank."""
    token: Annotated[str, Meta(max_length=256)] | None = None
    """The `token` of an earlier `welcome`, to be that player again. `name` is then ignored."""
    code: TypedCode | None = None
    """A device code or a recovery key, as typed, or its link, to be that player with a new token."""
    attempt: Annotated[str, Meta(min_length=16, max_length=128)] | None = None
    """A random secret of your own. With it, a `code` or `invitation` that is sent again gives the same token again."""
    device: str | None = None
    """This device's label in `devices`, such as "Safari on iPhone": at most 64 characters. It replaces the last."""
    invitation: TypedCode | None = None
    """With `name`, an invitation's code or link. Only a club asks for one, and its members' names must differ."""

    def __post_init__(self) -> None:
        if self.token is not None and self.code is not None:
            raise ValueError("`hello` takes a `token` or a `code`, not both")
        if self.token is None and self.code is None:
            if self.name is None:
                raise ValueError("`hello` needs a `name` for a new player, or the `token` or `code` of an earlier one")
            self.name = clean_name(self.name)
        if self.device is not None:
            self.device = clean_label(self.device)


class Rename(Command):
    """Changes your name. You keep your seats and games, and your unfinished tables show the new name."""

    replies = (Ok,)

    name: str
    """The new name, as for `hello`."""

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class Renamed(Frame):
    """The player has a new name. Each of their connections is told, on every node."""

    pushed = True

    name: str
    """The name from now on."""


class DeviceLink(Frame):
    """A code by which another device becomes this player."""

    code: str
    """It works once, in `hello`. Keep it secret. As a link it is `SERVER/#code=CODE`."""
    expires_at: int
    """When the code stops working."""


class LinkDevice(Command):
    """Asks for a code to take to another device."""

    replies = (DeviceLink,)


class CodeOwner(Frame):
    """The player whom a code or a recovery key would sign in."""

    player: str
    """The player's id."""
    name: str
    """The player's name."""


class InspectCode(Command):
    """Asks whose a code or a recovery key is, without using it up."""

    replies = (CodeOwner,)

    code: TypedCode
    """As for `hello`."""


class DeviceRow(Struct, omit_defaults=True, gc=False):
    """One of a player's devices, which is whatever holds one token."""

    device: str
    """Its id, for `sign_out`."""
    linked_at: int
    """When it got its token."""
    used_at: int
    """When it last said `hello`, to within a minute."""
    label: str | None = None
    """What it called itself in `hello`."""
    current: bool = False
    """True for the device that asked."""


class Devices(Frame):
    """All that can sign in as the player."""

    devices: list[DeviceRow]
    """The devices, the one used last first."""
    recovery_key_at: int | None = None
    """When the player's recovery key was made, if there is one."""


class ListDevices(Command):
    """Asks for your devices."""

    replies = (Devices,)


class SignOut(Command):
    """Voids a device's token and its unused codes, and closes its connections. It is safe to repeat."""

    replies = (Ok,)

    device: Annotated[str, Meta(pattern="^[0-9a-f]{12}$", max_length=12)]
    """The device's id in `devices`. It may be your own."""


class RecoveryKey(Frame):
    """A key by which the player gets back in without any device. It is shown only this once."""

    key: str
    """It works as the `code` of `hello`, any number of times, until it is replaced. Keep it secret."""


class NewRecoveryKey(Command):
    """Makes a recovery key, which replaces your earlier one."""

    replies = (RecoveryKey,)


class Pong(Frame):
    """Tells the server's time, by which a client can correct its own clock."""

    at: int
    """The server's time."""


class Ping(Command):
    """Asks for the server's time."""

    replies = (Pong,)


IdentityCommand: TypeAlias = Rename | LinkDevice | InspectCode | ListDevices | SignOut | NewRecoveryKey
PlayerCommand: TypeAlias = Hello | Ping | IdentityCommand
PlayerFrame: TypeAlias = Welcome | Pong | Renamed | DeviceLink | CodeOwner | Devices | RecoveryKey
