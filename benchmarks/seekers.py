"""Clients that seek rated games on a ladder and play them, one after another."""

import asyncio
import random
from collections import Counter

from benchmarks.game import Client
from benchmarks.policy import Policy
from continental_protocol import commands as cmd
from continental_protocol import events as ev
from continental_protocol import frames
from continental_protocol.codecs import Codec


class Seekers:
    """A ladder's players, each at an address of its own, since the ladder keeps neighbours apart."""

    def __init__(self, codec: Codec, ladder: cmd.Ladder, think_seconds: float) -> None:
        self.codec = codec
        self.ladder = ladder
        self.think_seconds = think_seconds
        self.counts = Counter[str]()
        self._seekers: list[_Seeker] = []

    def __str__(self) -> str:
        counts = self.counts
        return (
            f"On the ladder, {len(self._seekers)} seekers took {counts['seats']} seats, "
            f"sent {counts['moves']:,} moves and saw a game to its end {counts['ends']} times."
        )

    async def add(self, port: int) -> None:
        number = len(self._seekers)
        self._seekers.append(seeker := _Seeker(self, number))
        await seeker.client.connect(port)
        await seeker.client.ask(cmd.Register(f"seeker{number}", bot=self.ladder == "bots"), frames.Ok)
        await seeker.client.ask(cmd.Seek(self.ladder), frames.Ok)

    def close(self) -> None:
        for seeker in self._seekers:
            seeker.close()


class _Seeker:
    def __init__(self, group: Seekers, number: int) -> None:
        self.client = Client(group.codec, self._received, f"127.2.{number // 250}.{1 + number % 250}")
        self._group = group
        self._chance = random.Random(number)
        self._policy = Policy(self._chance)
        self._tables: set[str] = set()
        self._offered = ""
        self._thinking: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._stop_thinking()
        self.client.socket.close()

    def _received(self, frame: frames.AnyFrame) -> None:
        if type(frame) is frames.Matched and frame.table not in self._tables:
            self._tables.add(frame.table)
            self._group.counts["seats"] += 1
            self.client.send(cmd.Join(frame.table))
        elif type(frame) is frames.Update:
            for event in frame.events:
                self._note(frame.table, event)
            if frame.prompt:
                self._stop_thinking()
                if frame.prompt.moves:
                    seconds = self._group.think_seconds * self._chance.uniform(0.5, 1.5)
                    self._thinking = asyncio.get_running_loop().call_later(seconds, self._answer, frame.prompt)

    def _note(self, table: str, event: ev.AnyEvent) -> None:
        if type(event) is ev.WindowOpened:
            self._offered = event.card
        elif type(event) is ev.DealStarted:
            self._policy.begin_deal(event.contract)
        elif type(event) is ev.GameEnded:
            self._group.counts["ends"] += 1
            self.client.send(cmd.Leave(table))
            self.client.send(cmd.Seek(self._group.ladder))

    def _answer(self, prompt: frames.Prompt) -> None:
        self._group.counts["moves"] += 1
        self.client.send(self._policy.choose(prompt, self._offered))

    def _stop_thinking(self) -> None:
        if self._thinking:
            self._thinking.cancel()
