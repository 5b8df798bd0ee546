"""What each client address may still ask of this process."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from continental_server.runtime.settings import Limits
from continental_server.runtime.token_bucket import Bucket

# What a listing costs, counted like all work in log entries folded.
LIST_WORK = 20


class Allowance:
    """One address's share. `work` and `history` count log entries read, and other heavy commands in like measure.

    They are apart so that someone who reads long histories cannot keep a neighbour from joining a table.
    """

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self.throttled_until = 0.0
        self.commands = Bucket(limits.address_commands_per_second, limits.address_commands_burst, "commands from here")
        self.players = Bucket(limits.new_players_per_second, limits.new_players_burst, "new players")
        self.tables = Bucket(limits.new_tables_per_second, limits.new_tables_burst, "new tables")
        self.work = Bucket(limits.work_per_second, limits.work_burst, "steps of tables loaded, listed or left")
        self.history = Bucket(limits.history_per_second, limits.history_burst, "steps of history")
        self.requests = Bucket(limits.requests_per_second, limits.requests_burst, "requests")

    @property
    def unused(self) -> bool:
        buckets = (self.commands, self.players, self.tables, self.work, self.history, self.requests)
        return not self.connections and all(bucket.full for bucket in buckets)


class Allowances:
    def __init__(self, limits: Limits, trusted_proxies: Iterable[IPv4Network | IPv6Network]) -> None:
        self._limits = limits
        self._proxies = tuple(trusted_proxies)
        self._by_address: dict[bytes, Allowance] = {}

    def of(self, peer: str, forwarded_for: Iterable[str]) -> Allowance:
        """Follows X-Forwarded-For back only as far as it was written by proxies that the operator named."""
        address, hops = _parse(peer), ",".join(forwarded_for).split(",")
        with suppress(ValueError):
            while hops and any(address in proxy for proxy in self._proxies):
                address = _parse(hops.pop())
        key = address.packed[:8]  # one IPv6 customer has a whole /64
        if key not in self._by_address:
            self._by_address[key] = Allowance(self._limits)
        return self._by_address[key]

    def forget_unused(self) -> None:
        self._by_address = {key: allowance for key, allowance in self._by_address.items() if not allowance.unused}


def _parse(text: str) -> IPv4Address | IPv6Address:
    address = ip_address(text.strip())
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
