"""A browser's tokens, in cookies that the server sets. Safari purges all that a script stores, and spares these."""

import asyncio
import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct
from starlette.responses import Response

from continental_protocol.errors import Code, Refused
from continental_server.store.players import PlayerStore
from continental_server.store.profiles import device_of, hash_of, unknown_token

MOST_PLAYERS = 10
KEEP_SECONDS = 400 * 24 * 60 * 60  # the longest that browsers allow

_NAME = re.compile(r"continental-([0-9a-f]{16})")
_VALUE = re.compile(r"([0-9]{1,15})\.([\w-]{1,256})", re.ASCII)


class KeptPlayer(Struct):
    """A player whom a browser can be."""

    player: str
    """The player's id."""
    name: str
    """Their present name."""
    token: str
    """The token with which this browser says `hello`."""


class _Cookie(NamedTuple):
    """One player's token, and when the page last asked us to keep it."""

    saved_at: int
    token: str


class PlayerCookies:
    """One request's cookies. Call `load` first and `write` last.

    Each player has a cookie of their own, so that two tabs cannot overwrite each other's. It names no path, so the
    browser sends it only to the folder of the URL that set it, also under a proxy's prefix. That folder names the port.

    A neighbouring subdomain could plant a cookie with its own player's token. So over TLS each has a witness: a cookie
    with the device's id, which only this host can set, since its name begins with `__Host-`.
    """

    def __init__(self, players: PlayerStore, cookies: Mapping[str, str], is_secure: bool) -> None:
        self._players = players
        self._is_secure = is_secure
        self._names: dict[str, str] = {}  # of the players whose tokens count
        self._changed: set[str] = set()
        self._cookies = {
            named[1]: _Cookie(int(parts[1]), parts[2])
            for name, value in cookies.items()
            if (named := _NAME.fullmatch(name)) and (parts := _VALUE.fullmatch(value))
            if not is_secure or cookies.get(f"__Host-{name}") == _witness(parts[2])
        }

    async def load(self) -> int:
        """Returns how many tokens were looked up. Tabs that race can take a browser a little past the limit."""
        latest = self._latest_first()[: 2 * MOST_PLAYERS]
        holders = await asyncio.gather(*(self._players.holder_of(self._cookies[player].token) for player in latest))
        self._names = {
            player: holder.name
            for player, holder in zip(latest, holders, strict=True)
            if holder and holder.id == player
        }
        return len(latest)

    async def remember(self, token: str, now: int) -> None:
        if not (holder := await self._players.holder_of(token)):
            raise unknown_token()
        if holder.id not in self._cookies and len(self._cookies) >= MOST_PLAYERS:
            self._make_room()
        self._cookies[holder.id], self._names[holder.id] = _Cookie(now, token), holder.name
        self._changed.add(holder.id)

    def forget(self, player_id: str) -> None:
        self._cookies.pop(player_id, None)
        self._changed.add(player_id)

    def players(self) -> list[KeptPlayer]:
        known = (player for player in self._latest_first() if player in self._names)
        return [KeptPlayer(player, self._names[player], self._cookies[player].token) for player in known]

    def write(self, response: Response) -> None:
        for player_id in self._changed:
            name, cookie = f"continental-{player_id}", self._cookies.get(player_id)
            self._set(response, name, cookie and f"{cookie.saved_at}.{cookie.token}", path=None)
            if self._is_secure:
                self._set(response, f"__Host-{name}", cookie and _witness(cookie.token), path="/")

    def _make_room(self) -> None:
        """An unknown token is dropped only now, since it may be that of another server that had this address."""
        if len(self._cookies.keys() & self._names) >= MOST_PLAYERS:
            raise Refused(Code.NOT_ALLOWED, f"a browser keeps at most {MOST_PLAYERS} players: sign one out first")
        for player_id in self._cookies.keys() - self._names.keys():
            self.forget(player_id)

    def _latest_first(self) -> list[str]:
        return sorted(self._cookies, key=self._cookies.__getitem__, reverse=True)

    def _set(self, response: Response, name: str, value: str | None, path: str | None) -> None:
        max_age = KEEP_SECONDS if value else 0
        response.set_cookie(
            name, value or "", max_age, path=path, secure=self._is_secure, httponly=True, samesite="strict"
        )


def _witness(token: str) -> str:
    return device_of(hash_of(token))
