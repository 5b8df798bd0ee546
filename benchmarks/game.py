"""Four clients that play the real game at one table of our server."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from benchmarks.load import SEATS, Load, Sample, Table
from benchmarks.policy import Policy
from benchmarks.settings import Failure
from benchmarks.wire import PATIENCE_SECONDS, Socket, report_fault
from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol import frames
from continental_protocol.codecs import Codec
from continental_protocol.errors import Code

PATH = "/v1/ws"
NEVER = 99
# For tables that stand while other servers are measured, and whose windows must not run out meanwhile.
LONG_WINDOW_MS = 60_000

F = TypeVar("F", bound=frames.Frame)


class Client:
    """Updates, snapshots and lost races go to `on_frame`; any other error is a fault.

    So is the loss of the connection, unless a reply is being waited for, or the caller has set `may_be_closed`.
    """

    def __init__(
        self, codec: Codec, on_frame: Callable[[frames.AnyFrame], None] = lambda _: None, source: str | None = None
    ) -> None:
        self.may_be_closed = False
        self._source = source
        self._codec = codec
        self._on_frame = on_frame
        self._reply: asyncio.Future[frames.Frame] | None = None

    async def connect(self, port: int, token: str | None = None) -> None:
        self.socket = Socket(self._received, self._codec.binary, self._lost)
        await self.socket.connect(port, PATH, self._codec.subprotocol, self._source)
        self.token = (await self.ask(cmd.Hello(None if token else "Load", token), frames.Welcome)).token

    def send(self, command: cmd.Command) -> None:
        self.socket.send(self._codec.encode(command))

    async def ask(self, command: cmd.Command, expected: type[F]) -> F:
        self._reply = asyncio.get_running_loop().create_future()
        command.id = "ask"
        self.send(command)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                reply = await self._reply
        except TimeoutError:
            raise Failure(f"`{cmd.type_of(command)}` was not answered in time") from None
        if not isinstance(reply, expected):
            raise Failure(f"`{cmd.type_of(command)}` was answered by {reply}")
        return reply

    def _lost(self, failure: Failure) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(failure)
        elif not self.may_be_closed:
            report_fault(failure)

    def _received(self, data: bytes) -> None:
        frame = self._codec.decode_frame(data)
        if frame is None:
            raise Failure(f"the server sent {data!r}")
        if frame.re == "ask" and self._reply and not self._reply.done():
            self._reply.set_result(frame)
            if type(frame) is frames.Error:
                return
        elif type(frame) is frames.Error and frame.code != Code.TOO_LATE:
            raise Failure(f"the server sent {frame}")
        self._on_frame(frame)


class GameTable(Table):
    """Plays game after game. The seats are spread over `ports` in turn."""

    def __init__(
        self,
        load: Load,
        codec: Codec,
        number: int,
        window_ms: int = 5000,
        rules: dict[str, Any] | None = None,
        ports: Sequence[int] = (),
        source: str | None = None,
        turn_ms: int = 600_000,
    ) -> None:
        super().__init__(load)
        self.clients = [Client(codec, partial(self._received, seat), source) for seat in range(SEATS)]
        self.id = ""
        self.seq = 0  # of the last step that all four have
        self.deal = 0  # one past the last when the game is over
        self._stop_at_deal = NEVER
        self._ports = ports or [load.server.port]
        self._create = cmd.CreateTable(rules, cmd.TimingOptions(window_ms, turn_ms, pause_ms=0))
        self._chance = random.Random(number)
        self._policies = [Policy(self._chance) for _ in range(SEATS)]
        self._prompts: dict[int, frames.Prompt] = {}
        self._seqs = [-1] * SEATS
        self._offered, self._closes_at = "", 0
        self._busy = False  # waiting for its turn, or for its move's updates
        self._kind, self._sent_at, self._move_seq = "", 0.0, -1
        self._replacing: asyncio.Task[None] | None = None

    @property
    def stopped(self) -> bool:
        return self.deal >= self._stop_at_deal

    @property
    def _hurried(self) -> bool:
        """Whether the next move goes before those of the other tables."""
        return False

    def stop_at_deal(self, deal: int) -> None:
        self._stop_at_deal = deal
        self._offer()

    async def open(self) -> None:
        await self._connect()
        await self._sit_down()

    def close(self) -> None:
        if self._replacing:
            self._replacing.cancel()
        for client in self.clients:
            client.socket.close()

    def move(self) -> bool:
        if self.stopped or not self._prompts or min(self._seqs) != max(self._seqs):  # a step is on its way
            self._busy = False
            return False
        self._make_move()
        return True

    def _make_move(self) -> None:
        seat = self._next_seat()
        self._send(seat, self._policies[seat].choose(self._prompts[seat], self._offered))

    def _next_seat(self) -> int:
        return self._chance.choice(list(self._prompts))

    def _send(self, seat: int, move: cmd.Move) -> None:
        del self._prompts[seat]
        move.id, self._kind, self._sent_at = 1, cmd.type_of(move), time.perf_counter()
        self.clients[seat].send(move)

    async def _connect(self) -> None:
        for seat, client in enumerate(self.clients):
            await client.connect(self._ports[seat % len(self._ports)])

    async def _sit_down(self, seats: int = SEATS) -> None:
        self.id = (await self.clients[0].ask(self._create, frames.TableCreated)).table
        self._seqs = [-1] * SEATS
        for seat, client in enumerate(self.clients[:seats]):
            await client.ask(cmd.Join(self.id, seat), frames.Snapshot)

    async def _replace(self) -> None:
        for client in self.clients:
            await client.ask(cmd.Leave(self.id), frames.Ok)
        await self._sit_down()

    def _received(self, seat: int, frame: frames.AnyFrame) -> None:
        if type(frame) is frames.Update:
            if frame.seq != self._seqs[seat] + 1:
                raise Failure(f"step {frame.seq} came after step {self._seqs[seat]}")
            self._seqs[seat] = frame.seq
            if frame.prompt:
                self._ask(seat, frame.prompt)
            if frame.re:
                self._move_seq = frame.seq
            if frame.seq == min(self._seqs):
                self._all_told(frame)
        elif type(frame) is frames.Snapshot:
            self._seqs[seat] = frame.seq
        elif type(frame) is frames.Error:  # the window ran out while the answer was on its way
            self._finish(None)

    def _ask(self, seat: int, prompt: frames.Prompt) -> None:
        if prompt.moves:
            self._prompts[seat] = prompt
        else:
            self._prompts.pop(seat, None)

    def _all_told(self, update: frames.Update) -> None:
        self.seq = update.seq
        if type(update.events[0]) is ev.WindowClosed and update.at >= self._closes_at:
            self.load.sample.windows_late_ms.append(1000 * time.time() - self._closes_at)
        self._note_step(update)
        if update.seq == self._move_seq:
            self._finish(self._kind)
        else:
            self._offer()

    def _note_step(self, update: frames.Update) -> None:
        for event in update.events:
            self._note(event)

    def _note(self, event: ev.AnyEvent) -> None:
        if type(event) is ev.WindowOpened:
            self._offered, self._closes_at = event.card, event.closes_at
        elif type(event) is ev.ClocksRestarted:
            self._closes_at = event.closes_at or self._closes_at
        elif type(event) is ev.DealStarted:
            self.deal = event.deal
            for policy in self._policies:
                policy.begin_deal(event.contract)
        elif type(event) is ev.DealEnded:
            self.load.sample.endings[event.reason] += 1
        elif type(event) is ev.GameEnded:
            self.load.sample.endings["games"] += 1
            self.deal += 1
            if not self.stopped:
                self._replacing = asyncio.create_task(self._replace())
        elif type(event) is ev.TimedOut:
            raise Failure("a seat timed out, so the server played for it")

    def _finish(self, kind: str | None) -> None:
        self._busy, self._move_seq = False, -1
        self.load.finish(kind, self._sent_at)
        self._offer()

    def _offer(self) -> None:
        if self._prompts and not self._busy and not self.stopped:
            self._busy = True
            self.load.offer(self, first=self._hurried)


async def play_to_deals(
    load: Load, tables: Sequence[GameTable], deals: Sequence[int], rate: float | None = None
) -> Sample:
    """Plays each table up to the start of its deal, and leaves it standing there."""
    for table, deal in zip(tables, deals, strict=True):
        table.stop_at_deal(deal)
    return await load.play(lambda: all(table.stopped for table in tables), rate)
