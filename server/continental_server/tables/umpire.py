"""Decides what no player does, and when: ticks, timeouts and the house bots' moves. It does no I/O.

Every node that runs a table has an umpire for it, and the fold ignores all but the first of their entries.
"""

import random
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from continental_bots import house
from continental_protocol.commands import MayI, Move
from continental_server.tables.outages import return_deadline
from continental_table.entries import BotMoved, Excused, Overdue, Tick
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.table import Table

RETRY_MS = 100
STALL_MS = 10_000


class Deadline(Enum):
    """What falls due at a table whoever sits there."""

    TICK = auto()  # the game or a deal is to start, or a window to close
    TIMEOUT = auto()  # the person in turn is out of time
    RETURN = auto()  # a player whom an outage cut off is waited for no longer


class DutyState(Enum):
    """Why a subject's duty is not to be taken up now. A subject that has no state is ready."""

    THINKING = auto()  # the house bot has been asked for its move
    APPENDING = auto()  # the entry is on its way to the log


# What a duty is about: a deadline, or the seat of a house bot.
Subject: TypeAlias = Deadline | int


class Duty(NamedTuple):
    """An entry to append. It was due at `due`, and was taken up after step `seq`."""

    subject: Subject
    entry: Tick | Overdue | Excused | BotMoved
    due: int
    seq: int


class UmpirePlan(NamedTuple):
    """When `take_due` will next give something, and the house bots that must now be asked for a move."""

    due: int | None
    ask: list[int]


def fallback_move(table: Table, seat: int) -> Move:
    """The move for a seat whose time has run out. It is always legal, and takes no search."""
    return house.timeout_move(view_for(table, seat), seat, prompt_for(table, seat))


def is_played(table: Table, connected: frozenset[int]) -> bool:
    """Whether the table goes on for these connected seats. A game that all its players have left waits for them.

    At a hosted table, so does one whose players have all timed out.
    """
    if not table.game or not table.has_players:
        return True
    seats = [table.players[number] for number in connected]
    return not all(seat.away if table.setup.hosted else seat.left for seat in seats)


def bot_move_due(table: Table, number: int, move: Move) -> int:
    """A house bot appears to think, but answers in time, and never wins a card by reflex."""
    assert table.game
    seat, timing, window = table.players[number], table.setup.timing, table.game.deal.window
    if seat.prompt_kind != "may_i" or not window:
        return min(seat.asked_at + timing.bot_ms, table.deadline - timing.turn_ms // 5)
    last_fifth = window.closes_at - timing.window_ms // 5
    if isinstance(move, MayI) and not all(table.players[rival].automatic for rival in window.undecided):
        return last_fifth
    return min(seat.asked_at + timing.bot_ms, last_fifth)


class Umpire:
    """Tracks one table's duties. The caller asks for a `plan` after every change, and reports back on what it takes."""

    __slots__ = ("_clock", "_moves", "_not_before", "_states", "_table")

    def __init__(self, table: Table, clock: Callable[[], int]) -> None:
        self._table = table
        self._clock = clock
        self._states: dict[Subject, DutyState] = {}
        self._not_before: dict[Subject, int] = {}
        self._moves: dict[int, Move] = {}

    def plan(self) -> UmpirePlan:
        """Each seat in `ask` counts as thinking until the caller passes it to `decided`."""
        earliest, ask = None, []
        for subject, due in self._ready():
            if due is None:
                assert isinstance(subject, int)
                self._states[subject] = DutyState.THINKING
                ask.append(subject)
            elif earliest is None or due < earliest:
                earliest = due
        return UmpirePlan(earliest, ask)

    def can_wait(self, until: int) -> bool:
        """Whether `plan` would surely find nothing to do before then. It is much quicker, and errs towards False."""
        table, game = self._table, self._table.game
        if not game or game.ended or table.awaited or table.deadline < until:
            return False
        for seat in table.players:
            if seat.away or seat.player is None:
                return False
        window = game.deal.window
        return not (window and window.open and window.closes_at < until)

    def decided(self, seat: int, move: Move | None) -> None:
        """With no move, or one for a prompt that has gone, the bot is asked again if it still has a prompt."""
        del self._states[seat]
        if move:
            self._moves[seat] = move

    def take_due(self) -> list[Duty]:
        """The caller appends each entry, and then passes the duty to `finished`, `refused` or `postpone`."""
        now, seq = self._clock(), self._table.seq
        duties = [Duty(s, self._entry(s), due, seq) for s, due in self._ready() if due is not None and due <= now]
        random.shuffle(duties)  # bots that are due together arrive in this order, so it must favour no seat
        self._states.update((duty.subject, DutyState.APPENDING) for duty in duties)
        return duties

    def finished(self, duty: Duty) -> None:
        """If the table has not moved, Redis is away, and the duty is tried again after a while."""
        self.postpone(duty, self._clock() + RETRY_MS)

    def refused(self, duty: Duty) -> None:
        """The rules forbade a house bot's move, and would again."""
        if isinstance(entry := duty.entry, BotMoved) and entry.move.prompt == self._table.players[entry.seat].prompt_id:
            self._moves[entry.seat] = fallback_move(self._table, entry.seat)
        self.finished(duty)

    def postpone(self, duty: Duty, until: int) -> None:
        """The delay lasts only until the table's next step."""
        del self._states[duty.subject]
        if self._table.seq == duty.seq:
            self._not_before[duty.subject] = until

    def stepped(self) -> None:
        self._not_before.clear()

    @property
    def stalled(self) -> bool:
        """Whether the table should have made a step long ago."""
        table = self._table
        if table.paused_by is not None or table.awaited:
            return False
        bots_turn_ends = table.deadline if table.status == "playing" else None
        due = min(filter(None, (table.tick_due(), table.timeout_due())), default=bots_turn_ends)
        return due is not None and self._clock() > max(due, table.at) + STALL_MS

    def _ready(self) -> Iterator[tuple[Subject, int | None]]:
        """Each subject that is ready, with the time that it is due. A bot that has no move yet has no time."""
        table, states, not_before = self._table, self._states, self._not_before
        if table.paused_by is not None or table.awaited:
            if (due := return_deadline(table)) and self._still_awaited() and Deadline.RETURN not in states:
                yield Deadline.RETURN, max(due, not_before.get(Deadline.RETURN, 0))
            return
        for deadline, due in ((Deadline.TICK, table.tick_due()), (Deadline.TIMEOUT, table.timeout_due())):
            if due is not None and not (states and deadline in states):
                yield deadline, max(due, not_before.get(deadline, 0)) if not_before else due
        for number, seat in enumerate(table.seats):
            if seat and seat.prompt_kind != "wait" and seat.automatic and number not in states:
                move = self._moves.get(number)
                if move and move.prompt == seat.prompt_id:
                    yield number, max(bot_move_due(table, number, move), not_before.get(number, 0))
                else:
                    yield number, None

    def _entry(self, subject: Subject) -> Tick | Overdue | Excused | BotMoved:
        if subject is Deadline.TICK:
            return Tick()
        if subject is Deadline.TIMEOUT:
            assert self._table.game
            return Overdue(seat := self._table.game.deal.turn, fallback_move(self._table, seat))
        if subject is Deadline.RETURN:
            return Excused(self._still_awaited()[0])
        return BotMoved(subject, self._moves[subject])

    def _still_awaited(self) -> list[int]:
        return [number for number in self._table.awaited if not self._table.players[number].automatic]
