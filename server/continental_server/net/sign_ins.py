"""Who is signed in at this node, and the end of connections whose token no longer counts."""

import asyncio
import time
from contextlib import suppress

from continental_protocol.errors import Close, Refused
from continental_protocol.frames import Error
from continental_server.runtime import metrics
from continental_server.store.players import Player, Players
from continental_server.store.redis import Unavailable
from continental_server.tables.viewer import Recipient

POLL_SECONDS = 1
# Longer than any `hello` takes, since one may be accepted before a sign-out and added after its notice.
REMEMBER_SECONDS = 60


class SignIns:
    """This node's connections by player. Each is checked again when a notice names its player.

    One that fails the check gets the error that its `hello` would get now, and is closed.
    """

    def __init__(self, players: Players) -> None:
        self._players = players
        self._connections: dict[str, dict[Recipient, Player]] = {}
        self._noticed_at: dict[str, float] = {}
        self._due: set[str] = set()

    def add(self, player: Player, connection: Recipient) -> None:
        self._connections.setdefault(player.id, {})[connection] = player
        if player.id in self._noticed_at:
            self._due.add(player.id)

    def remove(self, player: Player, connection: Recipient) -> None:
        connections = self._connections[player.id]
        del connections[connection]
        if not connections:
            del self._connections[player.id]

    async def keep_checking(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            if self._connections:
                with suppress(Unavailable):
                    await self._read_notices()
                await asyncio.gather(*map(self._check, self._take_due()))

    async def _read_notices(self) -> None:
        noticed, now = await self._players.sign_outs.read(), time.monotonic()
        self._noticed_at = {player: at for player, at in self._noticed_at.items() if now - at < REMEMBER_SECONDS}
        self._noticed_at |= dict.fromkeys(noticed, now)
        self._due |= noticed

    def _take_due(self) -> list[tuple[Recipient, Player]]:
        due, self._due = self._due, set()
        return [sign_in for player_id in due for sign_in in self._connections.get(player_id, {}).items()]

    async def _check(self, sign_in: tuple[Recipient, Player]) -> None:
        connection, player = sign_in
        try:
            await self._players.check(player)
        except Unavailable:
            self._due.add(player.id)
        except Refused as refusal:
            metrics.drops.labels("signed_out").inc()
            connection.outbox.send(connection.codec.encode(Error(refusal.code, refusal.message)))
            connection.close(Close.POLICY, refusal.message)
