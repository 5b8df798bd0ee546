"""Rate limits: what a command or request costs, and what each address, player and connection has left to pay with."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from continental_protocol.errors import Refused
from continental_server.net.token_bucket import Bucket, StorageQuota
from continental_server.runtime.metering import Meter, metered
from continental_server.runtime.settings import Limits
from continental_server.runtime.throttle import Throttle

Kind: TypeAlias = Literal[
    "commands", "players", "tables", "hints", "chat", "work", "history", "reserve", "storage", "long_games"
]
Cost: TypeAlias = dict[Kind, float]
"""The tokens to take from each bucket, none of which may be empty.

`work`, `history` and `reserve` count log entries read. `history` is apart so that somebody who reads long games cannot
keep a neighbour from joining a table, and `reserve` is a player's own, for coming back to their seats. `storage` counts
the bytes of new things, and `long_games` what a game stores past its usual length.
"""

# The parts of the address's rate and burst that one player or connection gets. None is a whole bucket of their own.
_Shares: TypeAlias = dict[Kind, tuple[float, float] | None]
_PLAYER_SHARES: _Shares = {
    "tables": (0.5, 1), "storage": (0.5, 0.5), "long_games": (0.5, 0.5), "hints": (0.1, 0.1),
    "chat": None, "reserve": None,
}  # fmt: skip
_CONNECTION_SHARES: _Shares = {"work": (0.25, 0.25), "history": (0.25, 0.25)}

logger = logging.getLogger(__name__)


def _new_bucket(kind: Kind, limits: Limits) -> Bucket:
    match kind:
        case "commands":
            return Bucket(limits.address_commands_per_second, limits.address_commands_burst, "commands from here")
        case "players":
            return Bucket(limits.new_players_per_second, limits.new_players_burst, "new players, names and codes")
        case "tables":
            return Bucket(limits.new_tables_per_second, limits.new_tables_burst, "new tables")
        case "hints":
            return Bucket(limits.hints_per_second, limits.hints_burst, "hints")
        case "chat":
            return Bucket(limits.chat_per_second, limits.chat_burst, "messages and reactions")
        case "work":
            return Bucket(limits.work_per_second, limits.work_burst, "steps of tables loaded, listed or left")
        case "history":
            return Bucket(limits.history_per_second, limits.history_burst, "steps of history")
        case "reserve":
            return Bucket(limits.work_per_second / 200, limits.work_burst / 4, "steps of your own tables loaded")
        case "storage":
            return StorageQuota(limits.stored_bytes_per_second, limits.stored_bytes_burst, "new tables and players")
        case "long_games":
            return StorageQuota(limits.stored_bytes_per_second, limits.stored_bytes_burst, "games of unusual length")


class Budget:
    """The buckets of an address, or a player's or a connection's share of them. Each is made when it is first used."""

    __slots__ = ("_buckets", "_limits", "_shares", "_wider", "connections", "origin")

    def __init__(self, origin: str, limits: Limits, wider: "Budget | None", shares: _Shares) -> None:
        self.origin = origin
        self.connections = 0
        self._limits, self._wider, self._shares = limits, wider, shares
        self._buckets: dict[Kind, Bucket] = {}

    def __getitem__(self, kind: Kind) -> Bucket:
        if kind not in self._buckets:
            if self._wider and kind not in self._shares:
                return self._wider[kind]
            share = self._shares.get(kind)
            bucket = self._wider[kind].share(*share) if self._wider and share else _new_bucket(kind, self._limits)
            self._buckets[kind] = bucket
        return self._buckets[kind]

    def require(self, cost: Cost) -> None:
        """Raises `Refused` if one of those buckets is empty."""
        for kind in cost:
            self[kind].require()

    def take(self, cost: Cost) -> None:
        self.require(cost)
        for kind, tokens in cost.items():
            self[kind].charge(tokens)

    @contextmanager
    def spending(self, cost: Cost) -> Iterator[None]:
        """Takes the cost, and then charges for what the block reads and stores.

        `history` is only a deposit, without which many who ask at once would all get through.
        """
        self.take(cost)
        reading = self["history" if "history" in cost else "reserve" if "reserve" in cost else "work"]
        try:
            with metered(Meter(self.origin, reading.charge, self._store)):
                yield
        finally:
            if "history" in cost:
                reading.charge(-cost["history"])

    def for_connection(self) -> "Budget":
        return Budget(self.origin, self._limits, self, _CONNECTION_SHARES)

    @property
    def unused(self) -> bool:
        return not self.connections and all(bucket.full for bucket in self._buckets.values())

    def _store(self, size: int) -> Callable[[], None]:
        self.take({"storage": size})
        return partial(self["storage"].charge, -size)


class AddressBudget(Budget):
    """What all clients at one address share. `origin` is a hash of it, too short to tell which address it was."""

    __slots__ = ("_players", "address", "throttled_until")

    def __init__(self, address: str, limits: Limits) -> None:
        super().__init__(hashlib.sha256(address.encode()).hexdigest()[:6], limits, None, {})
        self.address = address
        self.throttled_until = 0.0
        self._players: dict[str, Budget] = {}

    def of_player(self, player_id: str) -> Budget:
        if player_id not in self._players:
            self._players[player_id] = Budget(self.origin, self._limits, self, _PLAYER_SHARES)
        return self._players[player_id]

    def forget_unused(self) -> None:
        self._players = {player: budget for player, budget in self._players.items() if not budget.unused}

    @property
    def unused(self) -> bool:
        return not self._players and super().unused


class Budgets:
    """Finds a client's address, and the budget that all clients there share."""

    def __init__(self, limits: Limits, trusted_proxies: Iterable[IPv4Network | IPv6Network]) -> None:
        self._limits = limits
        self._proxies = tuple(trusted_proxies)
        self._by_address: dict[bytes, AddressBudget] = {}
        self._warnings = Throttle()
        self._has_warned_of_proxy = False

    def of(self, peer: str, forwarded_for: Iterable[str]) -> AddressBudget:
        """Follows X-Forwarded-For back only as far as it was written by proxies that the operator named."""
        address, hops = _parse(peer), ",".join(forwarded_for).split(",")
        with suppress(ValueError):
            while hops and any(address in proxy for proxy in self._proxies):
                address = _parse(hops.pop())
        if any(hops) and not self._proxies and address.is_private and not self._has_warned_of_proxy:
            self._has_warned_of_proxy = True
            logger.warning(
                "%s seems to be a proxy. Until --trusted-proxy names it, its clients count as one address: they share "
                "all limits, and never meet in a rated game",
                address,
            )
        key = address.packed[:8]  # one IPv6 customer has a whole /64
        if key not in self._by_address:
            shown = address if address.version == 4 else IPv6Network((int(address), 64), strict=False)
            self._by_address[key] = AddressBudget(str(shown), self._limits)
        return self._by_address[key]

    def log_refusal(self, budget: AddressBudget, player_id: str | None, refusal: Refused) -> None:
        if refusal.limit != "server_full":  # that is nobody's doing, and is logged once
            self.log_limit(budget, player_id, refusal.message)

    def log_limit(self, budget: AddressBudget, player_id: str | None, limit: str) -> None:
        """Tells the operator who has hit a limit: each address once a minute, and only so many of them."""
        if self._warnings.allows(budget.address):
            who = budget.address + (f", player {player_id}" if player_id else "")
            logger.warning("a limit was hit by %s: %s", who, limit)

    def forget_unused(self) -> None:
        for budget in self._by_address.values():
            budget.forget_unused()
        self._by_address = {key: budget for key, budget in self._by_address.items() if not budget.unused}


def _parse(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port, as in 192.0.2.1:4711 and [2001:db8::1]:4711."""
    text = text.strip()
    has_port = text.startswith("[") or text.count(":") == 1
    address = ip_address((urlsplit(f"//{text}").hostname or "") if has_port else text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
