"""What an operator can set."""

import math
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from typing import Literal

_DAY = 24 * 60 * 60
_MIB = 1024 * 1024
BACKUPS_KEPT = 7


class StartupError(Exception):
    """The server cannot start. The message is one line, and says what to do."""


# Limits of earlier releases, each with the one that counts those things now.
_SUCCESSORS = {
    "requests_per_second": "address_commands_per_second, of which an HTTP request takes 20",
    "requests_burst": "address_commands_burst, of which an HTTP request takes 20",
    "player_changes_per_second": "new_players_per_second, of which a new name, code or device takes 3",
    "player_changes_burst": "new_players_burst, of which a new name, code or device takes 3",
}


@dataclass(frozen=True)
class Limits:
    """What keeps one client from spoiling the server for others. Counts and rates hold for each worker process.

    A pair named `_per_second` and `_burst` is a token bucket. An address is an IPv4 address or an IPv6 /64.
    """

    commands_per_second: float = 500
    """Commands of one connection. An accepted move is free."""
    commands_burst: float = 1_500
    """How many of those may come at once."""
    address_commands_per_second: float = 5_000
    """Commands of one address, other than moves. An HTTP request counts as 20."""
    address_commands_burst: float = 20_000
    """How many of those may come at once."""
    new_players_per_second: float = 30
    """New players of one address. A new name, code, recovery key or device counts as 3."""
    new_players_burst: float = 2_000
    """How many of those may come at once."""
    new_tables_per_second: float = 20
    """New tables, tournaments and seeks of one address. One player gets half."""
    new_tables_burst: float = 1_000
    """How many of those may come at once."""
    chat_per_second: float = 0.5
    """Lines of chat and reactions of one player at one address."""
    chat_burst: float = 10
    """How many of those may come at once."""
    work_per_second: float = 10_000
    """Log entries read to load tables for one address. A listing counts as 20, and `leave`, `pause` and the like as
    100. One connection gets a quarter."""
    work_burst: float = 100_000
    """How many of those may come at once."""
    history_per_second: float = 10_000
    """Log entries read for one address's records, reviews and standings, and for a client that has missed more than
    128 steps. A game has about 1,000. One connection gets a quarter."""
    history_burst: float = 200_000
    """How many of those may come at once."""
    hints_per_second: float = 10
    """Hints of one address. One player gets a tenth."""
    hints_burst: float = 100
    """How many of those may come at once."""
    stored_bytes_per_second: float = 6_000
    """Bytes that one address stores in new things, and as many in unusually long games. One player gets half."""
    stored_bytes_burst: float = 512 * _MIB
    """How many of those may come at once."""
    connections: float = 50_000
    """Websockets. One more is closed with 1013."""
    connections_per_address: float = 1_000
    """Websockets of one address. One more is closed with 1013."""
    connections_per_seat: float = 16
    """Connections at one seat."""
    tables_per_connection: float = 500
    """Unfinished tables that one connection is at."""
    watchers_per_table: float = 2_000
    """Watchers of one table."""
    rated_seats_per_address: float = 1
    """Seats of one address at one ladder table. Its other players get other tables. A club has no such limit."""
    hello_seconds: float = 10
    """The time to say `hello`, after which the connection is closed with 1008."""
    costly_command_ms: float = 3
    """The time that one command may hold the process. After a longer one, its connection is not read for four times
    as long, up to 0.25 s."""

    # The rest protects memory, and stays when rate limits are off.
    outbox_bytes: float = _MIB
    """Frames that may wait for a client that does not read, before it is dropped."""
    send_seconds: float = 10
    """The time in which a client with over 64 KiB waiting must read some of it, or be dropped. Meanwhile its commands
    wait. The same holds for an HTTP response."""
    silence_seconds: float = 20
    """A silent connection is pinged after one to two of these, and is dropped if it does not answer within one more."""
    redis_memory_bytes: float | None = None
    """Redis's memory, where it has no lower `maxmemory`. Near it, new tables are refused."""
    disk_reserve_bytes: float = 256 * _MIB
    """Free space to leave on the disk. Near it, new tables are refused."""
    keep_waiting_table_seconds: float = 30 * _DAY
    """How long a table that has not started is kept, from its last visit."""
    keep_table_seconds: float | None = None
    """How long an unfinished game stays in Redis after its last visit. With an archive it then moves there, by default
    after a day. With none it is deleted."""
    keep_record_seconds: float | None = None
    """How long a finished game stays in Redis. With an archive the default is an hour. With none it is then deleted."""
    keep_new_player_seconds: float = _DAY
    """How long a player who has only said `hello` once is kept."""
    keep_player_seconds: float = 365 * _DAY
    """How long any other player who is not kept for good is kept, from their last `hello`."""

    def without_rates(self) -> "Limits":
        names = [limit.name for limit in fields(self)]
        return replace(self, **dict.fromkeys(names[: names.index("outbox_bytes")], 1e15))

    def changed(self, assignment: str) -> "Limits":
        """Takes NAME=NUMBER."""
        name, _, text = assignment.partition("=")
        name, names = name.strip().lower().replace("-", "_"), [limit.name for limit in fields(self)]
        if name in _SUCCESSORS:
            raise StartupError(f"the limit {name} is gone: set {_SUCCESSORS[name]}")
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
    club: str | None = None
    open_metrics: bool = False
    backup_dir: Path | None = None
    keep_backups: int | None = None

    @property
    def archive_location(self) -> str | None:
        """Nodes that share a Redis must share the archive too, so only a server with its own Redis has a default."""
        return self.archive or (None if self.redis_url else str(self.data_dir / "archive"))

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.data_dir / "backups"

    def backups_to_keep(self, is_club: bool) -> int:
        """How many daily backups. With 0 none is taken."""
        if self.redis_url:
            return 0
        if self.keep_backups is not None:
            return self.keep_backups
        return BACKUPS_KEPT if is_club or self.backup_dir else 0
