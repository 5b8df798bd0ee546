"""The league's way to the connections of this node."""

from collections.abc import Callable
from contextlib import suppress

from continental_protocol.frames import Forfeited, Frame, Matched
from continental_server.runtime.tasks import batched
from continental_server.store.heartbeat import Heartbeat
from continental_server.store.league import LeagueStore
from continental_server.store.league.news import Announcement
from continental_server.store.redis import Unavailable
from continental_server.tables.viewer import Recipient

REMEMBERED = 256
NOTED_AT_ONCE = 500


class LeagueConnection:
    """One connection that has used the league. `on_close` is for those who keep something in Redis on its behalf."""

    __slots__ = ("_recipient", "_told", "closed", "on_close", "player")

    def __init__(self, player_id: str, recipient: Recipient, closed: bool) -> None:
        self.player = player_id
        self.closed = closed
        self.on_close: set[Callable[[LeagueConnection], None]] = set()
        self._recipient = recipient
        self._told: dict[tuple[str, object], str] = {}  # by table and news, the seek that each frame answered

    def close(self) -> None:
        self.closed = True
        while self.on_close:
            self.on_close.pop()(self)

    def was_served(self, seek_id: str) -> bool:
        return seek_id in self._told.values()

    def tell(self, frame: Frame, seek_id: str) -> None:
        """A call to a match or news of a forfeit may be published many times, but a connection gets only changes."""
        if isinstance(frame, Matched | Forfeited):
            key = frame.table, "forfeited" if isinstance(frame, Forfeited) else frame.waiting or frame.join_by
            if key in self._told:
                return
            self._told[key] = seek_id
            if len(self._told) > REMEMBERED:
                del self._told[next(iter(self._told))]
        self._recipient.outbox.send(self._recipient.codec.encode(frame))


class Notifier:
    """Passes each call, from whichever node, to the connections of its players."""

    def __init__(self, store: LeagueStore, heartbeat: Heartbeat) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._checked_in: dict[str, bytes] = {}  # the shift in which each connected player's check-in was noted
        self._connections: dict[str, set[LeagueConnection]] = {}
        self._listening = False

    async def connect(self, connection: LeagueConnection) -> None:
        """Safe to repeat."""
        if not connection.closed:
            self._connections.setdefault(connection.player, set()).add(connection)
            connection.on_close.add(self._disconnect)
        if not self._listening:
            self._listening = True
            await self._store.news.listen(self._deliver)

    async def check_in(self, connection: LeagueConnection) -> None:
        """`connect` for a player with a handle, whom an outage of this node would from now on cut off."""
        await self.connect(connection)
        if not connection.closed and self._checked_in.setdefault(connection.player, b"") != self._heartbeat.shift:
            with suppress(Unavailable):
                await self._note([connection.player])

    async def renew_check_ins(self) -> None:
        """Those who have stayed through a break in this node's service were not cut off for long."""
        stale = [player for player, shift in self._checked_in.items() if shift != self._heartbeat.shift]
        for some in batched(stale, NOTED_AT_ONCE):
            await self._note(some)

    async def _note(self, players: list[str]) -> None:
        shift = self._heartbeat.shift
        await self._store.check_ins.note(players)
        self._checked_in |= {player: shift for player in players if player in self._checked_in}

    def _disconnect(self, connection: LeagueConnection) -> None:
        self._connections[connection.player].remove(connection)
        if not self._connections[connection.player]:
            del self._connections[connection.player]
            self._checked_in.pop(connection.player, None)

    def _deliver(self, call: Announcement) -> None:
        for player, seek_id in call.players.items():
            for connection in list(self._connections.get(player, ())):
                connection.tell(call.frame, seek_id)
