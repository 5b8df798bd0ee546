"""Plays a whole game between bots, with no server."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any

from continental_bots.bot import Bot, BotFailure, Policy
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.local_table import LocalTable
from continental_protocol.codecs import JSON
from continental_protocol.commands import MayI, Move, Pass
from continental_protocol.errors import Refused
from continental_protocol.events import DealEnded
from continental_rules.options import make_rules
from continental_rules.ruleset import RuleSet
from continental_table.hiding import snapshot_for, update_for
from continental_table.prompts import prompt_for
from continental_table.record import Record
from continental_table.table import Duplicate, Step


@dataclass(frozen=True)
class GameResult:
    """`deals` tells how each ended. `seconds` holds, by seat, the time of each decision.

    `notes` are the bots', by the step of each move.
    """

    totals: list[int]
    winners: list[int]
    deals: list[DealEnded]
    seconds: list[list[float]] = field(repr=False, compare=False)
    record: Callable[[], Record] = field(repr=False, compare=False)
    notes: dict[int, str] = field(default_factory=dict, repr=False, compare=False)

    @property
    def moves(self) -> int:
        return sum(map(len, self.seconds))


class SeatFailure(BotFailure):
    """A bot's failure, with where in the game it came."""

    def __init__(self, problem: str, details: str, seat: int, deal: int) -> None:
        super().__init__(problem, details)
        self.args = (problem, details, seat, deal)
        self.seat = seat
        self.deal = deal

    def __str__(self) -> str:
        return f"in deal {self.deal} the bot in seat {self.seat} {super().__str__()}"


def play_game(
    bots: Sequence[Policy | type[Bot] | Driver],
    seed: int = 0,
    rules: RuleSet | None = None,
    *,
    names: Sequence[str] | None = None,
    table_id: str = "local",
    on_call: Callable[[int], None] | None = None,
    on_move: Callable[[int, Move, str | None], object] | None = None,
    leaves: Mapping[int, int] | None = None,
) -> GameResult:
    """One bot a seat. The seed gives the cards and the order in which claims arrive. Raises `SeatFailure`.

    `on_call` is told the seat each time before a bot's code runs, and `on_move` each move made, with its note.
    `leaves` gives seats that are away once they have made so many moves: the rest are recorded as a house bot's.
    """
    rules = rules or make_rules({"players": len(bots)})
    if len(bots) != rules.players:
        raise ValueError(f"these rules are for {rules.players} players, and there are {len(bots)} bots")
    drivers = [bot if isinstance(bot, Driver) else PythonDriver(bot) for bot in bots]
    local = LocalTable(rules, seed, names or [f"Seat {seat}" for seat in range(len(bots))], table_id)
    for seat, driver in enumerate(drivers):
        driver.seed(Random(f"bots:{seed}:{seat}").getrandbits(63))
    return _Simulation(local, drivers, on_call, on_move, dict(leaves or {})).play()


class _Simulation:
    """Every seat answers a prompt as soon as it is given, and the answers then arrive one by one."""

    def __init__(
        self,
        local: LocalTable,
        drivers: list[Driver],
        on_call: Callable[[int], None] | None,
        on_move: Callable[[int, Move, str | None], object] | None,
        moves_until_away: dict[int, int],
    ) -> None:
        self.local, self.table, self.on_call, self.on_move = local, local.table, on_call, on_move
        self.drivers, self.moves_until_away = drivers, moves_until_away
        # A bot that wants no events needs no frames either, and reads a view that is made on demand.
        self.direct = {
            seat: driver
            for seat, driver in enumerate(drivers)
            if isinstance(driver, PythonDriver) and not driver.wants_events
        }
        self.fed = {seat: driver for seat, driver in enumerate(drivers) if seat not in self.direct}
        self.seconds: list[list[float]] = [[] for _ in drivers]
        self.answers: list[tuple[int, Move, str | None]] = []  # the last one arrives first
        self.notes: dict[int, str] = {}

    def play(self) -> GameResult:
        for seat, direct in self.direct.items():
            self.call(seat, direct.begin)
        for seat, driver in self.fed.items():
            self.call(seat, driver.feed, snapshot_for(self.table, seat))
        deals = []
        while step := self.local.deal():
            self.publish(step)
            while self.answers:
                seat, move, note = self.answers.pop()
                if seat in self.moves_until_away:
                    self.count_down(seat)
                step = self.arrive(seat, move)
                if note:
                    self.notes[step.seq] = note
                if self.on_move:
                    self.on_move(seat, move, note)
                self.publish(step)
            game = self.table.game
            assert game and game.ended
            deals.append(game.ended)
        assert game and game.winners
        return GameResult(game.totals, game.winners, deals, self.seconds, self.local.record, self.notes)

    def count_down(self, seat: int) -> None:
        self.moves_until_away[seat] -= 1
        if self.moves_until_away[seat] < 0:
            del self.moves_until_away[seat]
            self.publish(self.local.leave(seat))

    def publish(self, step: Step) -> None:
        table, waiting = self.table, len(self.answers)
        for seat, driver in self.fed.items():
            self.call(seat, driver.feed, update_for(table, step, seat))
        seats = table.players
        for seat in step.prompted:
            if seats[seat].prompt_kind != "wait" and (direct := self.direct.get(seat)):
                self.call(seat, direct.choose, self.local.views[seat], prompt_for(table, seat))
        if len(self.answers) > waiting + 1:
            self.order_answers()

    def order_answers(self) -> None:
        """Passes arrive first, then claims in an order drawn from the seed, and last the draw."""
        claims = sorted(answer for answer in self.answers if type(answer[1]) is MayI)
        self.local.arrivals.shuffle(claims)
        passes = sorted(answer for answer in self.answers if type(answer[1]) is Pass)
        self.answers = [answer for answer in self.answers if type(answer[1]) not in (MayI, Pass)] + claims + passes

    def call(self, seat: int, function: Callable[..., Move | None], *arguments: Any) -> None:
        if self.on_call:
            self.on_call(seat)
        started = perf_counter()
        try:
            move = function(*arguments)
        except BotFailure as failure:
            raise self.failure(seat, failure.problem, failure.details) from failure.__cause__
        if move:
            self.seconds[seat].append(perf_counter() - started)
            self.answers.append((seat, move, self.drivers[seat].note))

    def arrive(self, seat: int, move: Move) -> Step:
        if move.table != self.table.id:
            rule = f"the move is for another table than `{self.table.id}`"
        else:
            try:
                return self.local.move(seat, move)
            except Refused as refusal:
                rule = f"{refusal.reason or refusal.code}: {refusal}"
            except Duplicate:
                rule = "too_late: that was its last move; answer each prompt once"
        hand = " ".join(self.local.views[seat].hand)
        raise self.failure(
            seat, "made an illegal move", f"Move: {JSON.encode(move).decode()}\nHand: {hand}\nRule: {rule}"
        )

    def failure(self, seat: int, problem: str, details: str) -> SeatFailure:
        return SeatFailure(problem, details, seat, self.local.views[seat].deal)
