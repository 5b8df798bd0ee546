"""What an operator can set. docs/operate/server.md explains each value."""

import math
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Literal

_DAY = 24 * 60 * 60
_MIB = 1024 * 1024


class StartupError(Exception):
    """The server cannot start. The message is one line, and says what to do."""


@dataclass(frozen=True)
class Limits:
    """Counts and rates hold for each server process."""

    commands_per_second: float = 500
    commands_burst: float = 1_500
    address_commands_per_second: float = 5_000
    address_commands_burst: float = 20_000
    new_players_per_second: float = 30
    new_players_burst: float = 2_000
    new_tables_per_second: float = 20
    new_tables_burst: float = 1_000
    player_changes_per_second: float = 10
    player_changes_burst: float = 500
    chat_per_second: float = 0.5
    chat_burst: float = 10
    work_per_second: float = 10_000
    work_burst: float = 100_000
    history_per_second: float = 10_000
    history_burst: float = 200_000
    hints_per_second: float = 10
    hints_burst: float = 100
    requests_per_second: float = 200
    requests_burst: float = 1_000
    stored_bytes_per_second: float = 6_000
    stored_bytes_burst: float = 512 * _MIB
    connections: float = 50_000
    connections_per_address: float = 1_000
    connections_per_seat: float = 16
    tables_per_connection: float = 500
    watchers_per_table: float = 2_000
    rated_seats_per_address: float = 1
    hello_seconds: float = 10
    costly_command_ms: float = 3

    # The rest protects memory, and stays when rate limits are off.
    outbox_bytes: float = _MIB
    send_seconds: float = 10
    silence_seconds: float = 20
    redis_memory_bytes: float | None = None
    disk_reserve_bytes: float = 256 * _MIB
    keep_waiting_table_seconds: float = 30 * _DAY
    keep_table_seconds: float | None = None
    keep_record_seconds: float | None = None
    keep_new_player_seconds: float = _DAY
    keep_player_seconds: float = 365 * _DAY

    def without_rates(self) -> "Limits":
        names = [limit.name for limit in fields(self)]
        return replace(self, **dict.fromkeys(names[: names.index("outbox_bytes")], 1e15))

    def changed(self, assignment: str) -> "Limits":
        """Takes NAME=NUMBER."""
        name, _, text = assignment.partition("=")
        name, names = name.strip().lower().replace("-", "_"), [limit.name for limit in fields(self)]
        if name not in names:
            nearest = get_close_matches(name, names, n=1, cutoff=0)[0]
            raise StartupError(f"there is no limit {name!r}; did you mean {nearest}?")
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not 0 < value <= 1e12:
            example = getattr(self, name) or 3600
            raise StartupError(f"the limit {name} takes a number above 0, as in {name}={example:.0f}")
        return replace(self, **{name: value})


@dataclass(frozen=True)
class Settings:
    """How a server is to run, and where it keeps things."""

    data_dir: Path
    host: str = "127.0.0.1"
    port: int = 8765
    redis_url: str | None = field(default=None, repr=False)
    accept_data_loss: bool = False
    workers: int = 1
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    limits: Limits = Limits()
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    archive: str | None = None
    public_url: str | None = None

    @property
    def archive_location(self) -> str | None:
        """Nodes that share a Redis must share the archive too, so only a server with its own Redis has a default."""
        return self.archive or (None if self.redis_url else str(self.data_dir / "archive"))
