"""Raw clients that play on through any trouble, as the protocol tells them to, and remember all they were told."""

import asyncio
import itertools
import json
import math
import random
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.support.servers import PATIENCE

ONE_SHORT_DEAL = {"hand_size": 6, "contracts": [{"trios": 1}]}
NO_HURRY = {"window_ms": 60_000, "turn_ms": 600_000, "pause_ms": 0, "bot_ms": 0}

_DISCONNECTED = (OSError, WebSocketException)


class Broken(AssertionError):
    """A promise was broken. The message starts with one word for how."""


class Lost(Broken):
    """The server no longer has a player, a table or a step that it told of."""


@dataclass
class Absence:
    """A time, by `time.monotonic`, in which a client could not answer. It is `forced` if its connection ended."""

    start: float
    forced: bool
    end: float = math.inf


class Client:
    """A `seat` of None watches. When its connection ends it moves on to the next of `nodes`."""

    def __init__(self, nodes, first_node, seat, rng, token=None):
        self.nodes, self.node, self.seat, self.rng, self.token = nodes, first_node, seat, rng, token
        self.table = None
        self.history = []  # each step as it was told, live or in `missed`
        self.answers = []  # each move sent, with its reply, to which `heard` adds the time that it came
        self.heard = {}  # when each step was first told, by its `seq` and `at`
        self.absences = [Absence(time.monotonic(), forced=False)]
        self.slept = set()  # the prompts that it chose not to answer
        self.rewinds = False  # whether it plays on when the table has gone back to an earlier step
        self.former_histories = []  # as they were each time that happened
        self.twins = []  # the same player's other connections
        self.close_codes = []
        self.resends = 0  # how many of the next moves to send more than once
        self._socket, self._prompt, self._away = None, None, False
        self._ids = itertools.count(1)

    def events(self, kind):
        return [event for step in self.history for event in step["events"] if event["type"] == kind]

    def drop(self):
        if self._socket:
            self._socket.transport.abort()

    async def call(self, command):
        """Sends the command until storage has answered it."""
        try:
            async with asyncio.timeout(2 * PATIENCE):
                while True:
                    try:
                        if not self._socket:
                            await self._connect()
                        return await self._exchange(command)
                    except _DISCONNECTED:
                        await self._move_on()
        except TimeoutError:
            raise Broken(f"stuck: `{command['type']}` never got through") from None

    async def enter(self, table):
        await self.call({"type": "ping"})
        self.table = table
        await self.call(self._entering)

    def leave(self):
        """Only closes its connections. `enter` comes back."""
        self.absences.append(Absence(time.monotonic(), forced=False))
        for connection in (self, *self.twins):
            connection.drop()
            connection._socket = None

    @property
    def finished(self):
        return bool(self.history) and self.history[-1]["events"][-1]["type"] == "game_ended"

    async def play(self, game):
        """To the end of the game, or to the step at which it is to be left."""
        while not self.finished and len(self.history) < game.leave_at:
            prompt, self._prompt = self._prompt, None
            if self._away:
                await self.call(self._entering)
            elif prompt and prompt["moves"] and self.rng.random() < game.sleepiness:
                self.slept.add(prompt["id"])
            elif prompt and prompt["moves"]:
                await asyncio.sleep(self.rng.uniform(0, game.think))
                while len(self.history) >= game.hold_at:
                    await asyncio.sleep(0.02)
                await self._answer(prompt, game.keen)
            else:
                try:
                    await self._receive()
                except _DISCONNECTED:
                    await self._move_on()
                    await self.call({"type": "ping"})
        if not self.finished:  # it stays connected, and answers nothing, until the others have got this far
            self.absences.append(Absence(time.monotonic(), forced=False))

    async def _answer(self, prompt, keen):
        moves = prompt["moves"]
        if keen and (ranks := Counter(move["card"][0] for move in moves if move["type"] == "discard")):
            moves = [
                move for move in moves if move["type"] != "discard" or ranks[move["card"][0]] == min(ranks.values())
            ]
        melding = [move for move in moves if move["type"] in ("lay_down", "lay_off")]
        claim = prompt["kind"] == "may_i" and self.rng.random() < 0.25
        move = melding[0] if melding else moves[not claim] if prompt["kind"] == "may_i" else self.rng.choice(moves)
        if not self.resends:
            await self._send_move(move)
            return
        # Through two nodes at once, then once more, and then some older move.
        self.resends -= 1
        twin = Client(self.nodes, self.node + 1, self.seat, self.rng, self.token)
        twin.answers = self.answers
        twin.rewinds = self.rewinds
        self.twins.append(twin)
        with self._busy():
            await twin.enter(self.table)
            await asyncio.gather(self._send_move(move), twin._send_move(move))
        twin.drop()
        await self._send_move(move)
        await self._send_move(self.rng.choice(self.answers)[0])

    @contextmanager
    def _busy(self):
        began = time.monotonic()
        yield
        self.absences.append(Absence(began, forced=False, end=time.monotonic()))

    async def _send_move(self, move):
        reply = await self.call(move)
        self.answers.append((move, reply | {"heard": time.monotonic()}))

    @property
    def _entering(self):
        command = {"type": "watch"} if self.seat is None else {"type": "join", "seat": self.seat}
        return command | {"table": self.table}

    async def _connect(self):
        url = self.nodes[self.node % len(self.nodes)].ws_url
        self._socket = await connect(url, proxy=None, max_size=None, ping_interval=None, open_timeout=3)
        hello = {"token": self.token} if self.token else {"name": f"Seat {self.seat}"}
        welcome = await self._exchange({"type": "hello", **hello})
        if welcome["type"] != "welcome":
            raise Lost(f"lost: a player who was welcomed now gets {welcome}")
        self.token = welcome["token"]
        if self.table:
            await self._exchange(self._entering)

    async def _move_on(self):
        if self._socket:
            self.close_codes.append(self._socket.close_code)
            self.absences.append(Absence(time.monotonic(), forced=True))
        self.drop()
        self._socket = None
        self.node += 1
        await asyncio.sleep(0.05)

    async def _exchange(self, command):
        entering = command["type"] in ("join", "watch")
        while True:
            asked = command | {"id": next(self._ids)}
            if entering:
                asked |= {"after": len(self.history), "at": self.history[-1]["at"] if self.history else None}
            await self._socket.send(json.dumps(asked))
            while (reply := await self._receive()).get("re") != asked["id"]:
                pass
            if reply.get("code") == "unavailable":
                await asyncio.sleep(0.1)
            elif entering and self.rewinds and reply["type"] == "snapshot" and "missed" not in reply:
                self.former_histories.append(self.history)
                self.history = []
                raise ConnectionResetError  # this connection is about to be told steps that follow none that it knows
            else:
                if entering:
                    self._take_snapshot(reply, asked["after"])
                return reply

    async def _receive(self):
        try:
            async with asyncio.timeout(PATIENCE):
                frame = json.loads(await self._socket.recv())
        except TimeoutError:
            raise Broken(f"stuck: nothing came for {PATIENCE} s after step {len(self.history)}") from None
        if frame["type"] == "update":
            self._take_step(frame)
            self._prompt = frame.get("prompt", self._prompt)
        return frame

    def _take_snapshot(self, snapshot, after):
        if "missed" not in snapshot:
            raise Lost(f"lost: step {after} was told, and the table no longer has it ({snapshot['type']})")
        # On a connection that had joined already, some of these came live while the command was on its way.
        for step in snapshot["missed"][len(self.history) - after :]:
            self._take_step(step)
        if snapshot["seq"] != len(self.history):
            raise Broken(f"gap: a snapshot of step {snapshot['seq']} came with history to step {len(self.history)}")
        if self.rewinds and self.former_histories and snapshot["view"]["status"] == "waiting":
            raise Lost("lost: the table has gone back to before its start")
        for absence in self.absences:
            absence.end = min(absence.end, time.monotonic())
        self._prompt = snapshot.get("prompt")
        self._away = self.seat is not None and snapshot["view"]["seats"][self.seat]["away"]

    def _take_step(self, update):
        if update["seq"] != len(self.history) + 1:
            raise Broken(f"gap: step {update['seq']} came after step {len(self.history)}")
        self.history.append({key: update[key] for key in ("seq", "at", "events")})
        self.heard.setdefault((update["seq"], update["at"]), time.monotonic())
        for event in update["events"]:
            if event["type"] in ("player_away", "player_back") and event["seat"] == self.seat:
                self._away = event["type"] == "player_away"


class Game:
    """Four seats and a watcher, dealt out over the nodes. House bots take the last `bots` seats."""

    def __init__(self, nodes, seed=0, bots=0, rules=ONE_SHORT_DEAL, timing=NO_HURRY):
        seats = [*range(4 - bots), None]
        self.clients = [Client(nodes, seed + n, seat, random.Random(f"{seed} {n}")) for n, seat in enumerate(seats)]
        self.watcher = self.clients[-1]
        self.table = None
        self.think = 0.01  # the most seconds that a player takes over a move
        self.sleepiness = 0.0  # the share of prompts that are left to their deadlines
        self.hold_at = math.inf  # the step at which the players wait for the test
        self.leave_at = math.inf  # the step at which everybody goes, until `resume`
        self.keen = False  # whether the players keep their pairs, which makes the game shorter
        self.began_at = self.seated_at = time.monotonic()
        self._create = {"type": "create_table", "rules": rules, "timing": timing, "seed": seed}
        self._bot_seats = range(4 - bots, 4)

    @property
    def finished(self):
        return all(client.finished for client in self.clients)

    async def play(self):
        self.seated_at = math.inf
        try:
            self.table = (await self.watcher.call(self._create))["table"]
            for seat in self._bot_seats:  # the seat is named, so that a resend cannot seat a second bot
                await self.watcher.call({"type": "add_bot", "table": self.table, "seat": seat, "level": "easy"})
            return await self.resume()
        finally:
            self.watcher.drop()

    async def resume(self):
        """Everybody comes to the table, and plays on."""
        playing, began = [], time.monotonic()
        try:
            for client in self.clients:
                await client.enter(self.table)
            if len(self.watcher.events("player_joined")) < 4:
                raise Lost("lost: a seat that was taken is free")
            self.seated_at = min(self.seated_at, time.monotonic())
            for client in self.clients:  # none has answered while the others were on their way
                client.absences.append(Absence(began, forced=False, end=time.monotonic()))
            playing = [asyncio.create_task(client.play(self)) for client in self.clients]
            await asyncio.gather(*playing)
        finally:
            for task in playing:
                task.cancel()
            for client in self.clients:
                client.leave()
        return self

    async def goes_on(self, steps=5):
        """Waits while `play` runs. The players then go a little further, so that moves are in flight, and hold."""
        goal = len(self.watcher.history) + steps
        self.hold_at = goal + 15
        async with asyncio.timeout(PATIENCE):
            while len(self.watcher.history) < goal:
                await asyncio.sleep(0.005)
