"""Who is waiting for a seat at a hosted table. The server keeps no list, so those who wait say so again and again."""

import asyncio
import math
import time
from contextlib import suppress

from rich.text import Text

from continental_cli.narration import plain
from continental_cli.terminal import paint
from continental_cli.terminal.table_menu import is_host
from continental_client import ClientError, Refused, Table
from continental_protocol.frames import SeatWanted

REPEAT_SECONDS = 15
LAPSE_SECONDS = 3 * REPEAT_SECONDS
PATIENCE_SECONDS = 2


class SeatRequests:
    """Asks the host for a player who `is_turned_away`, and tells a host who has asked."""

    def __init__(self, table: Table, is_turned_away: bool) -> None:
        self._table = table
        self._is_turned_away = is_turned_away
        self._asked_at = -math.inf
        self._heard_at: dict[str, float] = {}

    def hear(self, frame: SeatWanted) -> None:
        self._heard_at = {name: self._heard_at[name] for name in self._names}
        if frame.on:
            self._heard_at[frame.name] = time.monotonic()
        else:
            self._heard_at.pop(frame.name, None)

    def take_due(self) -> bool:
        """Whether to `ask` now. A host who has just come is asked at once."""
        if not self._is_asking:
            self._asked_at = -math.inf
        elif time.monotonic() - self._asked_at >= REPEAT_SECONDS:
            self._asked_at = time.monotonic()
            return True
        return False

    async def ask(self, on: bool = True) -> None:
        """One that fails is made good by the next, or by the lapse."""
        with suppress(ClientError, Refused, TimeoutError):
            await asyncio.wait_for(self._table.want_seat(on), PATIENCE_SECONDS)

    async def withdraw(self) -> None:
        was_asking, self._is_turned_away = self._is_asking, False
        if was_asking:
            await self.ask(False)

    def lines(self) -> list[Text]:
        """What stays on the screen while somebody waits."""
        view, names = self._table.view, [plain(name) for name in self._names]
        if self._is_asking:
            return [Text("The host sees that you are waiting for a seat.", paint.DIM)]
        if not names or not is_host(self._table) or view.status == "finished":
            return []
        how = "makes room" if view.status == "waiting" else "offers a bot's"
        return [Text(f"Waiting for a seat (X {how}): {', '.join(names)}", paint.ACCENT)]

    @property
    def _names(self) -> list[str]:
        return [name for name, at in self._heard_at.items() if time.monotonic() - at < LAPSE_SECONDS]

    @property
    def _is_asking(self) -> bool:
        table = self._table
        return self._is_turned_away and table.connected and table.view.host in table.online
