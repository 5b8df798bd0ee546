"""A client that knows only the wire, so that the server's tests do not lean on the SDK."""

import asyncio
import itertools
import json
from contextlib import suppress

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 60
SLOW = {"window_ms": 60_000, "turn_ms": 600_000, "pause_ms": 0, "bot_ms": 0}
ONE_DEAL = {"contracts": [{"trios": 1}]}


async def soon(awaitable):
    return await asyncio.wait_for(awaitable, PATIENCE)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (result := await asyncio.to_thread(condition)):
            await asyncio.sleep(0.05)
    return result


def metric(server, name):
    lines = server.get("/metrics")[1].decode().splitlines()
    return sum(float(line.rpartition(" ")[2]) for line in lines if line.startswith(f"continental_{name} "))


class Peer:
    """`updates` and `prompt` are those of whichever table it is at. `frames` leaves out `presence`."""

    def __init__(self, socket, binary):
        self.socket, self.binary = socket, binary
        self.frames, self.updates, self.prompt = [], [], None
        self.rolls = []  # each `online` that it was told
        self._ids, self._changed = itertools.count(1), asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        with suppress(ConnectionClosed):
            async for data in self.socket:
                frame = msgpack.unpackb(data) if self.binary else json.loads(data)
                if frame["type"] == "presence":
                    self.rolls.append(frame["online"])
                else:
                    self.frames.append(frame)
                if frame["type"] == "update":
                    self.updates.append(frame)
                self.prompt = frame.get("prompt", self.prompt)
                self._changed.set()

    async def until(self, find):
        while not (found := find()):
            self._changed.clear()
            await soon(self._changed.wait())
        return found

    async def send(self, type, **fields):
        command = {"type": type, "id": next(self._ids), **fields}
        await self.socket.send(msgpack.packb(command) if self.binary else json.dumps(command))
        return command["id"]

    async def reply(self, id):
        return await self.until(lambda: next((f for f in reversed(self.frames) if f.get("re") == id), None))

    async def call(self, type, **fields):
        return await self.reply(await self.send(type, **fields))

    async def create(self, rules=None, timing=None, **options):
        return (await self.call("create_table", rules=rules, timing=SLOW | (timing or {}), **options))["table"]

    def events(self, kind, **fields):
        """Each with the `at` and `seq` of its step."""
        wanted = {"type": kind, **fields}.items()
        return [e | {"at": u["at"], "seq": u["seq"]} for u in self.updates for e in u["events"] if wanted <= e.items()]

    async def event(self, kind, **fields):
        return (await self.until(lambda: self.events(kind, **fields)))[0]

    async def pushed(self, kind):
        return (await self.until(lambda: [f for f in self.frames if f["type"] == kind and "re" not in f]))[-1]

    async def sees_online(self, seats):
        await self.until(lambda: self.rolls[-1:] == [seats])

    async def asked(self, kind):
        await self.until(lambda: self.prompt and self.prompt["kind"] == kind)
        return self.prompt

    async def move(self, kind, **fields):
        """Sends the first listed move that has these fields, once there is a prompt of this kind."""
        moves = (await self.asked(kind))["moves"]
        return await self.call(**next(move for move in moves if fields.items() <= move.items()))

    async def play_out(self):
        """Lays down, lays off, passes and draws from the stock, until the game ends."""
        while True:
            await self.until(lambda: self.events("game_ended") or (self.prompt and self.prompt["moves"]))
            if ended := self.events("game_ended"):
                return ended[0]
            await self.call(**self.prompt["moves"][-1 if self.prompt["kind"] == "may_i" else 0])

    async def closed(self):
        await soon(self.socket.wait_closed())
        return self.socket.close_code


class Peers:
    """Opens connections, and closes them after the test."""

    def __init__(self):
        self._sockets = []

    async def socket(self, server, **options):
        self._sockets.append(await connect(server.ws_url, proxy=None, max_size=None, ping_interval=None, **options))
        return self._sockets[-1]

    async def open(self, server, binary=False, **options):
        return Peer(
            await self.socket(server, subprotocols=["continental.v1.msgpack"] if binary else None, **options), binary
        )

    async def hello(self, server, name="Ada", token=None, **options):
        peer = await self.open(server, **options)
        peer.token = (await peer.call("hello", **{"token": token} if token else {"name": name}))["token"]
        return peer

    async def seated(self, server, humans=4, rules=None, timing=None, **options):
        """A started table and its people, with house bots in the other seats. Seat 0 plays first."""
        players = [await self.hello(server, f"P{seat}", binary=seat == 1) for seat in range(humans)]
        table = await players[0].create(rules, timing, **{"dealer": 3} | options)
        for player in players:
            await player.call("join", table=table)
        for _ in range(4 - humans):
            await players[0].call("add_bot", table=table)
        for player in players:
            await player.event("deal_started")
        return table, players

    async def bot_game(self, server, rules=ONE_DEAL, **options):
        """A table that four house bots have played to the end, and its watcher."""
        watcher = await self.hello(server)
        table = await watcher.create(rules, **options)
        await watcher.call("watch", table=table)
        for _ in range(4):
            await watcher.call("add_bot", table=table, level="easy")
        await watcher.event("game_ended")
        return table, watcher

    def close(self):
        for socket in self._sockets:
            socket.transport.abort()
