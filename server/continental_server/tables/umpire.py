"""Appends what no player does: ticks, timeouts and the house bots' moves.

Every node with a viewer at the table does so, and the fold ignores all but the first.
"""

import asyncio
import random
from collections.abc import Iterator
from functools import partial

from continental_bots import house
from continental_protocol.commands import MayI, Move
from continental_server.runtime import metrics
from continental_server.runtime.pool import Background
from continental_server.tables.replica import Outcome, Replica
from continental_table.entries import BotMoved, Overdue, Tick
from continental_table.hiding import view_for
from continental_table.prompts import prompt_for
from continental_table.table import Step, Table

RETRY_MS = 100
LATE_MS = 100

# A duty is one of these, or the seat of a house bot.
_TICK, _TIMEOUT = -1, -2
_NEVER = 2**62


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
    def __init__(self, replica: Replica, background: Background) -> None:
        self._replica = replica
        self._background = background
        self._running = False
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = _NEVER
        self._not_before: dict[int, int] = {}
        self._thinking: set[int] = set()
        self._decided: dict[int, Move] = {}

    def start(self) -> None:
        self._running = True
        self.review()

    def stop(self) -> None:
        self._running, self._timer_due = False, _NEVER
        if self._timer:
            self._timer.cancel()
            self._timer = None

    def review(self) -> None:
        """After each step. Most steps move the next deadline later, and then the timer is left to wake early."""
        if not self._running:
            return
        due = min([due for _, due in self._duties()], default=_NEVER)
        if due < self._timer_due:
            if self._timer:
                self._timer.cancel()
            self._timer_due = due
            self._timer = asyncio.get_running_loop().call_later(max(0, due - self._replica.now()) / 1000, self._wake)

    def _duties(self) -> Iterator[tuple[int, int]]:
        """Each duty with the time that it is due. Sets the house bots thinking on the way."""
        table, not_before = self._replica.table, self._not_before
        if (due := table.tick_due()) is not None:
            yield _TICK, max(due, not_before.get(_TICK, 0))
        if (due := table.timeout_due()) is not None:
            yield _TIMEOUT, max(due, not_before.get(_TIMEOUT, 0))
        asked = [n for n, seat in enumerate(table.seats) if seat and seat.prompt_kind != "wait" and seat.automatic]
        # Bots that are due together arrive in this order, so it must favour no seat.
        if len(asked) > 1:
            random.shuffle(asked)
        for number in asked:
            move = self._decided.get(number)
            if move and move.prompt == table.players[number].prompt_id:
                yield number, max(bot_move_due(table, number, move), not_before.get(number, 0))
            elif number not in self._thinking:
                self._thinking.add(number)
                self._background.spawn(self._think(number))

    async def _think(self, number: int) -> None:
        if move := await self._background.think(self._replica.table, number):
            self._decided[number] = move
        self._thinking.remove(number)
        self.review()

    def _wake(self) -> None:
        self._timer, self._timer_due = None, _NEVER
        table, now = self._replica.table, self._replica.now()
        for duty, due in list(self._duties()):
            if due > now:
                continue
            self._not_before[duty] = _NEVER
            done = partial(self._done, duty, due, table.seq)
            if duty == _TICK:
                self._replica.append(Tick(), done)
            elif duty == _TIMEOUT:
                assert table.game
                seat = table.game.deal.turn
                move = house.timeout_move(view_for(table, seat), seat, prompt_for(table, seat))
                self._replica.append(Overdue(seat, move), done)
            else:
                self._replica.append(BotMoved(duty, self._decided[duty]), done)
        self.review()

    def _done(self, duty: int, due: int, seq: int, outcome: Outcome) -> None:
        # If the table has not moved, Redis is away or its clock was set back: do not spin.
        self._not_before[duty] = self._replica.now() + RETRY_MS if self._replica.table.seq == seq else 0
        if isinstance(outcome, Step) and duty in (_TICK, _TIMEOUT):
            metrics.timer_delay.observe((outcome.at - due) / 1000)
            if outcome.at - due > LATE_MS:
                metrics.late_timers.inc()
        self.review()
