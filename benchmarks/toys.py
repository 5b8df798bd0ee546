"""The peers, and clients that speak just enough of their protocols to play the toy."""

import asyncio
import http.client
import json
import shutil
import subprocess
import sys
import time
from abc import abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from benchmarks.load import SEATS, Load, Table
from benchmarks.servers import Server, running, running_with_redis
from benchmarks.settings import Failure
from benchmarks.wire import PATIENCE_SECONDS, Socket

FOLDER = Path(__file__).with_name("peers")
HAND = 12


class ToyTable(Table):
    """Seats take turns to draw and then discard, and each move brings one update to each seat."""

    binary: bool

    def __init__(self, load: Load, number: int) -> None:
        super().__init__(load)
        self.number = number
        self.moves = 0
        self.sockets = [Socket(partial(self.received, seat), self.binary) for seat in range(SEATS)]
        self.seated = asyncio.Event()
        self._told: set[int] = set()
        self._sent_at = 0.0

    @abstractmethod
    async def connect(self, seat: int) -> None:
        """Leads to `seated` being set."""

    @abstractmethod
    def encode(self, seat: int, kind: str, arguments: list[int]) -> bytes: ...

    @abstractmethod
    def received(self, seat: int, data: bytes) -> None: ...

    async def open(self) -> None:
        for seat in range(SEATS):
            self.seated.clear()
            await self.connect(seat)
            await self.seated.wait()
        self.load.offer(self)

    def close(self) -> None:
        for socket in self.sockets:
            socket.close()

    def move(self) -> bool:
        seat = self.moves // 2 % SEATS
        data = self.encode(seat, self._kind, [self.moves % HAND] if self._kind == "discard" else [])
        self._sent_at = time.perf_counter()
        self.sockets[seat].send(data)
        return True

    def told(self, seat: int) -> None:
        if seat in self._told:
            raise Failure("a peer sent two updates for one move")
        self._told.add(seat)
        if len(self._told) == SEATS:
            self.load.finish(self._kind, self._sent_at)
            self._told.clear()
            self.moves += 1
            self.load.offer(self)

    @property
    def _kind(self) -> str:
        return "discard" if self.moves % 2 else "draw"


class BoardgameTable(ToyTable):
    """Socket.IO: 0 opens, 2 and 3 are ping and pong, 40 enters a namespace and 42 carries an event."""

    binary = False

    async def connect(self, seat: int) -> None:
        await self.sockets[seat].connect(self.load.server.port, "/socket.io/?EIO=4&transport=websocket")

    def encode(self, seat: int, kind: str, arguments: list[int]) -> bytes:
        action = {"type": "MAKE_MOVE", "payload": {"type": kind, "args": arguments, "playerID": str(seat)}}
        return self._event("update", action, self.moves, str(self.number), str(seat))

    def received(self, seat: int, data: bytes) -> None:
        if data.startswith(b'42/toy,["update"'):
            if b'"_stateID":%d' % (self.moves + 1) not in data:
                raise Failure("boardgame.io refused a move")
            self.told(seat)
        elif data.startswith(b'42/toy,["sync"'):
            self.seated.set()
        elif data.startswith(b"40"):
            self.sockets[seat].send(self._event("sync", str(self.number), str(seat), None, SEATS))
        elif data.startswith(b"0"):
            self.sockets[seat].send(b"40/toy,")
        elif data == b"2":
            self.sockets[seat].send(b"3")

    @staticmethod
    def _event(*parts: object) -> bytes:
        return b"42/toy," + msgspec.json.encode(parts)


class ColyseusTable(ToyTable):
    """A frame's first byte is its kind."""

    binary = True
    JOIN, MESSAGE, STATE, PATCH = 10, 13, 14, 15

    def __init__(self, room: str, load: Load, number: int) -> None:
        super().__init__(load, number)
        self._room = room

    async def connect(self, seat: int) -> None:
        place = await asyncio.to_thread(self._reserve, f"joinById/{self._id}" if seat else f"create/{self._room}")
        self._id: str = place["room"]["roomId"]
        path = f"/{place['room']['processId']}/{self._id}?sessionId={place['sessionId']}"
        await self.sockets[seat].connect(self.load.server.port, path)

    def encode(self, seat: int, kind: str, arguments: list[int]) -> bytes:
        return bytes([self.MESSAGE]) + b"".join(map(msgspec.msgpack.encode, [kind, *arguments]))

    def received(self, seat: int, data: bytes) -> None:
        if data[0] in (self.MESSAGE, self.PATCH):
            self.told(seat)
        elif data[0] == self.JOIN:
            self.sockets[seat].send(bytes([self.JOIN]))
            if self._room == "plain":
                self.seated.set()
        elif data[0] == self.STATE:
            self.seated.set()
        else:
            raise Failure(f"Colyseus sent {data!r}")

    def _reserve(self, request: str) -> Any:
        with closing(http.client.HTTPConnection("127.0.0.1", self.load.server.port, PATIENCE_SECONDS)) as link:
            link.request("POST", f"/matchmake/{request}", "{}", {"Content-Type": "application/json"})
            return json.load(link.getresponse())


class FloorTable(ToyTable):
    binary = True

    async def connect(self, seat: int) -> None:
        await self.sockets[seat].connect(self.load.server.port, "/")
        self.sockets[seat].send(b"table:%d" % self.number)

    def encode(self, seat: int, kind: str, arguments: list[int]) -> bytes:
        return msgspec.msgpack.encode([seat, kind, *arguments])

    def received(self, seat: int, data: bytes) -> None:
        if data:
            self.told(seat)
        else:
            self.seated.set()


class Peer(NamedTuple):
    name: str
    script: str
    table: Callable[[Load, int], Table]
    durable: bool = False

    def start(self) -> AbstractContextManager[Server]:
        command = [sys.executable if self.script.endswith(".py") else "node", str(FOLDER / self.script)]
        return (running_with_redis if self.durable else running)(command, {"NODE_ENV": "production"})


PEERS = (
    Peer("Colyseus, state sync, durable", "colyseus.cjs", partial(ColyseusTable, "durable"), durable=True),
    Peer("the floor, durable", "floor.py", FloorTable, durable=True),
    Peer("boardgame.io", "boardgame.cjs", BoardgameTable),
    Peer("Colyseus, state sync", "colyseus.cjs", partial(ColyseusTable, "synced")),
    Peer("Colyseus, messages", "colyseus.cjs", partial(ColyseusTable, "plain")),
)


def install() -> None:
    """Does nothing if the versions that package.json names are there."""
    if not (shutil.which("node") and shutil.which("npm")):
        raise Failure("the peers need node and npm: install them, or pass --only-us")
    if subprocess.run(["npm", "ls"], cwd=FOLDER, capture_output=True, check=False).returncode:
        command = ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts"]
        if subprocess.run(command, cwd=FOLDER, stdout=sys.stderr, check=False).returncode:
            raise Failure(f"`npm install` failed in {FOLDER}")
