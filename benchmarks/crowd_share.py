"""One process's share of the part `crowd`: tables whose players chat, and come back after a restart."""

import asyncio
import random
import time
from typing import NamedTuple

import psutil

from benchmarks.game import GameTable
from benchmarks.load import OPENING_AT_ONCE, SEATS, Load, Sample
from benchmarks.servers import Server
from benchmarks.settings import Failure
from continental_client.connection import OPEN_SECONDS
from continental_client.waiting import backoff
from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol import frames
from continental_protocol.codecs import CODECS, Codec
from continental_protocol.view import Timing

TABLES_PER_ADDRESS = 25
CHAT_CHANCE = 0.25  # after each move
# Enough for each table to have filled its memory of recent steps.
OPENING_MOVES = 12
TURN_MS = Timing().turn_ms
MOST_RETURN_SECONDS = 150
# The three processes then nearly fill the server's queue of 4,096. With more, they would time out on their own loops.
DIALLING_AT_ONCE = 1000


class Return(NamedTuple):
    """When a table's last player was back and when its clocks last restarted, by `time.time`, and the failed tries."""

    back_at: float
    clocks_restarted_at: float
    retries: int


class CrowdTable(GameTable):
    def __init__(self, load: Load, codec: Codec, number: int, window_ms: int) -> None:
        address = number // TABLES_PER_ADDRESS
        source = f"127.1.{address // 250}.{1 + address % 250}"
        super().__init__(load, codec, number, window_ms, source=source, turn_ms=TURN_MS)
        self.chatty = False
        self.lines_heard = 0
        self.clocks_restarted_at = 0.0
        self.back_at = 0.0
        self.retries = 0

    async def open(self) -> None:
        """One seat is left free, or the first turns would run out while the other tables are being opened."""
        await self._connect()
        await self._sit_down(SEATS - 1)

    async def start(self) -> None:
        await self.clients[-1].ask(cmd.Join(self.id, SEATS - 1), frames.Snapshot)

    async def come_back(self, seat: int, dialling: asyncio.Semaphore) -> None:
        """With the SDK's patience and delays, after a first try at once."""
        client = self.clients[seat]
        for delay in backoff():
            try:
                async with dialling, asyncio.timeout(OPEN_SECONDS):
                    await client.connect(self.load.server.port, client.token)
                snapshot = await client.ask(cmd.Join(self.id, after=self._seqs[seat], rejoin=True), frames.Snapshot)
                break
            except Exception:  # refused, reset, timed out or answered with an error
                client.socket.close()
                self.retries += 1
                await asyncio.sleep(delay)
        if snapshot.seat != seat:
            raise Failure("a player came back to another seat")
        client.may_be_closed = False
        self.back_at = time.time()
        self._offer()

    @property
    def _hurried(self) -> bool:
        """Melding does not restart a turn's clock. In the opening, chance puts the tables out of step."""
        return self._kind in ("lay_down", "lay_off") or (not self.chatty and self._chance.random() < 0.3)

    def _next_seat(self) -> int:
        """The player in turn goes first, who would run out of time behind two others."""
        in_turn = [seat for seat, prompt in self._prompts.items() if prompt.kind != "may_i"]
        return in_turn[0] if in_turn else super()._next_seat()

    def _received(self, seat: int, frame: frames.AnyFrame) -> None:
        if type(frame) is frames.Chat:
            self.lines_heard += 1
        elif type(frame) is frames.Snapshot and self._seqs[seat] >= 0:
            self._catch_up(seat, frame)
        super()._received(seat, frame)

    def _catch_up(self, seat: int, snapshot: frames.Snapshot) -> None:
        if len(snapshot.missed or ()) < snapshot.seq - self._seqs[seat]:
            raise Failure("a snapshot lacked the missed steps")
        for update in snapshot.missed or ():
            self._note_step(update)
        if snapshot.prompt:
            self._ask(seat, snapshot.prompt)

    def _note_step(self, update: frames.Update) -> None:
        super()._note_step(update)
        if type(update.events[0]) is ev.ClocksRestarted:
            self.clocks_restarted_at = max(self.clocks_restarted_at, update.at / 1000)

    def _finish(self, kind: str | None) -> None:
        super()._finish(kind)
        if self.chatty and self._chance.random() < CHAT_CHANCE:
            self._chance.choice(self.clients).send(cmd.Say(self.id, "Who threw that seven?"))


class Share:
    """Its methods are the stages of a run. A window lasts 5/3 of the time between moves, as in `scale`."""

    def __init__(self, port: int, subprotocol: str, numbers: range, interval: float) -> None:
        self._load = Load(Server(psutil.Process(), port))  # the parent measures the server
        self._rate = len(numbers) / interval
        window_ms = max(50, round(interval * 5000 / 3))
        self._tables = [CrowdTable(self._load, CODECS[subprotocol], n, window_ms) for n in numbers]

    async def open(self) -> None:
        await self._load.open(self._tables)

    async def start(self) -> None:
        load = self._load
        for first in range(0, len(self._tables), OPENING_AT_ONCE):
            await asyncio.gather(*(table.start() for table in self._tables[first : first + OPENING_AT_ONCE]))
        await load.play(lambda: load.sample.moves >= OPENING_MOVES * len(self._tables))

    async def play(self, seconds: float) -> tuple[Sample, int]:
        """Also gives the number of chat lines that the players heard."""
        for table in self._tables:
            table.chatty, table.lines_heard = True, 0
        return await self._load.play_for(seconds, self._rate), sum(table.lines_heard for table in self._tables)

    async def expect_restart(self) -> None:
        for table in self._tables:
            for client in table.clients:
                client.may_be_closed = True

    async def come_back(self) -> float:
        """Gives the CPU seconds that it took this process."""
        dialling, began = asyncio.Semaphore(DIALLING_AT_ONCE), time.process_time()
        players = [(table, seat) for table in self._tables for seat in range(SEATS)]
        random.shuffle(players)
        try:
            async with asyncio.timeout(MOST_RETURN_SECONDS):
                await asyncio.gather(*(table.come_back(seat, dialling) for table, seat in players))
        except TimeoutError:
            raise Failure(f"not all were back after {MOST_RETURN_SECONDS} seconds") from None
        return time.process_time() - began

    async def returns(self) -> list[Return]:
        return [Return(table.back_at, table.clocks_restarted_at, table.retries) for table in self._tables]
