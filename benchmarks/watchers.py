"""What 1,000 watchers of one table add to the cost of a step, in each codec and in both at once."""

import asyncio
from itertools import cycle, islice

from benchmarks import wire
from benchmarks.game import PATH, GameTable
from benchmarks.load import Load
from benchmarks.report import Report, Row, median_row
from benchmarks.servers import Server, continental
from benchmarks.settings import Failure, Settings
from continental_protocol import commands as cmd
from continental_protocol import frames
from continental_protocol.codecs import JSON, MSGPACK, Codec

WATCHERS = 1000
MOVES_PER_SECOND = 20
AUDIENCES: dict[str, list[Codec]] = {"": [], "msgpack": [MSGPACK], "json": [JSON], "half each": [MSGPACK, JSON]}


class Watcher:
    """Keeps its latest two frames, and decodes none until asked."""

    def __init__(self, codec: Codec) -> None:
        self.socket = wire.Socket(self._received, codec.binary)
        self._codec = codec
        self._frames = 0
        self._previous = self._latest = b""
        self._arrived = asyncio.Event()

    async def watch(self, port: int, table: str) -> None:
        await self.socket.connect(port, PATH, self._codec.subprotocol)
        for command in (cmd.Hello("Watcher"), cmd.Watch(table)):
            self.socket.send(self._codec.encode(command))
        await self._frame(3)  # `welcome`, `snapshot` and `presence`
        snapshot = self._codec.decode_frame(self._previous)
        if not isinstance(snapshot, frames.Snapshot):
            raise Failure(f"`watch` was answered by {snapshot}")
        self._frames = snapshot.seq  # from here on, the count of frames is the step's number

    async def confirm(self, seq: int) -> None:
        update = await self._frame(seq)
        if not isinstance(update, frames.Update) or update.seq != seq:
            raise Failure(f"a watcher got {update} in place of step {seq}")

    async def _frame(self, number: int) -> frames.AnyFrame | None:
        async with asyncio.timeout(wire.PATIENCE_SECONDS):
            while self._frames < number:
                self._arrived.clear()
                await self._arrived.wait()
        return self._codec.decode_frame(self._latest)

    def _received(self, data: bytes) -> None:
        self._frames += 1
        self._previous, self._latest = self._latest, data
        self._arrived.set()


def run(settings: Settings) -> list[Report]:
    with continental() as server:
        server.wait_until_idle()
        rows = [
            median_row([wire.run(_measure(server, audience, settings)) for _ in range(settings.repeat)])
            for audience in AUDIENCES
        ]
    for row in rows[1:]:
        added = float(row["CPU µs/step"] or 0) - float(rows[0]["CPU µs/step"] or 0)
        row["µs/watcher"] = added / float(row["watchers"] or 0)
    return [Report("Watchers", rows, ["Every watcher got every step."])]


async def _measure(server: Server, audience: str, settings: Settings) -> Row:
    load = Load(server)
    table = GameTable(load, settings.codec, 0, window_ms=60_000)
    await load.open([table])
    await load.play(lambda: load.sample.moves >= 5, MOVES_PER_SECOND * 5)
    table.stop_at_deal(5)  # a new game would leave the watchers behind
    watchers = [Watcher(codec) for codec in islice(cycle(AUDIENCES[audience]), settings.size(WATCHERS, 50))]
    for watcher in watchers:
        await watcher.watch(server.port, table.id)
    first_seq, cpu = table.seq, server.cpu_seconds()
    wanted = max(1, MOVES_PER_SECOND * settings.seconds / 2)
    await load.play(lambda: load.sample.moves >= wanted or table.stopped, MOVES_PER_SECOND)
    await asyncio.sleep(0.05)  # for the step that starts a deal, if the last move ended one
    for watcher in watchers:
        await watcher.confirm(table.seq)
    steps, spent = table.seq - first_seq, sum(server.cpu_seconds().since(cpu))
    for watcher in watchers:
        watcher.socket.close()
    load.close()
    return {"watchers": len(watchers), "codec": audience, "steps": steps, "CPU µs/step": 1e6 * spent / steps}
