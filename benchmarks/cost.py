"""CPU per accepted move at 50 tables, flat out and paced: our real game against the peers' toy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import ExitStack

from benchmarks import toys, wire
from benchmarks.game import LONG_WINDOW_MS, NEVER, GameTable, play_to_deals
from benchmarks.load import Load, Sample, take_turns
from benchmarks.report import Report, Row, median_row, ratio
from benchmarks.servers import THIS_PROGRAM, Server, continental, fsync_ms
from benchmarks.settings import Settings

TABLES = 50
DEALS = 7
WARM_SECONDS = 4
PACES = {"flat out": None, "paced": 1000}
US = "Continental"

# By who was measured, and then by pace.
Results = dict[str, dict[str, list[Sample]]]


async def open_games(server: Server, settings: Settings, ports: Sequence[int] = ()) -> Load:
    """Tables spread over all seven deals, so that any stretch of play is a fair share of whole games."""
    load = Load(server)
    tables = [GameTable(load, settings.codec, number, LONG_WINDOW_MS, ports=ports) for number in range(TABLES)]
    await load.open(tables)
    if not settings.quick:
        await play_to_deals(load, tables, [1 + number % DEALS for number in range(TABLES)])
        for table in tables:
            table.stop_at_deal(NEVER)
    await _warm_up(load, settings)
    return load


async def _warm_up(load: Load, settings: Settings) -> None:
    await load.play_for(settings.size(WARM_SECONDS, 0.2))


async def measure(loads: Mapping[str, Load], settings: Settings) -> Results:
    """Closes the loads."""
    by_pace = {pace: await take_turns(loads, settings.repeat, settings.seconds, rate) for pace, rate in PACES.items()}
    for load in loads.values():
        load.close()
    return {name: {pace: by_pace[pace][name] for pace in PACES} for name in loads}


async def _measure_all(settings: Settings) -> Results:
    """All take turns, so that they meet the same machine."""
    programs = {US: THIS_PROGRAM, **({settings.also: [settings.also]} if settings.also else {})}
    with ExitStack() as stack:
        loads = {
            name: await open_games(stack.enter_context(continental(program=program)), settings)
            for name, program in programs.items()
        }
        for peer in toys.PEERS if settings.peers else ():
            load = loads[peer.name] = Load(stack.enter_context(peer.start()))
            await load.open(peer.table(load, number) for number in range(TABLES))
            await _warm_up(load, settings)
        return await measure(loads, settings)


def run(settings: Settings) -> list[Report]:
    if settings.peers:
        toys.install()
    results = wire.run(_measure_all(settings))
    reports = []
    for pace in PACES:
        rows = [{"who": name} | median_row([_row(sample) for sample in by[pace]]) for name, by in results.items()]
        ours = rows[0]
        for row in rows[1:]:
            row["ours/theirs"] = ratio(ours["CPU µs/move"], row["CPU µs/move"])
            row["by card moves"] = ratio(ours["µs/card move"], row["µs/card move"])
        reports.append(Report(f"Cost, {pace}", rows, [_mix(results[US][pace])]))
    reports[-1].notes += [
        "µs/card move charges all the CPU to draws, discards and melds, as if passes and claims were not moves.",
        f"The codec is {settings.codec.name}. A sync of this disk takes {fsync_ms():.2f} ms.",
    ]
    return reports


def _row(sample: Sample) -> Row:
    return {**sample.cost(), **sample.latency(), "clients' µs/move": 1e6 * sample.own_cpu / sample.moves}


def _mix(samples: list[Sample]) -> str:
    kinds = sum((sample.kinds for sample in samples), Counter[str]())
    endings = sum((sample.endings for sample in samples), Counter[str]())
    games = endings.pop("games", 0)
    shares = ", ".join(f"{kind} {count / kinds.total():.1%}" for kind, count in kinds.most_common())
    return (
        f"Our {kinds.total():,} moves: {shares}. "
        f"They ended {games} games and {endings.total()} deals, {endings['went_out']} of those by going out."
    )
