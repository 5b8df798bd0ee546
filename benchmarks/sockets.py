"""CPU per move of the real server on each websocket layer that it could use, flat out and paced.

The servers run side by side and take turns in short rounds, so that the machine's other work falls on all alike.
"""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from benchmarks import wire
from benchmarks.cost import PACES, TABLES
from benchmarks.game import LONG_WINDOW_MS, GameTable
from benchmarks.load import Load, Sample, take_turns
from benchmarks.report import Report, Row, median_row
from benchmarks.servers import running
from benchmarks.settings import Failure
from benchmarks.socket_layers import CODEC, LAYERS

ROUND_SECONDS = 0.5
# No idle connection may be pinged while a server waits for its turn.
OPTIONS = ["--port", "0", "--rate-limits", "off", "--limit", "silence_seconds=3600", "--log-level", "warning"]


async def compare(programs: Mapping[str, Sequence[str]], rounds: int) -> list[Report]:
    """Each program takes the arguments of `continental`. The first is the one that the others are compared with."""
    with ExitStack() as stack:
        loads = {name: await _start(program, stack) for name, program in programs.items()}
        reports = []
        for pace, rate in PACES.items():
            samples = await take_turns(loads, rounds, ROUND_SECONDS, rate)
            first = next(iter(samples.values()))
            reports.append(Report(f"Sockets, {pace}", [_row(name, samples[name], first) for name in loads]))
        reports[-1].notes.append(
            f"Medians of {rounds} rounds of {ROUND_SECONDS} s, at {TABLES} tables, Redis included."
        )
        return reports


async def _start(program: Sequence[str], stack: ExitStack) -> Load:
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="continental-"))
    server = stack.enter_context(running([*program, "serve", "--data-dir", folder, *OPTIONS], {}))
    load = Load(server)
    stack.callback(load.close)
    await load.open(GameTable(load, CODEC, number, LONG_WINDOW_MS) for number in range(TABLES))
    await load.play_for(ROUND_SECONDS)
    return load


def _row(name: str, samples: Sequence[Sample], first: Sequence[Sample]) -> Row:
    more = [100 * (_per_move(ours) / _per_move(theirs) - 1) for ours, theirs in zip(samples, first, strict=True)]
    low, middle, high = statistics.quantiles(more)
    cost = median_row([sample.cost() for sample in samples])
    return {"layer": name, **cost, "% more CPU": f"{middle:+.1f}", "quartiles": f"{low:+.1f} to {high:+.1f}"}


def _per_move(sample: Sample) -> float:
    return sum(sample.cpu) / sample.moves


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.sockets", description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, metavar="N", help="for each layer and pace (default: 20)")
    parser.add_argument("--also", metavar="PROGRAM", help="another installation's `continental`, to compare as well")
    arguments = parser.parse_args()
    if arguments.rounds < 2:
        parser.error("--rounds must be at least 2")
    programs = {name: [sys.executable, "-m", "benchmarks.socket_layers", name] for name in LAYERS}
    if arguments.also:
        programs[arguments.also] = [arguments.also]
    try:
        print(*wire.run(compare(programs, arguments.rounds)), sep="\n")
    except (Failure, OSError) as failure:
        sys.exit(f"failed: {str(failure) or 'the server did not answer in time'}")


if __name__ == "__main__":
    main()
