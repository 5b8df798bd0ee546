"""CPU per move when a table's four players are on four nodes, against all on one."""

from contextlib import ExitStack
from dataclasses import replace

from benchmarks import cost, wire
from benchmarks.load import SEATS
from benchmarks.report import Report, Row, median_row, ratio
from benchmarks.servers import continental
from benchmarks.settings import Settings


def run(settings: Settings) -> list[Report]:
    results = wire.run(_measure(settings))
    rows: list[Row] = []
    for pace in cost.PACES:
        one, four = (
            {"load": pace, "players on": name, **median_row([s.cost() | s.latency() for s in by_pace[pace]])}
            for name, by_pace in results.items()
        )
        rows += [one, four | {"ratio": ratio(four["CPU µs/move"], one["CPU µs/move"])}]
    return [Report("A table on four nodes", rows, ["The load is that of `cost`, and the two take turns."])]


async def _measure(settings: Settings) -> cost.Results:
    with ExitStack() as stack:
        first = stack.enter_context(continental())
        others = [stack.enter_context(continental(beside=first)) for _ in range(settings.size(SEATS - 1, 1))]
        together = replace(first, neighbours=[node.process for node in others])
        loads = {
            "1 node": await cost.open_games(first, settings),
            f"{1 + len(others)} nodes": await cost.open_games(
                together, settings, [node.port for node in (first, *others)]
            ),
        }
        return await cost.measure(loads, settings)
