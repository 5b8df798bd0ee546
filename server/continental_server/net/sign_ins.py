"""Who is signed in at this node, and what their connections are told when a player changes."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from continental_protocol.errors import Close, Refused
from continental_protocol.frames import Error, Frame, Renamed
from continental_server.runtime import metrics
from continental_server.runtime.tasks import in_parallel
from continental_server.store.players import Player, PlayerStore
from continental_server.store.redis import Unavailable
from continental_server.tables.viewer import Recipient

POLL_SECONDS = 1
# Longer than any `hello` takes, since one may be accepted before a sign-out and added after its notice.
REMEMBER_SECONDS = 60
CHECKS_AT_ONCE = 200


@dataclass(slots=True)
class SignIn:
    """One connection's player, and the name that it was last told."""

    connection: Recipient
    player: Player
    told_name: str

    def tell(self, frame: Frame) -> None:
        self.connection.outbox.send(self.connection.codec.encode(frame))


class SignIns:
    """This node's connections by player. Each is checked again when a notice names its player.

    One that fails the check gets the error that its `hello` would get now, and is closed. Any other is told a new name.
    """

    def __init__(self, players: PlayerStore) -> None:
        self._players = players
        self._connections: dict[str, dict[Recipient, SignIn]] = {}
        self._noticed_at: dict[str, float] = {}
        self._due: set[str] = set()

    @property
    def players(self) -> Collection[str]:
        return self._connections.keys()

    def tell(self, players: Collection[str], frame: Frame) -> None:
        for sign_in in [one for player in players for one in self._connections.get(player, {}).values()]:
            sign_in.tell(frame)

    def add(self, player: Player, connection: Recipient) -> None:
        self._connections.setdefault(player.id, {})[connection] = SignIn(connection, player, player.name)
        if player.id in self._noticed_at:
            self._due.add(player.id)

    def remove(self, player: Player, connection: Recipient) -> None:
        connections = self._connections[player.id]
        del connections[connection]
        if not connections:
            del self._connections[player.id]

    async def check_changed(self) -> None:
        """Every `POLL_SECONDS`."""
        if self._connections:
            await self._read_notices()
            await in_parallel(self._check, self._take_due(), CHECKS_AT_ONCE)

    async def _read_notices(self) -> None:
        (noticed, some_lost), now = await self._players.notices.read(), time.monotonic()
        self._noticed_at = {player: at for player, at in self._noticed_at.items() if now - at < REMEMBER_SECONDS}
        self._noticed_at |= dict.fromkeys(noticed, now)
        self._due.update(self._connections if some_lost else noticed)

    def _take_due(self) -> list[SignIn]:
        due, self._due = self._due, set()
        return [sign_in for player_id in due for sign_in in self._connections.get(player_id, {}).values()]

    async def _check(self, sign_in: SignIn) -> None:
        player = sign_in.player
        try:
            await self._players.check(player)
        except Unavailable:
            self._due.add(player.id)
        except Refused as refusal:
            metrics.drops.labels("signed_out").inc()
            sign_in.tell(Error.of(refusal))
            sign_in.connection.close(Close.POLICY, refusal.message)
        else:
            if player.name != sign_in.told_name:
                sign_in.told_name = player.name
                sign_in.tell(Renamed(player.name))
