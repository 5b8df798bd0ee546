"""One connection's commands. Each is finished and answered before the next is begun."""

import logging
import secrets
import time
from functools import partial
from typing import Protocol

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.codecs import BadCommand
from continental_protocol.errors import Close, Code, Refused
from continental_server.net.allowances import LIST_WORK, Allowance
from continental_server.net.attendance import Attendance, Place
from continental_server.net.node import Node
from continental_server.runtime import metrics
from continental_server.runtime.token_bucket import Bucket
from continental_server.store.players import Player
from continental_server.store.redis.link import Unavailable
from continental_server.tables.audience import Recipient
from continental_server.tables.replica import Outcome
from continental_server.tables.rooms import new_table_id
from continental_table.entries import BotAdded, Created, Moved, Tick
from continental_table.seats import free_seat, seat_of
from continental_table.setup import first_entry
from continental_table.table import Duplicate, Step

# Of one command's cost. A bot at many tables loses many races, through no fault of its own.
LOST_RACE_REFUND = 0.9

logger = logging.getLogger(__name__)


class Connection(Recipient, Protocol):
    def resume(self) -> None:
        """The command for which `handle` returned False has been answered."""

    def throttle(self) -> None:
        """The command came to nothing. Many such from one address are read more slowly."""


class Session:
    __slots__ = ("_allowance", "_attendance", "_commands", "_connection", "_node", "_work", "player")

    def __init__(self, node: Node, connection: Connection, allowance: Allowance) -> None:
        self.player: Player | None = None
        self._node = node
        self._connection = connection
        self._allowance = allowance
        self._work = allowance.work.share()
        self._attendance = Attendance(node, connection, self._work, allowance.history.share())
        self._commands = Bucket(node.limits.commands_per_second, node.limits.commands_burst, "commands")

    def close(self) -> None:
        self._attendance.close()

    def handle(self, data: bytes) -> bool:
        """Returns whether the command has been answered already."""
        try:
            command = self._connection.codec.decode_command(data)
        except BadCommand as refusal:
            self._refuse(refusal, refusal.re, None)
            return True
        try:
            self._commands.take()
            if isinstance(command, cmd.MoveCommand) and self.player:  # a neighbour's flood must not cost a turn
                return self._move(command)
            self._allowance.commands.take()
            if isinstance(command, cmd.Ping):
                self._reply(frames.Pong(self._node.redis.now()), command.id)
                return True
        except Refused as refusal:
            self._refuse(refusal, command.id, getattr(command, "table", None))
            return True
        self._node.background.spawn(self._run(command))
        return False

    # Moves take the short way: callbacks, and no task.

    def _move(self, move: cmd.Move, caught_up: bool = False) -> bool:
        place = self._attendance.places.get(move.table)
        if not place or place.viewer.seat is None:
            raise Refused(Code.NOT_ALLOWED, "this connection has no seat at that table: `join` it first")
        room, viewer, seat = place.room, place.viewer, place.viewer.seat
        if move.prompt > room.table.last_prompt_id and not caught_up:
            self._node.background.spawn(self._run(move))  # the player's other connection may be ahead
            return False
        viewer.re, move.id = move.id, None
        try:
            room.table.check(seat, move)
        except (Refused, Duplicate) as refusal:
            self._answer_move(place, refusal)
            return True
        room.replica.append(Moved(seat, move), partial(self._moved, place, time.perf_counter()), viewer)
        return False

    def _moved(self, place: Place, began: float, outcome: Outcome) -> None:
        if type(outcome) is Step:  # the update was the reply
            self._commands.tokens += 1
            metrics.moves.inc()
            metrics.move_latency.observe(time.perf_counter() - began)
        else:
            assert isinstance(outcome, Exception)
            self._answer_move(place, outcome)
        self._connection.resume()

    def _answer_move(self, place: Place, refusal: Refused | Duplicate | Unavailable) -> None:
        if isinstance(refusal, Duplicate):
            self._reply(frames.Ok(duplicate=True), place.viewer.re)
            self._connection.throttle()
            return
        if isinstance(refusal, Refused) and refusal.code == Code.TOO_LATE:
            self._commands.tokens += LOST_RACE_REFUND
        self._refuse(refusal, place.viewer.re, place.room.table.id)

    # All other commands.

    async def _run(self, command: cmd.AnyCommand) -> None:
        try:
            if isinstance(command, cmd.MoveCommand) and (place := self._attendance.places.get(command.table)):
                await place.room.replica.catch_up()
                if not self._move(command, caught_up=True):
                    return
            elif reply := await self._carry_out(command):
                self._reply(reply, command.id)
        except (Refused, Unavailable) as refusal:
            self._refuse(refusal, command.id, getattr(command, "table", None))
        except Exception:
            logger.exception("a command failed; its connection is closed")
            self._connection.close(Close.INTERNAL, "the server failed: reconnect")
        self._connection.resume()

    async def _carry_out(self, command: cmd.AnyCommand) -> frames.Frame | None:
        if isinstance(command, cmd.Hello):
            return await self._hello(command)
        if not self.player:
            raise Refused(Code.HELLO_FIRST, 'say `hello` first, such as {"type": "hello", "name": "Ada"}')
        match command:
            case cmd.Join() | cmd.Watch():
                await self._attendance.enter(command, self.player)
            case cmd.Leave():
                await self._attendance.leave(command.table, self.player)
                return frames.Ok()
            case cmd.CreateTable():
                return await self._create_table(command, self.player)
            case cmd.AddBot():
                return await self._add_bot(command, self.player)
            case cmd.Rematch():
                return await self._rematch(command, self.player)
            case cmd.ListTables():
                self._work.take(LIST_WORK)
                return frames.Tables(await self._node.lobby.tables())
            case cmd.ListGames():
                self._work.take(LIST_WORK)
                return frames.Games(await self._node.players.games(self.player))
        return None

    async def _hello(self, command: cmd.Hello) -> frames.Welcome:
        if self.player:
            raise Refused(Code.NOT_ALLOWED, "`hello` comes once: open another connection to be another player")
        if (token := command.token) is not None:
            self.player = await self._node.players.find(token)
        else:
            assert command.name
            self._allowance.players.take()
            self.player, token = await self._node.players.create(command.name)
        return frames.Welcome(self.player.id, self.player.name, token, self._node.redis.now())

    async def _create_table(self, command: cmd.CreateTable, player: Player) -> frames.TableCreated:
        self._allowance.tables.take()
        setup = first_entry(command, secrets.token_hex(32), player.id, rematch=new_table_id())
        table = await self._node.rooms.create(new_table_id(), setup)
        return frames.TableCreated(table.id, table.commitment)

    async def _add_bot(self, command: cmd.AddBot, player: Player) -> frames.Ok:
        async with self._node.rooms.visit(command.table, self._work) as (room, _):
            table = room.table
            if player.id != table.setup.creator and seat_of(table.seats, player.id) is None:
                raise Refused(Code.NOT_ALLOWED, "only the table's creator and its players may add a bot")
            free_seat(table.seats, command.seat)
            await room.replica.commit(BotAdded(command.level or "normal", command.seat))
            if all(table.seats) and not room.audience:  # no umpire is there to start the game
                await room.replica.commit(Tick())
        return frames.Ok()

    async def _rematch(self, command: cmd.Rematch, player: Player) -> frames.TableCreated:
        """The old table holds the new one's id, so whoever asks first makes it and the others find it."""
        rooms, work = self._node.rooms, self._work
        async with rooms.visit(command.table, work) as (room, _):
            old = room.table
        if old.status != "finished" or seat_of(old.seats, player.id) is None:
            raise Refused(Code.NOT_ALLOWED, "a rematch is for the players of a finished game")
        self._allowance.tables.take()
        setup = Created(old.setup.rules, old.setup.timing, secrets.token_hex(32), player.id, rematch=new_table_id())
        bots = [BotAdded(seat.level, number) for number, seat in enumerate(old.players) if seat.level]
        await rooms.create(old.setup.rematch, setup, *bots)
        async with rooms.visit(old.setup.rematch, work) as (room, _):
            return frames.TableCreated(room.table.id, room.table.commitment)

    def _reply(self, frame: frames.Frame, re: cmd.CommandId | None) -> None:
        frame.re = re
        self._connection.send(self._connection.codec.encode(frame))

    def _refuse(self, refusal: Refused | Unavailable, re: cmd.CommandId | None, table: str | None) -> None:
        if isinstance(refusal, Unavailable):
            refusal = Refused(
                Code.UNAVAILABLE, "storage did not answer; the command may have been stored: send it again"
            )
        self._connection.throttle()
        metrics.errors.labels(refusal.code).inc()
        self._reply(frames.Error(refusal.code, refusal.message, refusal.reason, table), re)
