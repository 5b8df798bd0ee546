"""What each client address, and each player there, may still ask of this process."""

import hashlib
import logging
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from continental_protocol.errors import Refused
from continental_server.runtime.settings import Limits
from continental_server.runtime.throttle import Throttle
from continental_server.runtime.token_bucket import Bucket, StorageQuota

# What a listing costs, counted like all work in log entries folded.
LIST_WORK = 20
# The part of its address's work and history that one connection gets, and of its tables and storage one player.
CONNECTION_SHARE, PLAYER_SHARE = 0.25, 0.5
# The part of the address's rate of work at which each player's own reserve fills.
RESERVE_SHARE = 0.005
# The part of its address's hints that one player gets.
HINT_SHARE = 0.1

logger = logging.getLogger(__name__)


class PlayerBudget:
    """One player's share of an address's budget, and a reserve of their own for coming back to their seats."""

    __slots__ = ("chat", "connections", "hints", "long_games", "reserve", "storage", "tables")

    def __init__(self, address: "Budget", limits: Limits) -> None:
        self.connections = 0
        self.tables = address.tables.share(PLAYER_SHARE, 1)
        self.storage = address.storage.share(PLAYER_SHARE, PLAYER_SHARE)
        self.long_games = address.long_games.share(PLAYER_SHARE, PLAYER_SHARE)
        self.hints = address.hints.share(HINT_SHARE, HINT_SHARE)
        self.chat = Bucket(limits.chat_per_second, limits.chat_burst, "messages and reactions")
        rate, burst = limits.work_per_second * RESERVE_SHARE, limits.work_burst * CONNECTION_SHARE
        self.reserve = Bucket(rate, burst, "steps of your own tables loaded")

    @property
    def unused(self) -> bool:
        if self.connections:
            return False
        buckets = (self.tables, self.storage, self.long_games, self.reserve, self.hints, self.chat)
        return all(bucket.full for bucket in buckets)


class Budget:
    """One address's share. `work` and `history` count log entries read, and other heavy commands in like measure.

    They are apart so that someone who reads long histories cannot keep a neighbour from joining a table. In the same
    way `storage` is for new players and tables, and `long_games` for what a game stores past its usual length.
    """

    def __init__(self, address: str, limits: Limits) -> None:
        self.address = address
        self.origin = hashlib.sha256(address.encode()).hexdigest()[:6]  # too short to tell which address it was
        self.connections = 0
        self.throttled_until = 0.0
        self.commands = Bucket(limits.address_commands_per_second, limits.address_commands_burst, "commands from here")
        self.players = Bucket(limits.new_players_per_second, limits.new_players_burst, "new players")
        self.tables = Bucket(limits.new_tables_per_second, limits.new_tables_burst, "new tables")
        self.player_changes = Bucket(limits.player_changes_per_second, limits.player_changes_burst, "player changes")
        self.work = Bucket(limits.work_per_second, limits.work_burst, "steps of tables loaded, listed or left")
        self.history = Bucket(limits.history_per_second, limits.history_burst, "steps of history")
        self.hints = Bucket(limits.hints_per_second, limits.hints_burst, "hints")
        self.requests = Bucket(limits.requests_per_second, limits.requests_burst, "requests")
        stored = limits.stored_bytes_per_second, limits.stored_bytes_burst
        self.storage = StorageQuota(*stored, "new tables and players")
        self.long_games = StorageQuota(*stored, "games of unusual length")
        self._limits = limits
        self._by_player: dict[str, PlayerBudget] = {}

    def of_player(self, player_id: str) -> PlayerBudget:
        if player_id not in self._by_player:
            self._by_player[player_id] = PlayerBudget(self, self._limits)
        return self._by_player[player_id]

    def forget_unused(self) -> None:
        self._by_player = {player: share for player, share in self._by_player.items() if not share.unused}

    @property
    def unused(self) -> bool:
        if self.connections or self._by_player:
            return False
        return all(value.full for value in vars(self).values() if isinstance(value, Bucket))


class Budgets:
    """Finds a client's address, and the budget that all clients there share."""

    def __init__(self, limits: Limits, trusted_proxies: Iterable[IPv4Network | IPv6Network]) -> None:
        self._limits = limits
        self._proxies = tuple(trusted_proxies)
        self._by_address: dict[bytes, Budget] = {}
        self._warnings = Throttle()

    def of(self, peer: str, forwarded_for: Iterable[str]) -> Budget:
        """Follows X-Forwarded-For back only as far as it was written by proxies that the operator named."""
        address, hops = _parse(peer), ",".join(forwarded_for).split(",")
        with suppress(ValueError):
            while hops and any(address in proxy for proxy in self._proxies):
                address = _parse(hops.pop())
        key = address.packed[:8]  # one IPv6 customer has a whole /64
        if key not in self._by_address:
            shown = address if address.version == 4 else IPv6Network((int(address), 64), strict=False)
            self._by_address[key] = Budget(str(shown), self._limits)
        return self._by_address[key]

    def log_refusal(self, budget: Budget, player_id: str | None, refusal: Refused) -> None:
        if refusal.limit != "server_full":  # that is nobody's doing, and is logged once
            self.log_limit(budget, player_id, refusal.message)

    def log_limit(self, budget: Budget, player_id: str | None, limit: str) -> None:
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
