"""Under `scale`'s load and ladder games, rivals on two nodes claim 10 ms apart: does the first rank first?"""

import asyncio
import time
from typing import NamedTuple

from benchmarks import scale, wire
from benchmarks.game import LONG_WINDOW_MS, GameTable
from benchmarks.load import Load, Sample
from benchmarks.report import Report, Row, percentile
from benchmarks.seekers import Seekers
from benchmarks.servers import continental, stolen_seconds
from benchmarks.settings import Settings
from continental_protocol import events as ev
from continental_protocol.codecs import Codec

RACES = 4000
RACES_PER_SECOND = 100
RACE_TABLES = 20
# Four tables of bots, and one bot that gets house bots for company.
LADDER_BOTS = 17
THINK_SECONDS = 0.04
GAP_MS = 10
# A race whose second claim left later than this would be too easy, so it is not among those counted.
SLACK_MS = 1


class Race(NamedTuple):
    gap_ms: float
    in_order: bool
    first_on_loaded_node: bool
    host_interfered: bool  # the kernel counts the time that it took in hundredths of a second


class RaceTable(GameTable):
    """Each turn is a race, a draw and a discard. The rivals sit side by side, and so on different nodes."""

    def __init__(self, load: Load, codec: Codec, number: int, ports: list[int], races: list[Race]) -> None:
        super().__init__(load, codec, number, LONG_WINDOW_MS, ports=ports)
        self._races = races
        self._first, self._gap_ms, self._stolen = 0, 0.0, 0.0

    def _make_move(self) -> None:
        rivals = [seat for seat, prompt in self._prompts.items() if prompt.kind == "may_i"]
        if len(rivals) != 2:  # the race is over, or a deal's first card is offered to three
            seat = next(seat for seat, prompt in self._prompts.items() if prompt.kind != "may_i")
            self._send(seat, self._prompts[seat].moves[-1])
            return
        self._chance.shuffle(rivals)
        self._first, second = rivals
        self._stolen = stolen_seconds()
        self.clients[self._first].send(self._prompts.pop(self._first).moves[0])
        self._send_second(second, time.perf_counter())

    def _send_second(self, seat: int, first_at: float) -> None:
        """Timers count whole milliseconds, so the last one is spent turning the loop."""
        gap_ms = 1000 * (time.perf_counter() - first_at)
        if gap_ms < GAP_MS:
            asyncio.get_running_loop().call_later(int(GAP_MS - gap_ms) / 1000, self._send_second, seat, first_at)
            return
        self.clients[seat].send(self._prompts.pop(seat).moves[0])
        self._gap_ms = 1000 * (time.perf_counter() - first_at)
        self._sent_at = first_at

    def _note(self, event: ev.AnyEvent) -> None:
        super()._note(event)
        if type(event) is ev.MayIClaimed and event.place == 2:
            in_order, interfered = event.seat != self._first, stolen_seconds() > self._stolen
            self._races.append(Race(self._gap_ms, in_order, self._first % 2 == 0, interfered))
            self._finish("race")


def run(settings: Settings) -> list[Report]:
    return wire.run(_measure(settings))


async def _measure(settings: Settings) -> list[Report]:
    """The runs follow each other under one load."""
    tables, interval = scale.size(settings)
    races: list[Race] = []
    reports, wanted = [], settings.size(RACES, 30)
    with continental() as loaded, continental(beside=loaded) as other:
        crowd = await scale.open_crowd(loaded, settings, tables, interval)
        track, ports = Load(loaded), [loaded.port, other.port]
        await track.open(RaceTable(track, settings.codec, number, ports, races) for number in range(RACE_TABLES))
        seekers = Seekers(settings.codec, "bots", THINK_SECONDS)
        for number in range(settings.size(LADDER_BOTS, 4)):
            await seekers.add(ports[number % 2])
        for _ in range(settings.repeat):
            races.clear()
            seekers.counts.clear()
            stolen = stolen_seconds()
            background, _ = await asyncio.gather(
                crowd.play(lambda: len(races) >= wanted, tables / interval),
                track.play(lambda: len(races) >= wanted, 3 * RACES_PER_SECOND),
            )
            reports.append(_report(races, tables, background, str(seekers)))
            share = (stolen_seconds() - stolen) / background.seconds
            reports[-1].notes.append(f"The machine's host took {share:.2f} of a core, in which nothing could run.")
        seekers.close()
        track.close()
        crowd.close()
    return reports


def _report(races: list[Race], tables: int, background: Sample, ladder: str) -> Report:
    timely = [race for race in races if race.gap_ms <= GAP_MS + SLACK_MS]
    rows = [
        _row(f"{GAP_MS} to {GAP_MS + SLACK_MS} ms apart", timely),
        _row("of those, first on the loaded node", [race for race in timely if race.first_on_loaded_node]),
        _row("of those, first on the other node", [race for race in timely if not race.first_on_loaded_node]),
        _row("of those, with no core taken by the host", [race for race in timely if not race.host_interfered]),
        _row("further apart, as the client was late", [race for race in races if race.gap_ms > GAP_MS + SLACK_MS]),
    ]
    note = (
        f"One node also carried {tables:,} tables at {background.moves / background.seconds:,.0f} moves a second; "
        f"p99 of their latency was {percentile(background.latencies_ms, 0.99):.1f} ms, "
        f"and the worst {max(background.latencies_ms):.1f} ms."
    )
    return Report("Fairness", rows, [note, ladder])


def _row(name: str, races: list[Race]) -> Row:
    in_order = sum(race.in_order for race in races)
    return {
        "claims": name,
        "races": len(races),
        "out of order": len(races) - in_order,
        "in order": f"{in_order / len(races):.3%}" if races else None,
        "median gap ms": percentile([race.gap_ms for race in races], 0.5),
    }
