"""The tables that one connection is at: joining, watching and leaving."""

import time
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import NamedTuple

from continental_protocol.commands import Join, Watch
from continental_protocol.errors import Code, Refused
from continental_protocol.frames import Snapshot
from continental_server.league.notifier import LeagueConnection
from continental_server.net.budgets import AddressBudget, Cost
from continental_server.net.node import Node
from continental_server.runtime import metering
from continental_server.store.players import Player
from continental_server.store.redis import Unavailable
from continental_server.tables.follower import CHECKPOINT_STEPS, MustReload
from continental_server.tables.notices import rematch_notice
from continental_server.tables.room import Room
from continental_server.tables.rooms import LOAD_WORK
from continental_server.tables.sizes import ENTRY_BYTES
from continental_server.tables.viewer import Recipient, Viewer
from continental_table.entries import Released, SteppedDown
from continental_table.formats.log import UnknownFormat
from continental_table.hiding import hides_rivals, snapshot_for
from continental_table.names import stands_for
from continental_table.seating import kept_seat
from continental_table.table import Table

ENTERING: Cost = {"commands": 1, "work": 0}
HISTORY: Cost = {"history": 0}
FROM_RESERVE: Cost = {"reserve": LOAD_WORK}
# Leaving, pausing and the like lengthen the log and are told to all, and nothing else limits how often.
STEP: Cost = {"work": 100}
# A newcomer's entry holds a name and a contribution to the shuffle.
JOIN_BYTES = 8 * ENTRY_BYTES


class Subscription(NamedTuple):
    """Where a connection is at one table."""

    room: Room
    viewer: Viewer


def not_joined() -> Refused:
    return Refused(Code.NOT_ALLOWED, "this connection has no seat at that table: `join` it first", cause="not_seated")


class Caller:
    """A connection's player, what it may still ask for, and its `subscriptions` by table."""

    __slots__ = ("_gone", "_in_league", "_last_watched", "_node", "_recipient", "_shared", "budget", "player",
                 "subscriptions")  # fmt: skip

    def __init__(self, node: Node, recipient: Recipient, player: Player, address: AddressBudget) -> None:
        self.player = player
        self.subscriptions: dict[str, Subscription] = {}
        self._shared = address.of_player(player.id)
        self._shared.connections += 1
        self.budget = self._shared.for_connection()
        self._in_league: LeagueConnection | None = None
        self._node = node
        self._recipient = recipient
        self._gone = False
        self._last_watched: str | None = None  # so that a watcher who says `leave` twice gives up nothing

    @property
    def in_league(self) -> LeagueConnection:
        """The connection as the league knows it."""
        self._in_league = self._in_league or LeagueConnection(self.player.id, self._recipient, closed=self._gone)
        return self._in_league

    async def enter(self, command: Join | Watch) -> None:
        """Answers with a snapshot, and from then on the connection gets every step."""
        self._check_table_count(command.table)
        with self.budget.spending(await self._cost_of_entering(command)):
            await self._enter(command)

    async def _enter(self, command: Join | Watch) -> None:
        async with self._node.tables.visit(command.table) as room:
            table, player, snapshots = room.table, self.player, list[Snapshot]()
            if joining := isinstance(command, Join):
                await self._update_name(room)
            seat = table.held_seat(player.id) if joining else None
            request = command if isinstance(command, Join) and not command.rejoin else None
            newcomer = request is not None and seat is None
            if not newcomer:
                self._check_space(room, seat)
            if not room.in_use or newcomer:  # either adds an entry
                self.charge_for_entry(room, JOIN_BYTES if newcomer else ENTRY_BYTES)
            is_far_behind = command.after is not None and table.seq - command.after > CHECKPOINT_STEPS
            history = self.budget.spending(self._cost_of_history(seat)) if is_far_behind else nullcontext()

            def admit() -> None:
                number = table.held_seat(player.id) if joining else None
                began = time.perf_counter()
                snapshots.append(snapshot_for(table, number))
                self._recipient.charge_time(began)
                self._subscribe(Subscription(room, Viewer(self._recipient, number, player.id)))

            if request and (seat is None or (table.players[seat].away and table.status != "finished")):
                # Admitted at the join's own step, so that the start of the game follows the snapshot.
                await self._node.tables.seat(room, player, request.seat, request.entropy, then=admit)
            else:
                admit()
            await self._send_snapshot(room, command, snapshots[0], history)
            await self._tell_of_returns(table.id)
            if snapshots[0].seat is not None and snapshots[0].view.status == "finished":
                await self._tell_of_rematch(table)

    async def leave(self, table_id: str) -> None:
        """Gives up the seat too, unless this connection only watches, or another of the player's is at the seat."""
        subscription = self.subscriptions.get(table_id)
        if subscription and (subscription.viewer.seat is None or subscription.room.table.status == "finished"):
            self._last_watched = table_id
            self._unsubscribe(table_id)
        elif subscription or table_id != self._last_watched:
            self.budget.require(STEP)
            async with self._node.tables.visit(table_id) as room:
                table, player_id = room.table, self.player.id
                if seated := table.status != "finished" and table.held_seat(player_id) is not None:
                    metering.read(STEP["work"])
                    self.charge_for_step(room, 2 * ENTRY_BYTES)  # coming back is then free
                self._unsubscribe(table_id)
                if seated and not hides_rivals(table) and not await room.notices.is_connected(player_id):
                    await self._node.tables.unseat(room, player_id)

    async def give_up(self, table_id: str) -> None:
        async with self._node.tables.visit(table_id) as room:
            table, player_id = room.table, self.player.id
            if hides_rivals(table) and table.held_seat(player_id) is not None:
                raise Refused(Code.NOT_ALLOWED, "you have sat down to a rated game, which is about to begin")
            self.charge_for_step(room, 2 * ENTRY_BYTES)
            self._unsubscribe(table_id)
            if table.status == "finished":
                return
            if table.held_seat(player_id) is not None:
                await self._node.tables.unseat(room, player_id)
                return
            if (kept := kept_seat(table, player_id)) is not None:
                if table.setup.contest:
                    raise Refused(Code.NOT_ALLOWED, "a match's seat is kept until its time is up: just do not `join`")
                await room.commit(Released(kept))
            if table.host == player_id:
                await room.commit(SteppedDown(player_id))

    async def show_name(self) -> None:
        """After a rename, at the player's open tables. Any table that is missed shows it when they next join."""
        tables = self._node.tables
        with suppress(Unavailable):
            for table_id in {*self.subscriptions, *await tables.open_tables(self.player.id)}:
                with suppress(Refused):
                    self.budget.take(STEP)
                    async with tables.visit(table_id) as room:
                        self.charge_for_step(room)
                        await tables.show_name(room, self.player.id, self.player.name)

    def charge_for_step(self, room: Room, size: int = ENTRY_BYTES) -> None:
        """For an entry that is no move, and so for each watcher who is told of it."""
        self.charge_for_entry(room, size)
        metering.read(room.viewers(None))

    def charge_for_entry(self, room: Room, size: int = ENTRY_BYTES) -> None:
        """A game of the usual length was paid for when its table was made."""
        if room.overlong and room.table.status != "finished":
            self.budget.take({"long_games": size})

    def close(self) -> None:
        """A dropped connection changes nothing in the game."""
        self._gone = True
        self._shared.connections -= 1
        if self._in_league:
            self._in_league.close()
        for table_id in list(self.subscriptions):
            self._unsubscribe(table_id)

    async def _update_name(self, room: Room) -> None:
        """The player may have taken a new name while they were not at this table."""
        table, player = room.table, self.player
        seat = table.held_seat(player.id)
        if seat is not None and table.status != "finished" and not stands_for(table.players[seat].name, player.name):
            await self._node.storage.players.check(player)  # it may be this connection that has the old name
            await self._node.tables.show_name(room, player.id, player.name)

    async def _tell_of_returns(self, table_id: str) -> None:
        with suppress(Unavailable):
            for frame in await self._node.club.returns_at(table_id):
                if subscription := self.subscriptions.get(table_id):
                    subscription.viewer.send(self._recipient.codec.encode(frame))

    async def _tell_of_rematch(self, old: Table) -> None:
        with suppress(Refused, Unavailable, UnknownFormat):  # as a rule there is none
            new = await self._node.tables.look(old.setup.rematch)
            invited = kept_seat(new, self.player.id) is not None or new.held_seat(self.player.id) is not None
            if invited and new.status != "finished" and (subscription := self.subscriptions.get(old.id)):
                subscription.viewer.send(self._recipient.codec.encode(rematch_notice(old, new)))

    async def _cost_of_entering(self, command: Join | Watch) -> Cost:
        """A player who returns to their own seat never waits on what the neighbours have spent."""
        try:
            self.budget.require(ENTERING)
        except Refused:
            if isinstance(command, Watch) or not await self._node.storage.lists.has_seat(self.player.id, command.table):
                raise
            return FROM_RESERVE
        return ENTERING

    def _cost_of_history(self, seat: int | None) -> Cost:
        try:
            self.budget.require(HISTORY)
        except Refused:
            if seat is None:
                raise
            return FROM_RESERVE
        return HISTORY

    def _check_table_count(self, table_id: str) -> None:
        limit = self._node.limits.tables_per_connection
        if table_id not in self.subscriptions and len(self.subscriptions) >= limit:
            # A bot that plays game after game need not leave each table. They have no more steps to tell.
            for finished in [id for id, (room, _) in self.subscriptions.items() if room.table.status == "finished"]:
                self._unsubscribe(finished)
            if len(self.subscriptions) >= limit:
                raise Refused(Code.RATE_LIMITED, f"a connection is at no more than {limit:g} tables: `leave` one")

    def _check_space(self, room: Room, seat: int | None) -> None:
        limits, subscription = self._node.limits, self.subscriptions.get(room.table.id)
        if subscription and subscription.viewer.seat == seat:
            return
        if seat is None and room.viewers(None) >= limits.watchers_per_table:
            raise Refused(Code.RATE_LIMITED, f"the table has {room.viewers(None)} watchers, which is the most")
        if seat is not None and room.viewers(seat) >= limits.connections_per_seat:
            raise Refused(Code.RATE_LIMITED, f"a seat has at most {limits.connections_per_seat:g} connections")

    async def _send_snapshot(
        self, room: Room, command: Join | Watch, snapshot: Snapshot, history: AbstractContextManager[None]
    ) -> None:
        snapshot.re = command.id
        try:
            if snapshot.seat is not None:  # so that every node knows of this connection before its player acts on it
                with suppress(Unavailable):
                    await room.notices.seat_presence.synchronise()
            with history:
                frame = await room.encode_snapshot(snapshot, command.after, command.at, self._recipient.codec)
            if room.closed:
                raise MustReload
        except BaseException:
            self._unsubscribe(command.table)
            raise
        if subscription := self.subscriptions.get(command.table):
            subscription.viewer.begin(frame)

    def _subscribe(self, subscription: Subscription) -> None:
        if not self._gone:
            table_id = subscription.room.table.id
            subscription.room.attach(subscription.viewer)  # first, so that the table never seems to be left
            self._unsubscribe(table_id)
            self.subscriptions[table_id] = subscription
            if table_id == self._last_watched:
                self._last_watched = None

    def _unsubscribe(self, table_id: str) -> None:
        if subscription := self.subscriptions.pop(table_id, None):
            subscription.room.detach(subscription.viewer)
