"""The tables at which an online bot has been asked to play, and when it leaves one."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from continental_client.table import Table
from continental_protocol.view import SeatView


@dataclass(frozen=True)
class Challenges:
    """The limits within which a bot accepts challenges. The first three are as in `accept_challenges`.

    It leaves a challenger's table that has not started after `start_seconds`, has stood idle for that long, or has not
    ended after `game_seconds`.
    """

    presets: Sequence[str] | None = None
    min_turn_ms: int = 5_000
    challengers: Sequence[str] | None = None
    start_seconds: float = 10 * 60
    game_seconds: float = 3 * 60 * 60


@dataclass(eq=False)
class ChallengeTable:
    """A challenger's table. It is `idle` while it is paused or no other player is connected, and then takes no room."""

    table: Table
    online_bots: Sequence[str] = ()  # the names of those that were challenged too, and so are no company
    idle: bool = False
    deserted: bool = False  # the other players have all gone
    active_at: float = field(default_factory=time.monotonic)
    _had_company: bool = False

    def __post_init__(self) -> None:
        self._had_company = bool(self._others)

    @property
    def _others(self) -> dict[int, SeatView]:
        seats = {n: seat for n, seat in enumerate(self.table.view.seats) if seat and n != self.table.seat}
        return {n: seat for n, seat in seats.items() if not (seat.bot or seat.name in self.online_bots)}

    def look(self) -> None:
        table, others = self.table, self._others
        if not table.connected:
            self.touch()
            return
        self._had_company |= bool(others)
        self.deserted = self._had_company and all(seat.away and n not in table.online for n, seat in others.items())
        self.idle = table.view.paused or all(seat.away or n not in table.online for n, seat in others.items())
        if not self.idle:
            self.touch()

    def touch(self, *_: object) -> None:
        self.active_at = time.monotonic()
