"""Plays a whole game between bots, with no server."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import Any

from continental_bots import house
from continental_bots.bot import Bot, BotFailure, Policy
from continental_bots.drivers import Driver, PythonDriver
from continental_bots.local_table import LocalTable
from continental_protocol.codecs import JSON
from continental_protocol.commands import MayI, Move, Pass
from continental_protocol.errors import Code, Refused
from continental_protocol.events import DealEnded
from continental_protocol.view import Timing
from continental_rules.options import make_rules
from continental_rules.ruleset import RuleSet
from continental_table.hiding import snapshot_for, update_for
from continental_table.prompts import prompt_for
from continental_table.record import Record
from continental_table.table import Duplicate, Step


@dataclass(frozen=True)
class GameResult:
    """`deals` tells how each ended. `seconds` holds, by seat, the time of each decision.

    `notes` are the bots', by the step of each move. `late` counts, by seat, the answers that a clock ran out on.
    """

    totals: list[int]
    winners: list[int]
    deals: list[DealEnded]
    seconds: list[list[float]] = field(repr=False, compare=False)
    record: Callable[[], Record] = field(repr=False, compare=False)
    notes: dict[int, str] = field(default_factory=dict, repr=False, compare=False)
    late: list[int] = field(default_factory=list, repr=False, compare=False)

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
) -> GameResult:
    """One bot a seat. The seed gives the cards and the order in which claims arrive. Raises `SeatFailure`."""
    rules = rules or make_rules({"players": len(bots)})
    if len(bots) != rules.players:
        raise ValueError(f"these rules are for {rules.players} players, and there are {len(bots)} bots")
    drivers = [bot if isinstance(bot, Driver) else PythonDriver(bot) for bot in bots]
    local = LocalTable(rules, seed, names or [f"Seat {seat}" for seat in range(len(bots))], table_id)
    return Simulation(local, drivers).play()


class Simulation:
    """Every seat answers a prompt as soon as it is given, and the answers then arrive one by one.

    Answers that would miss the `clocks` are counted, and if those are `enforced` the table moves for the seat.
    `on_failure` gives the seats that a house bot takes over for a failure, which is otherwise raised.
    """

    def __init__(
        self,
        local: LocalTable,
        drivers: Sequence[Driver],
        clocks: Timing | None = None,
        enforced: bool = False,
        on_failure: Callable[[SeatFailure], Iterable[int]] | None = None,
    ) -> None:
        self.local, self.table, self.drivers = local, local.table, list(drivers)
        self.clocks, self.enforced, self.on_failure = clocks, enforced, on_failure
        # A bot that wants no events needs no frames either, and reads a view that is made on demand.
        self.direct = {
            seat: driver
            for seat, driver in enumerate(drivers)
            if isinstance(driver, PythonDriver) and not driver.wants_events
        }
        self.fed = {seat: driver for seat, driver in enumerate(drivers) if seat not in self.direct}
        self.failed: set[int] = set()
        self.forfeited: set[int] = set()
        self.seconds: list[list[float]] = [[] for _ in drivers]
        self.late = [0] * len(drivers)
        self.turn_seconds = 0.0  # since the draw
        self.answers: list[tuple[int, Move, str | None]] = []  # the last one arrives first
        self.notes: dict[int, str] = {}

    def play(self, forfeited: Iterable[int] = ()) -> GameResult:
        """A house bot plays the `forfeited` seats from the start."""
        self.failed.update(forfeited)
        for seat, driver in enumerate(self.drivers):
            driver.seed(Random(f"bots:{self.local.seed}:{seat}").getrandbits(63))
        for seat, direct in self.direct.items():
            self.call(seat, direct.begin)
        self.replace_failed()
        for seat, driver in self.fed.items():
            self.call(seat, driver.feed, snapshot_for(self.table, seat))
        deals = []
        while step := self.local.deal():
            self.publish(step)
            while self.answers:
                self.arrive(*self.answers.pop())
            game = self.table.game
            assert game and game.ended
            deals.append(game.ended)
        assert game and game.winners
        return GameResult(game.totals, game.winners, deals, self.seconds, self.local.record, self.notes, self.late)

    def publish(self, step: Step) -> None:
        table, waiting = self.table, len(self.answers)
        for seat, driver in self.fed.items():
            self.call(seat, driver.feed, update_for(table, step, seat))
        for seat in step.prompted:
            self.ask(seat)
        if self.failed:
            self.replace_failed()
        elif len(self.answers) > waiting + 1:
            self.order_answers()

    def ask(self, seat: int) -> None:
        if self.table.players[seat].prompt_kind != "wait" and (direct := self.direct.get(seat)):
            self.call(seat, direct.choose, self.local.views[seat], prompt_for(self.table, seat))

    def replace_failed(self) -> None:
        seats, self.failed = sorted(self.failed), set()
        self.forfeited.update(seats)
        self.answers = [answer for answer in self.answers if answer[0] not in seats]
        for seat in seats:
            self.fed.pop(seat, None)
            self.drivers[seat] = self.direct[seat] = PythonDriver(house.normal)
            self.direct[seat].begin()
            self.ask(seat)
        self.order_answers()

    def order_answers(self) -> None:
        """Passes arrive first, then claims in an order drawn from the seed, and last the draw."""
        claims = sorted(answer for answer in self.answers if type(answer[1]) is MayI)
        self.local.arrivals.shuffle(claims)
        passes = sorted(answer for answer in self.answers if type(answer[1]) is Pass)
        self.answers = [answer for answer in self.answers if type(answer[1]) not in (MayI, Pass)] + claims + passes

    def call(self, seat: int, function: Callable[..., Move | None], *arguments: Any) -> None:
        driver = self.drivers[seat]
        allowance, started = driver.allowance, perf_counter()
        try:
            move = function(*arguments)
        except BotFailure as failure:
            self.fail(seat, failure)
            return
        if not move:
            return
        spent, note = perf_counter() - started, driver.note
        if seat not in self.forfeited:
            self.seconds[seat].append(spent)
            if self.clocks and self.is_late(seat, move, spent - allowance, self.clocks):
                self.late[seat] += 1
                if self.enforced:
                    move = house.timeout_move(self.local.views[seat].table_view(), seat, prompt_for(self.table, seat))
                    note = f"This answer was late, after {spent:.1f} s, so the table moved for the seat."
        self.answers.append((seat, move, note))

    def is_late(self, seat: int, move: Move, spent: float, clocks: Timing) -> bool:
        """A late pass loses nothing. The turn's clock starts afresh after the draw."""
        kind = self.table.players[seat].prompt_kind
        if kind == "may_i":
            return type(move) is MayI and spent * 1000 > clocks.window_ms
        if kind == "draw":
            self.turn_seconds = 0
            return spent * 1000 > clocks.turn_ms
        self.turn_seconds += max(0, spent)
        return self.turn_seconds * 1000 > clocks.turn_ms

    def arrive(self, seat: int, move: Move, note: str | None) -> None:
        if seat in self.forfeited and not self.table.players[seat].away:
            self.publish(self.local.leave(seat))
        try:
            if move.table != self.table.id:
                raise Refused(Code.ILLEGAL_MOVE, f"the move is for another table than `{self.table.id}`")
            step = self.local.move(seat, move)
        except Refused as refusal:
            rule = f"{refusal.reason or refusal.code}: {refusal}"
        except Duplicate:
            rule = "too_late: that was its last move; answer each prompt once"
        else:
            if note:
                self.notes[step.seq] = note
            self.publish(step)
            return
        details = f"Move: {JSON.encode(move).decode()}\nHand: {' '.join(self.local.views[seat].hand)}\nRule: {rule}"
        self.fail(seat, BotFailure("made an illegal move", details))
        self.replace_failed()

    def fail(self, seat: int, cause: BotFailure) -> None:
        failure = SeatFailure(cause.problem, cause.details, seat, self.local.views[seat].deal)
        if not self.on_failure or seat in self.forfeited:
            raise failure from cause.__cause__
        failure.__context__ = cause
        self.failed.update(self.on_failure(failure))
