"""Rate limits: what a command or request costs, and what each address, player and connection has left to pay with."""

import hashlib
import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Literal, NamedTuple, TypeAlias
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

_Holder: TypeAlias = Literal["address", "player", "connection"]

logger = logging.getLogger(__name__)


class _Rate(NamedTuple):
    """A pair of limits. A `holder` gets a `share` of its rate and burst, so that a greedy one is refused first."""

    setting: str
    what: str
    holder: _Holder = "address"
    share: tuple[float, float] = (1, 1)
    draws_on_address: bool = True


_RATES: dict[Kind, _Rate] = {
    "commands": _Rate("address_commands", "commands from here"),
    "players": _Rate("new_players", "new players, names and codes"),
    "tables": _Rate("new_tables", "new tables", "player", (0.5, 1)),
    "hints": _Rate("hints", "hints", "player", (0.1, 0.1)),
    "chat": _Rate("chat", "messages and reactions", "player", draws_on_address=False),
    "work": _Rate("work", "steps of tables loaded, listed or left", "connection", (0.25, 0.25)),
    "history": _Rate("history", "steps of history", "connection", (0.25, 0.25)),
    "reserve": _Rate("work", "steps of your own tables loaded", "player", (0.005, 0.25), draws_on_address=False),
    "storage": _Rate("stored_bytes", "new tables and players", "player", (0.5, 0.5)),
    "long_games": _Rate("stored_bytes", "games of unusual length", "player", (0.5, 0.5)),
}


class Budget:
    """The buckets of an address, or a player's or a connection's share of them. Each is made when it is first used."""

    __slots__ = ("_buckets", "_holder", "_limits", "_wider", "connections", "origin")

    def __init__(self, origin: str, limits: Limits, holder: _Holder, wider: "Budget | None" = None) -> None:
        self.origin, self._limits, self._holder, self._wider = origin, limits, holder, wider
        self.connections = 0
        self._buckets: dict[Kind, Bucket] = {}

    def __getitem__(self, kind: Kind) -> Bucket:
        if kind not in self._buckets:
            setting, what, holder, share, draws_on_address = _RATES[kind]
            if self._wider and holder != self._holder:
                return self._wider[kind]
            rate, burst = (getattr(self._limits, f"{setting}_{part}") for part in ("per_second", "burst"))
            if self._wider:
                rate, burst = rate * share[0], burst * share[1]
            wider = self._wider[kind] if self._wider and draws_on_address else None
            self._buckets[kind] = (StorageQuota if setting == "stored_bytes" else Bucket)(rate, burst, what, wider)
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
        return Budget(self.origin, self._limits, "connection", self)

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
        super().__init__(hashlib.sha256(address.encode()).hexdigest()[:6], limits, "address")
        self.address = address
        self.throttled_until = 0.0
        self._players: dict[str, Budget] = {}

    def of_player(self, player_id: str) -> Budget:
        if player_id not in self._players:
            self._players[player_id] = Budget(self.origin, self._limits, "player", self)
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

    async def forget_unused(self) -> None:
        for budget in self._by_address.values():
            budget.forget_unused()
        self._by_address = {key: budget for key, budget in self._by_address.items() if not budget.unused}


def _parse(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port, as in 192.0.2.1:4711 and [2001:db8::1]:4711."""
    text = text.strip()
    has_port = text.startswith("[") or text.count(":") == 1
    address = ip_address((urlsplit(f"//{text}").hostname or "") if has_port else text)
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
