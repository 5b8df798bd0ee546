"""Lets a command that needs no player on an open server act as one of this user's members at a club."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from continental_cli.failure import Failure
from continental_cli.tokens import TokenStore, connect_with
from continental_client import Address, Client, LeaguePages, Refused, connect
from continental_client.http import fetch

HOW_TO_JOIN = (
    "that server is a club: join it with `continental player join LINK`, or `continental player sign-in` if you are "
    "a member on another device. A bot is a member of its own, and needs --invitation LINK the first time"
)


@asynccontextmanager
async def as_guest(server: str, name: str, patience: float | None) -> AsyncIterator[Client]:
    """Connects as a new player of that name, or at a club as a member."""
    async with AsyncExitStack() as stack:
        try:
            client = await stack.enter_async_context(connect(server, name=name, patience=patience))
        except Refused as refusal:
            if refusal.cause != "members_only":
                raise
            if not (member := await connect_with(stack, server, _secrets(server), patience=patience)):
                raise Failure(HOW_TO_JOIN) from None
            client = member
        yield client


async def token_for(server: str) -> str | None:
    """What HTTP requests to the server need: None if it is open, or if this user is no member."""
    with suppress(Failure):  # an open server needs no store that can be read
        secrets = _secrets(server)
        for token in (None, *secrets) if secrets else ():
            with suppress(Refused):
                await fetch(Address(server), "tables", token=token)
                return token
    return None


async def pages_of(server: str) -> LeaguePages:
    return LeaguePages(server, await token_for(server))


def _secrets(server: str) -> list[str]:
    store = TokenStore(server)
    return [*store.secrets("player"), *store.secrets("handle"), *store.secrets("member")]
