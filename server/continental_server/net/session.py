"""One connection's commands. Each is finished and answered before the next is begun."""

import time
from functools import partial
from typing import Protocol

from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.codecs import BadCommand
from continental_protocol.errors import Close, Code, Refused
from continental_server.net import handlers
from continental_server.net.budgets import AddressBudget
from continental_server.net.caller import Caller, not_joined
from continental_server.net.node import Node
from continental_server.net.token_bucket import Bucket
from continental_server.runtime import faults, metrics
from continental_server.runtime.tasks import spawn
from continental_server.store.players import Player
from continental_server.store.redis import Unavailable
from continental_server.tables.submission import Outcome, Submission
from continental_server.tables.viewer import Recipient
from continental_table.entries import Moved
from continental_table.table import Duplicate, Step

# Of one command's cost. A bot at many tables loses many races, through no fault of its own.
LOST_RACE_COST = 0.1

_NOT_REPEATABLE = (cmd.CreateTable, cmd.CreateTournament, cmd.Remove, cmd.Say, cmd.React, cmd.Invite)


class Connection(Recipient, Protocol):
    """What a session needs of its socket."""

    public_url: str | None

    def resume(self) -> None:
        """The command for which `handle` returned False has been answered."""

    def throttle(self) -> None:
        """The command came to nothing. Many such from one address are read more slowly."""


class Session:
    """Decodes a connection's commands, carries them out, and gives each its one reply."""

    __slots__ = ("_address", "_caller", "_closed", "_commands", "_connection", "_node")

    def __init__(self, node: Node, connection: Connection, address: AddressBudget) -> None:
        self._node = node
        self._connection = connection
        self._address = address
        self._caller: Caller | None = None  # from `hello` on
        self._commands = Bucket(node.limits.commands_per_second, node.limits.commands_burst, "commands")
        self._closed = False

    @property
    def player(self) -> Player | None:
        return self._caller.player if self._caller else None

    def close(self) -> None:
        self._closed = True
        if self._caller:
            self._node.sign_ins.remove(self._caller.player, self._connection)
            self._caller.close()

    def handle(self, data: bytes) -> bool:
        """Returns whether the command has been answered already."""
        try:
            command = self._connection.codec.decode_command(data)
        except BadCommand as refusal:
            self._refuse(refusal, refusal.re, None)
            return True
        try:
            self._commands.require()
            if isinstance(command, cmd.MoveCommand) and self._caller:  # a neighbour's flood must not cost a turn
                return self._move(self._caller, command)
            self._commands.charge(1)
            if isinstance(command, cmd.Ping):
                self._address.take(handlers.COMMAND)
                self._reply(frames.Pong(self._node.storage.redis.now()), command.id)
                return True
        except Refused as refusal:
            self._refuse(refusal, command.id, getattr(command, "table", None))
            return True
        spawn(self._run(command))
        return False

    # Moves take the short way: callbacks, and no task. Only one that makes no step counts against the limit.

    def _move(self, caller: Caller, move: cmd.Move, caught_up: bool = False) -> bool:
        subscription = caller.subscriptions.get(move.table)
        if not subscription or (seat := subscription.viewer.seat) is None:
            self._answer_move(not_joined(), move.id, move.table)
            return True
        room, viewer = subscription
        if move.prompt > room.table.last_prompt_id and not caught_up:
            spawn(self._run(move))  # the player's other connection may be ahead
            return False
        re, move.id = move.id, None
        try:
            room.table.check(seat, move)
            caller.charge_for_entry(room)
        except (Refused, Duplicate) as refusal:
            self._answer_move(refusal, re, move.table)
            return True
        on_outcome = partial(self._moved, re, move.table, time.perf_counter())
        room.submit(Submission(Moved(seat, move), on_outcome, viewer, re))
        return False

    def _moved(self, re: cmd.CommandId | None, table: str, began: float, outcome: Outcome) -> None:
        if type(outcome) is Step:  # the update was the reply
            metrics.count_move(time.perf_counter() - began)
        else:
            assert isinstance(outcome, Exception)
            self._answer_move(outcome, re, table)
        self._connection.resume()

    def _answer_move(self, refusal: Refused | Duplicate | Unavailable, re: cmd.CommandId | None, table: str) -> None:
        lost_race = isinstance(refusal, Refused) and refusal.code == Code.TOO_LATE
        self._commands.charge(LOST_RACE_COST if lost_race else 1)
        if isinstance(refusal, Duplicate):
            self._reply(frames.Ok(duplicate=True), re)
            self._connection.throttle()
            return
        if isinstance(refusal, Unavailable):
            refusal = _unavailable(repeatable=True)
        self._refuse(refusal, re, table)

    # All other commands.

    async def _run(self, command: cmd.AnyCommand) -> None:
        caller, table = self._caller, getattr(command, "table", None)
        try:
            if not caller:
                await self._greet(command)
            elif isinstance(command, cmd.MoveCommand):
                if subscription := caller.subscriptions.get(command.table):
                    await subscription.room.catch_up()
                if not self._move(caller, command, caught_up=True):
                    return
            elif reply := await handlers.carry_out(self._node, caller, command):
                self._reply(reply, command.id)
        except Refused as refusal:
            self._refuse(refusal, command.id, table)
        except Unavailable:
            self._refuse(_unavailable(_is_repeatable(command)), command.id, table)
            if self._node.cut_off:
                metrics.drops.labels("cut_off").inc()
                self._connection.close(Close.RESTART, "this node has lost its storage: reconnect")
        except Exception as error:
            faults.report("connection", error)
            self._connection.close(Close.INTERNAL, "the server failed: reconnect")
        self._connection.resume()

    async def _greet(self, command: cmd.AnyCommand) -> None:
        if not isinstance(command, cmd.Hello):
            raise Refused(Code.HELLO_FIRST, 'say `hello` first, such as {"type": "hello", "name": "Ada"}')
        player, welcome = await handlers.hello(self._node, self._address, command)
        if not self._closed:
            self._caller = Caller(self._node, self._connection, player, self._address)
            welcome.public_url = self._connection.public_url
            self._node.sign_ins.add(player, self._connection)
            self._reply(welcome, command.id)

    def _reply(self, frame: frames.Frame, re: cmd.CommandId | None) -> None:
        frame.re = re
        self._connection.outbox.send(self._connection.codec.encode(frame))

    def _refuse(self, refusal: Refused, re: cmd.CommandId | None, table: str | None) -> None:
        self._connection.throttle()
        metrics.errors.labels(refusal.code).inc()
        if refusal.code == Code.RATE_LIMITED:
            self._node.budgets.log_refusal(self._address, self.player.id if self.player else None, refusal)
        self._reply(frames.Error.of(refusal, table), re)


def _is_repeatable(command: cmd.AnyCommand) -> bool:
    """Whether carrying it out twice comes to the same as once."""
    return not (isinstance(command, _NOT_REPEATABLE) or (isinstance(command, cmd.AddBot) and command.seat is None))


def _unavailable(repeatable: bool) -> Refused:
    advice = "it is safe to send it again" if repeatable else "it would take effect again if it were repeated"
    return Refused(Code.UNAVAILABLE, f"storage did not answer, and the command may have been stored; {advice}")
