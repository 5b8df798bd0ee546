"""The league's way to the connections of this node."""

from collections.abc import Callable

from continental_protocol.frames import Forfeited, Frame, Matched
from continental_server.store.league import LeagueStore
from continental_server.store.league.news import Call
from continental_server.tables.viewer import Recipient

REMEMBERED = 256


class LeagueConnection:
    """One connection that has used the league. `on_close` is for those who keep something in Redis on its behalf."""

    __slots__ = ("_recipient", "_told", "closed", "on_close", "player")

    def __init__(self, player_id: str, recipient: Recipient, closed: bool) -> None:
        self.player = player_id
        self.closed = closed
        self.on_close: set[Callable[[LeagueConnection], None]] = set()
        self._recipient = recipient
        self._told: dict[tuple[type[Frame], str], str] = {}  # by kind and table, the seek that each frame answered

    def close(self) -> None:
        self.closed = True
        while self.on_close:
            self.on_close.pop()(self)

    def was_served(self, seek_id: str) -> bool:
        return seek_id in self._told.values()

    def tell(self, frame: Frame, seek_id: str) -> None:
        """A call to a match or news of a forfeit may be published many times, but a connection gets it once."""
        if isinstance(frame, Matched | Forfeited):
            if (type(frame), frame.table) in self._told:
                return
            self._told[type(frame), frame.table] = seek_id
            if len(self._told) > REMEMBERED:
                del self._told[next(iter(self._told))]
        self._recipient.outbox.send(self._recipient.codec.encode(frame))


class Notifier:
    """Passes each call, from whichever node, to the connections of its players."""

    def __init__(self, store: LeagueStore) -> None:
        self._store = store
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

    def _disconnect(self, connection: LeagueConnection) -> None:
        self._connections[connection.player].remove(connection)
        if not self._connections[connection.player]:
            del self._connections[connection.player]

    def _deliver(self, call: Call) -> None:
        for player, seek_id in call.players.items():
            for connection in list(self._connections.get(player, ())):
                connection.tell(call.frame, seek_id)
